"""One page, from its first request until it is closed."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext
from copy import copy
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from emubrowser.driving.steps import MOST_PAGES, STEP_KINDS, seconds_from, steps_from
from emubrowser.errors import LoadError, UsageError
from emubrowser.loading.content import Content, read_content
from emubrowser.loading.resources import Resources
from emubrowser.report import Report
from emubrowser.snapshot import Snapshot
from hostobjects.network import NetworkError, Request, Response

if TYPE_CHECKING:
    from emubrowser.driving.driver import Driver
    from emubrowser.driving.findings import Form, FrameChoice, FrameInfo, ScriptLink
    from emubrowser.driving.tab import Tab
    from emubrowser.net.cookies import CookieJar
    from emubrowser.output.capture import Capture
    from emubrowser.output.static import StaticPage
    from hostobjects.dom.document import Document

T = TypeVar("T")


class Page:
    """A target is a CSS selector or an XPath. Each action lets the page settle, and has `timeout` seconds of its own.

    One thread at a time may use a page. Arguments and results are plain data, so that calls can be forwarded.
    """

    def __init__(self, resources: Resources, cookies: CookieJar | None = None) -> None:
        self._resources, self._settings = resources, resources.settings
        self._started = time.monotonic()
        self.report = Report(timings=dict.fromkeys(("total", "network", "cpu", "script", "page"), 0.0))
        self.session = resources.client.session(
            self.report.requests.append, self._started + self._settings.timeout, cookies
        )
        self.untried = 0
        """How many elements the last `discover_links` had to leave out."""
        self._tab: Tab | None = None
        self._static: tuple[StaticPage, Response, Content] | None = None
        """A page that was rendered without our DOM. It gets one if it is acted on."""
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Loading

    def fetch(self, url: str) -> Response:
        try:
            return self.session.fetch(Request(url, "document", mode="navigate"))
        except NetworkError as error:
            raise LoadError(str(error)) from error
        finally:
            self.report.timings["network"] = (time.monotonic() - self._started) * 1000

    def given(self, markup: str | bytes, url: str) -> Response:
        """The caller's markup, as if it had come from `url`."""
        self.session.visit(url)
        if len(markup) > self._settings.max_bytes:
            raise LoadError(f"the markup is larger than {self._settings.max_bytes} bytes; raise --max-bytes")
        if isinstance(markup, bytes):
            return Response(url, headers=[("content-type", "text/html")], body=markup)
        return Response(
            url, headers=[("content-type", "text/html;charset=utf-8")], body=markup.encode(errors="replace")
        )

    def render(self, response: Response, steps: Iterable[object] = ()) -> Snapshot:
        """Load, settle, take the steps and capture, without our DOM if the page cannot change."""
        from emubrowser.output.static import StaticPage

        settings, content = self._settings, read_content(response)
        is_plain = not (steps or settings.inject or settings.wait_for) and settings.profile == "chrome"
        if content.kind == "html" and is_plain and response.header("refresh") is None:
            with self._resources.turns.taken(self.session):
                started = time.thread_time()
                static = StaticPage(content.text, settings.js, settings.max_nodes, settings.max_bytes)
                self._static = None if static.needs_browser(settings.frames) else (static, response, content)
                self.report.timings["cpu"] = (time.thread_time() - started) * 1000
        if self._static is None:
            self.load(response, content)
            self.perform(steps)
        return self.snapshot()

    def load(self, response: Response, content: Content | None = None) -> None:
        """Build the DOM and run the page until it has settled."""
        from emubrowser.driving.tab import Tab

        self._static, self._tab = None, Tab(self._resources, self.session, self.report)
        self._tab.load(response, content)

    def close(self) -> None:
        self.session.close()
        if self._tab is not None and not self._is_closed:
            self._tab.close()
        self._is_closed, self._static = True, None

    # Looking

    @property
    def url(self) -> str:
        return self._static[1].url if self._static else self.document.url

    @property
    def frames(self) -> list[FrameInfo]:
        """The page itself, then its frames, each before its own."""
        return self._live().driver.targets.frame_infos()

    @property
    def document(self) -> Document:
        """The live DOM, made of `hostobjects` nodes. Read it only."""
        return self._live().live.frame.document

    @property
    def is_stuck(self) -> bool:
        """Whether a script could not be stopped, so that only the end of the process frees its thread."""
        return self._tab is not None and self._tab.is_stuck

    def snapshot(self) -> Snapshot:
        tab = None if self._static else self._live()
        report = Report(**{name: copy(value) for name, value in vars(self.report).items()})
        with nullcontext() if self.is_stuck else self._resources.turns.taken(self.session):
            started = time.thread_time()
            if self._static:
                static, response, content = self._static
                capture = static.capture(response.url, content.encoding)
                about = response.url, content.encoding, content.content_type
            elif tab:
                from emubrowser.output.xml_writer import capture_document

                tab.live.complete(report)
                document, response = self.document, tab.live.frame.response
                capture = capture_document(document, self._settings.js, self._settings.max_bytes)
                tab.xml = None if capture.is_cut else capture.xml
                if capture.is_cut and report.limit is None:
                    report.limit, report.ended = "max_bytes", "the result was cut; raise the limit with --max-bytes"
                about = document.url, document.encoding, document.content_type
            report.timings["cpu"] += (time.thread_time() - started) * 1000
        return self._snapshot(capture, response, report, *about)

    # Acting

    def click(self, target: str, *, frame: FrameChoice = None) -> None:
        self._act(lambda driver: driver.click(target, frame))

    def dblclick(self, target: str, *, frame: FrameChoice = None) -> None:
        self._act(lambda driver: driver.click(target, frame, times=2))

    def hover(self, target: str, *, frame: FrameChoice = None) -> None:
        self._act(lambda driver: driver.hover(target, frame))

    def fill(self, target: str, text: str, *, frame: FrameChoice = None) -> None:
        self._act(lambda driver: driver.fill(target, frame, text))

    def type(self, target: str, text: str, *, frame: FrameChoice = None) -> None:
        """Press a key for each character, for fields that listen to keys."""
        self._act(lambda driver: driver.press(target, frame, list(_text(text, "text"))))

    def press(self, target: str, key: str, *, frame: FrameChoice = None) -> None:
        """The key is a character or a name, after any modifiers: "Enter", "Control+a"."""
        self._act(lambda driver: driver.press(target, frame, [_text(key, "key")]))

    def select(self, target: str, *options: str | list[str], frame: FrameChoice = None) -> None:
        """Choose options by value or, failing that, by label."""
        wanted = [_text(name, "option") for each in options for name in (each if isinstance(each, list) else [each])]
        self._act(lambda driver: driver.select(target, frame, wanted))

    select_option = select

    def check(self, target: str, *, frame: FrameChoice = None) -> None:
        self._act(lambda driver: driver.set_checked(target, frame, checked=True))

    def uncheck(self, target: str, *, frame: FrameChoice = None) -> None:
        self._act(lambda driver: driver.set_checked(target, frame, checked=False))

    def submit(self, target: str = "form", *, frame: FrameChoice = None) -> None:
        """Submit a form, or the form of a control, as its default button would."""
        self._act(lambda driver: driver.submit(target, frame))

    def scroll(self, target: str = "bottom", *, frame: FrameChoice = None) -> None:
        """Scroll to "top", "bottom" or an element."""
        self._act(lambda driver: driver.scroll(target, frame))

    def evaluate(self, script: str, argument: object = None, *, frame: FrameChoice = None) -> Any:
        """The script's value as JSON data. A function is called with `argument`, and a promise is awaited."""
        return self._act(lambda driver: driver.evaluate(script, frame, argument))

    def wait_for(
        self,
        target: str,
        state: Literal["attached", "detached", "visible", "hidden"] = "attached",
        *,
        frame: FrameChoice = None,
    ) -> None:
        self._act(lambda driver: driver.targets.wait_for(target, frame, state))

    def wait(self, seconds: float) -> None:
        """Run the page for this long on its own clock, which skips ahead whenever nothing is in flight."""
        milliseconds = seconds_from(seconds) * 1000
        self._act(lambda driver: driver.wait(milliseconds))

    def goto(self, url: str) -> None:
        """The URL may be relative. Raises LoadError, and stays where it is, if there is no page there."""
        self._act(lambda driver: driver.goto(_text(url, "URL")))

    def back(self) -> None:
        self._act(lambda driver: driver.traverse(-1))

    def forward(self) -> None:
        self._act(lambda driver: driver.traverse(1))

    def reload(self) -> None:
        self._act(lambda driver: driver.reload())

    def perform(self, steps: Iterable[object]) -> list[Any]:
        """Take steps in order and give their results. If a limit stops the page, the rest are left out."""
        results = []
        for step in steps_from(steps):
            if self._tab is not None and self._tab.is_stopped:
                break
            results.append(getattr(self, STEP_KINDS[step.action].method)(*step.arguments))
        return results

    # Going deeper

    def forms(self) -> list[Form]:
        """The forms of the page and its frames, with the likeliest search form first."""
        if self._static and not self._static[0].has_fields:
            return []
        from emubrowser.driving.forms import describe_forms

        return self._live().look(lambda driver: describe_forms(driver.targets))

    def search(self, term: str, form: Form | str | None = None, field: str | None = None) -> None:
        """Submit a term through the page's own scripts. Only a form that is named by a target may write to a server."""
        from emubrowser.driving.search import search

        self._act(lambda driver: search(driver, term, form, field))

    def has_next_page(self, next: str | None = None, scripted: bool = False) -> bool:
        """Whether `next_page` has something to click."""
        if (scripted and next is None and not self.has_handlers) or self._live().is_stopped:
            return False
        from emubrowser.driving.paging import next_control

        tab = self._live()
        return tab.look(lambda driver: next_control(driver.targets, next, scripted, tab.turned_frame)) is not None

    def next_page(self, next: str | None = None, scripted: bool = False, allow_writes: bool = False) -> Snapshot | None:
        """Click `next`, or the control that looks like it. None if there is none, or if that shows nothing new.

        With `scripted`, an ordinary link does not count. A control that was not named may not write to a server.
        """
        if not self.has_next_page(next, scripted):
            return None
        from emubrowser.driving.paging import turn_page

        return self.snapshot() if turn_page(self._live(), next, allow_writes) else None

    def paginate(self, next: str | None = None, max_pages: int = MOST_PAGES) -> Iterator[Snapshot]:
        """This page, and each one that `next_page` gives."""
        for number in range(max_pages):
            if (snapshot := self.next_page(next) if number else self.snapshot()) is None:
                return
            yield snapshot

    def discover_links(self, close: bool = False) -> list[ScriptLink]:
        """The links that only scripts know, found by trying handlers in a twin of the page that is cut off.

        With `close`, the page itself is cut off and tried, which saves making the twin, and is then closed.
        """
        links: list[ScriptLink] = []
        self.untried = 0
        with ExitStack() as afterwards:
            if close:
                afterwards.callback(self.close)
            if self.has_handlers:
                from emubrowser.driving.discovery import discover

                tab = afterwards.enter_context(closing(self._sandboxed(*self._static[1:]))) if self._static else None
                links, self.untried = discover(tab or self._live(), may_spoil=close or tab is not None)
        return links

    @property
    def has_handlers(self) -> bool:
        """Whether a click or a choice could run a script."""
        return self._static[0].has_handlers if self._static else self._live().has_handlers

    def _sandboxed(self, response: Response, content: Content) -> Tab:
        from emubrowser.driving.tab import Tab
        from emubrowser.loading.sandbox import Sandbox

        tab = Tab(self._resources, self.session, Report(), Sandbox())
        self.session.renew(time.monotonic() + self._settings.timeout)
        tab.load(response, content)
        return tab

    def _act(self, action: Callable[[Driver], T]) -> T | None:
        return self._live().act(action)

    def _live(self) -> Tab:
        if self._static is not None:
            self.session.renew(time.monotonic() + self._settings.timeout)
            self.load(*self._static[1:])
        if self._tab is None or self._is_closed:
            raise UsageError("the page is closed" if self._is_closed else "the page has not been loaded")
        return self._tab

    def _snapshot(
        self, capture: Capture, response: Response, report: Report, url: str, encoding: str, content_type: str
    ) -> Snapshot:
        report.timings["total"] = (time.monotonic() - self._started) * 1000
        if report.limit is None and self.session.limit is not None:
            failure = next((each for each in report.requests if "limit" in each.reason or "time" in each.reason), None)
            report.limit = self.session.limit
            report.ended = f"{failure.url}: {failure.reason}" if failure else f"a response met the {report.limit} limit"
        source, fetched = (response.status, response.headers, response.body), list(self.session.fetched_json)
        return Snapshot(capture, url, *source, encoding, content_type, report, fetched)


def _text(value: object, name: str) -> str:
    """The message leaves the value out, as it may be a password."""
    if not isinstance(value, str):
        raise UsageError(f"the {name} must be a string, not {type(value).__name__}")
    return value
