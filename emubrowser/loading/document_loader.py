"""Feeds a document's parser between its scripts, and fires its load events. Implements `host.DocumentLoader`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.loading.content import Content
from emubrowser.loading.refresh import parse_refresh
from emubrowser.loading.script_runner import ScriptRunner
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.event import Event
from hostobjects.events.simple import PageTransitionEvent
from hostobjects.host import Steps
from hostobjects.parsing.html_parser import HTMLParser
from hostobjects.scripting.markup_insertion import empty_for_writing
from hostobjects.scripting.script_element import ScriptElement

if TYPE_CHECKING:
    from emubrowser.loading.frame import Frame

_DEEPEST_WRITE = 21  # as in Chromium


class DocumentLoader:
    """`_stage` names what is being waited for: "parsing", "deferred scripts", "a task", "delays" or "nothing"."""

    def __init__(self, frame: Frame) -> None:
        self._frame, self._agent = frame, frame.agent
        self._window, self._document = frame.window, frame.document
        self._scripts = ScriptRunner(frame.agent, frame.window, self.delay_load, self._advance)
        self._parser: HTMLParser | None = None
        self._stage = "nothing"
        self._task: Any = None
        self._is_open = False
        """Whether `document.open` made the parser, and `close` has not been called."""
        self._was_aborted = False
        self._nesting = self._write_depth = self._delays = 0
        self._refresh: Steps | None = None
        self._has_refresh = False

    def start(self, content: Content) -> None:
        self._agent.sources[self._document.url] = lambda: content.text
        self._begin()
        if content.kind == "xml":
            self._parse_xml(content.text)
        else:
            self._parser = parser = self._new_parser()
            if content.kind == "text":
                parser.start_plain_text()
            self._scripts.preloads.unscanned = content.text
            parser.feed(content.text)
            parser.end()
        self._advance()

    def prepare_script(self, script: ScriptElement) -> None:
        self._scripts.prepare(script)

    def delay_load(self) -> Steps:
        self._delays += 1
        is_held = True

        def release() -> None:
            nonlocal is_held
            if is_held:
                is_held = False
                self._delays -= 1
                if self._stage == "delays":
                    self._advance()

        return release

    def refresh(self, content: str) -> None:
        parsed = None if self._has_refresh else parse_refresh(content)
        url = parsed and (self._document.resolve_url(parsed[1]) if parsed[1] else self._document.url)
        if not parsed or not url or url.startswith("javascript:") or not self._frame.permits("allow-scripts"):
            return
        self._has_refresh = True
        self._refresh = partial(
            self._agent.set_timer, self._window, parsed[0] * 1000, partial(self._follow_refresh, url)
        )
        if self._window.has_loaded:
            self._refresh()

    def _follow_refresh(self, url: str) -> None:
        if self._frame.target_origin is not None:
            return
        if url == self._document.url:
            self._frame.reload()
        else:
            self._frame.navigate(url, self._document, "replace")

    def open(self, url: str) -> None:
        """https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps"""
        if self._nesting or self._window.is_unloading or self._was_aborted:
            return
        if self._frame.target_origin is not None:
            self._agent.abort_fetches(self._window)
        self._frame.stop()
        self._drop_parser()
        empty_for_writing(self._document)
        self._frame.update_history(url, self._frame.history_entry.state, replace=True)
        self._frame.is_initial = False
        self._parser, self._is_open = self._new_parser(), True
        self._begin()

    def write(self, text: str, url: str) -> None:
        if not (self._nesting or self._is_open):
            if self._scripts.ignores_destructive_writes:
                return
            self.open(url)
        if self._parser is None or not (self._nesting or self._is_open):
            return
        if self._write_depth >= _DEEPEST_WRITE:
            self._agent.note_limit("write_depth", f"document.write was nested more than {_DEEPEST_WRITE} deep")
            return
        self._parser.write(text)
        self._write_depth += 1
        try:
            self._parse()
        finally:
            self._write_depth -= 1

    def close(self) -> None:
        if self._is_open and self._parser is not None:
            self._is_open = False
            self._parser.end()
            self._advance()

    def stop(self) -> None:
        """Unlike the start of a navigation, which may come to nothing, it also gives up the `load` event."""
        self.abort()
        if self._stage != "nothing":
            self.discard()
            self._set_ready_state("complete")
            self._frame.finish_loading(fires_load=False)

    def abort(self) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#abort-a-parser"""
        if self._stage == "parsing":
            self._was_aborted = True
            self._drop_parser()
            self._stage = "nothing"
            self._set_ready_state("interactive")
            self._set_ready_state("complete")
            self._frame.finish_loading(fires_load=False)

    def discard(self) -> None:
        self._drop_parser()
        self._stage = "nothing"

    def _new_parser(self) -> HTMLParser:
        rewrite: Callable[[str], str] | None = None
        if self._agent.device.profile == "ie7":
            from hostobjects.legacy.conditional_comments import reveal as rewrite
        return HTMLParser(self._document, self._window.runs_scripts, rewrite)

    def _drop_parser(self) -> None:
        if self._parser is not None:
            self._parser.abort()
        if self._task is not None:
            self._task.cancel()
        self._parser, self._is_open, self._scripts.blocking = None, False, None
        self._scripts.deferred.clear()

    def _begin(self) -> None:
        self._stage = "parsing"
        self._set_ready_state("loading")

    def _parse_xml(self, text: str) -> None:
        from hostobjects.parsing.xml_parser import parse_xml

        def run_script(script: Any) -> None:
            self._scripts.prepare(script)
            if blocking := self._scripts.blocking:
                # The XML parser cannot pause, so the page's other tasks run inside it.
                self._scripts.blocking = blocking.on_ready = None
                self._agent.loop.run(done=lambda: blocking.is_ready)
                self._scripts.execute(blocking)

        self._stage = "a task"
        parse_xml(self._document, text, run_script)
        self._stage = "parsing"

    def _parse(self) -> None:
        """Parse until the input or the insertion point is reached, or a script must be waited for."""
        parser, scripts = self._parser, self._scripts
        while parser is self._parser and parser is not None:
            if blocking := scripts.blocking:
                if self._nesting or not blocking.is_ready:
                    return
                scripts.blocking = None
                self._at_insertion_point(parser, partial(scripts.execute, blocking))
            elif isinstance(script := parser.run(), ScriptElement):
                self._agent.run_microtasks()
                self._at_insertion_point(parser, partial(scripts.prepare, script))
            else:
                return

    def _at_insertion_point(self, parser: HTMLParser, steps: Steps) -> None:
        parser.push_insertion_point()
        self._nesting += 1
        try:
            steps()
        finally:
            self._nesting -= 1
            if parser is self._parser:
                parser.pop_insertion_point()

    def _advance(self) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#the-end"""
        if self._stage == "parsing":
            self._parse()
            if self._stage != "parsing" or self._nesting or (self._parser and not self._parser.finished):
                return
            self._parser, self._stage = None, "deferred scripts"
            self._set_ready_state("interactive")
        deferred = self._scripts.deferred
        while self._stage == "deferred scripts" and (not deferred or deferred[0].is_ready):
            if deferred:
                self._scripts.execute(deferred.popleft())
            else:
                self._continue_with(self._fire_content_loaded)
        if self._stage == "delays" and not self._delays:
            self._continue_with(self._fire_load)

    def _continue_with(self, steps: Steps) -> None:
        self._stage, self._task = "a task", self._agent.loop.queue(self._window, steps)

    def _fire_content_loaded(self) -> None:
        task = self._task
        self._note("domContentLoadedEventStart")
        fire(self._document, "DOMContentLoaded", bubbles=True)
        self._note("domContentLoadedEventEnd")
        self._agent.run_microtasks()
        if task.is_live:
            self._fire_load()  # as in Chromium, no timer comes between the two if nothing else does

    def _fire_load(self) -> None:
        task, window = self._task, self._window
        if self._delays:
            self._stage = "delays"
            return
        self._stage = "nothing"
        self._set_ready_state("complete")
        if not task.is_live:
            return
        self._note("loadEventStart")
        dispatch(window, Event("load"), legacy_target=self._document)
        self._note("loadEventEnd")
        if not window.has_loaded and not window.is_closed:
            dispatch(
                window, PageTransitionEvent("pageshow", bubbles=True, cancelable=True), legacy_target=self._document
            )
            window.has_loaded = True
            if self._refresh is not None:
                self._refresh()
        if not window.is_closed:
            self._frame.finish_loading(fires_load=True)

    def _set_ready_state(self, state: str) -> None:
        if self._document.ready_state != state:
            self._document.ready_state = state
            self._note(f"dom{state.capitalize()}")
            fire(self._document, "readystatechange")

    def _note(self, milestone: str) -> None:
        self._window.milestones.setdefault(milestone, self._agent.now())
