"""When each of a document's scripts runs. https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.loading.preloads import Preloads, classic_request
from emubrowser.loading.requests import Outcome
from emubrowser.loading.script_checks import is_intact
from hostobjects.encoding.charsets import decode, lookup
from hostobjects.events.dispatch import fire
from hostobjects.host import Steps
from hostobjects.idl import Thrown
from hostobjects.infra import WHITESPACE, ascii_lower
from hostobjects.mime import mime_of
from hostobjects.network import Credentials, NetworkError
from hostobjects.scripting.script_element import ScriptElement, script_type

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent
    from emubrowser.loading.module_map import ModuleMap
    from hostobjects.window.window import Window


class PendingScript:
    is_ready = is_muted = False
    body: Steps | None = None
    """None if it could not be fetched."""
    on_ready: Steps | None = None

    def __init__(self, element: ScriptElement, is_classic: bool, is_external: bool) -> None:
        self.element, self.is_classic, self.is_external = element, is_classic, is_external

    def arrive(self, body: Steps | None) -> None:
        self.is_ready, self.body = True, body
        if self.on_ready is not None:
            self.on_ready()


class ScriptRunner:
    def __init__(self, agent: PageAgent, window: Window, delay_load: Callable[[], Steps], resume: Steps) -> None:
        """`resume` is called when a script that the parser may be waiting for has arrived."""
        self._agent, self._window, self._document = agent, window, window.document
        self._delay_load, self._resume = delay_load, resume
        self.preloads = Preloads(agent, window)
        self.blocking: PendingScript | None = None
        self.deferred: deque[PendingScript] = deque()
        self.ignores_destructive_writes = 0
        self._in_order: deque[PendingScript] = deque()

    def prepare(self, element: ScriptElement) -> None:
        by_parser, element.parser_inserted = element.parser_inserted, False
        if element.already_started:
            return
        attrs, source = element.attrs, element.source_url
        text = element.child_text() if source is None else ""
        kind = script_type(attrs)
        if (source is None and not text) or not element.is_connected or kind is None:
            element.force_async |= by_parser and "async" not in attrs
            return
        element.already_started, element.parser_inserted = True, by_parser
        if element.node_document is not self._document or not self._window.runs_scripts:
            return
        if not self._suits_profile(element, kind, text):
            return
        script = PendingScript(element, kind == "classic", source is not None)
        if source is not None:
            url = self._document.resolve_url(source) if source.strip(WHITESPACE) and kind != "importmap" else None
            if url is None:
                self._agent.queue_task(self._window, partial(fire, element, "error"))
                return
            self._fetch(script, url)
        elif kind == "module":
            self._modules().load_inline(text, element.start_line, partial(self._module_arrived, script))
        else:
            evaluate = partial(self._evaluate, text, self._document.url, element.start_line)
            script.arrive(evaluate if kind == "classic" else partial(self._add_import_map, text))
            self.execute(script)
            return
        self._schedule(script)

    def execute(self, script: PendingScript) -> None:
        element, window = script.element, self._window
        if element.node_document is not self._document or self._document.window is None:
            return
        if script.body is None:
            fire(element, "error")
            return
        is_guarded = script.is_external or not script.is_classic
        in_shadow = self._document.world.has_shadow_trees and element.root().is_shadow_root
        outer, window.current_script = window.current_script, element if script.is_classic and not in_shadow else None
        self.ignores_destructive_writes += is_guarded
        try:
            window.realm.run_script(script.body, script.is_muted)
        finally:
            window.current_script = outer
            self.ignores_destructive_writes -= is_guarded
        if script.is_external and self._agent.device.profile == "ie7":
            from hostobjects.legacy.script_state import announce_loaded

            if announce_loaded(element):
                return
        if script.is_external:
            fire(element, "load")

    def _evaluate(self, text: str, url: str, line: int = 1) -> None:
        if self._agent.device.profile == "ie7":
            from hostobjects.legacy.jscript_syntax import as_ecmascript

            text = as_ecmascript(text)
        self._window.realm.evaluate(text, url, line)

    def _suits_profile(self, element: ScriptElement, kind: str, text: str) -> bool:
        attrs, is_event_script = element.attrs, "for" in element.attrs and "event" in element.attrs
        if self._agent.device.profile == "ie7":
            if is_event_script:
                from hostobjects.legacy.script_for import bind

                bind(element, text)
            return kind == "classic" and not is_event_script
        if kind == "classic" and is_event_script:
            target, event = (ascii_lower(attrs[key].strip(WHITESPACE)) for key in ("for", "event"))
            return target == "window" and event in ("onload", "onload()")
        return kind != "classic" or "nomodule" not in attrs

    def _schedule(self, script: PendingScript) -> None:
        element = script.element
        is_async = "async" in element.attrs or element.force_async
        if not is_async and element.parser_inserted:
            script.on_ready = self._resume
            if script.is_classic and "defer" not in element.attrs:
                self.blocking = script
            else:
                self.deferred.append(script)
            return
        release = self._delay_load()
        queue = deque() if is_async else self._in_order
        queue.append(script)

        def run_ready_scripts() -> None:
            while queue and queue[0].is_ready:
                self.execute(queue.popleft())
            release()

        script.on_ready = run_ready_scripts

    def _fetch(self, script: PendingScript, url: str) -> None:
        attrs = script.element.attrs
        if script.is_classic:
            encoding = lookup(attrs.get("charset")) or self._document.encoding
            self.preloads.fetch(classic_request(url, attrs), partial(self._classic_arrived, script, encoding))
        else:
            includes = attrs.get("crossorigin", "").lower() == "use-credentials"
            credentials: Credentials = "include" if includes else "same-origin"
            self._modules().load(url, partial(self._module_arrived, script), credentials, attrs.get("integrity", ""))

    def _classic_arrived(self, script: PendingScript, encoding: str, response: Outcome) -> None:
        integrity = script.element.attrs.get("integrity", "")
        if isinstance(response, NetworkError) or not (response.ok and is_intact(self._agent, response, integrity)):
            script.arrive(None)
            return
        window, mime, script.is_muted = self._window, mime_of(response), response.kind == "opaque"
        if script.is_muted:
            window.muted_scripts.add(response.url)

        encoding = lookup(mime.charset if mime else None) or encoding
        self._agent.sources[response.url] = partial(decode, response.body, encoding)

        if self._agent.device.profile == "ie7":
            script.arrive(partial(self._evaluate, decode(response.body, encoding), response.url))
        else:
            script.arrive(partial(window.realm.run_file, response.body, encoding, response.url))

    def _module_arrived(self, script: PendingScript, evaluate: Callable[[], object] | None) -> None:
        def run(evaluate: Callable[[], Any]) -> None:
            self._window.realm.observe(evaluate(), self._window.report_exception)

        script.arrive(evaluate and partial(run, evaluate))

    def _add_import_map(self, text: str) -> None:
        try:
            self._modules().import_map.add(text, self._document.base_url)
        except TypeError as error:
            raise Thrown(error) from None

    def _modules(self) -> ModuleMap:
        realm = self._window.realm
        assert self._agent.scripting is not None
        return self._agent.scripting.modules(realm)
