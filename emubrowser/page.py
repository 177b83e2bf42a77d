"""One page, from its first request until it is closed."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from emubrowser.errors import LoadError, UsageError
from emubrowser.loading.content import Content, read_content
from emubrowser.loading.resources import Resources
from emubrowser.report import Report
from emubrowser.snapshot import Snapshot
from hostobjects.idl import Terminated
from hostobjects.network import NetworkError, Request, Response

if TYPE_CHECKING:
    from emubrowser.loading.live_document import LiveDocument
    from emubrowser.net.cookies import CookieJar
    from emubrowser.output.capture import Capture
    from hostobjects.dom.document import Document

T = TypeVar("T")

_GRACE_SECONDS = 1.5
"""How long a stopped page may take to notice. After that it is stuck inside one native call, and is abandoned."""


class Page:
    """Scripts run on a thread of the page's own, while the caller's thread watches the deadline."""

    def __init__(self, resources: Resources, cookies: CookieJar | None = None) -> None:
        self._resources, self._settings = resources, resources.settings
        self._started = time.monotonic()
        self._report = Report(timings=dict.fromkeys(("total", "network", "cpu", "script", "page"), 0.0))
        self._session = resources.client.session(
            self._report.requests.append, self._started + self._settings.timeout, cookies
        )
        self._live: LiveDocument | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] | None = None
        self._is_stuck = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fetch(self, url: str) -> Response:
        try:
            return self._session.fetch(Request(url, "document", mode="navigate"))
        except NetworkError as error:
            raise LoadError(str(error)) from None
        finally:
            self._report.timings["network"] = (time.monotonic() - self._started) * 1000

    def given(self, markup: str | bytes, url: str) -> Response:
        """The caller's markup, as if it had come from `url`."""
        self._session.visit(url)
        if len(markup) > self._settings.max_bytes:
            raise LoadError(f"the markup is larger than {self._settings.max_bytes} bytes; raise --max-bytes")
        if isinstance(markup, bytes):
            return Response(url, headers=[("content-type", "text/html")], body=markup)
        return Response(
            url, headers=[("content-type", "text/html;charset=utf-8")], body=markup.encode(errors="replace")
        )

    def render(self, response: Response) -> Snapshot:
        """Load, settle and capture, without our DOM if the page cannot change."""
        from emubrowser.output.static import StaticPage

        settings, started = self._settings, time.thread_time()
        content = read_content(response)
        is_plain = settings.wait_for is None and settings.profile == "chrome" and response.header("refresh") is None
        if content.kind == "html" and is_plain:
            static = StaticPage(content.text, settings.js)
            if not static.needs_browser(settings.frames):
                capture = static.capture(response.url, content.encoding)
                self._report.timings["cpu"] = (time.thread_time() - started) * 1000
                return self._snapshot(capture, response.url, response, content.encoding, content.content_type)
        self.load(response, content)
        return self.snapshot()

    def load(self, response: Response, content: Content | None = None) -> None:
        """Build the DOM and run the page until it has settled."""
        from emubrowser.loading.live_document import LiveDocument

        self._live = live = LiveDocument(self._resources, self._session, self._report)
        self._on_page_thread(lambda: live.load(response, content or read_content(response)))

    @property
    def document(self) -> Document:
        """The live DOM, made of `hostobjects` nodes. Read it only."""
        return self._loaded().frame.document

    def snapshot(self) -> Snapshot:
        from emubrowser.output.xml_writer import capture_document

        live, document = self._loaded(), self.document
        live.complete_report()
        capture = capture_document(document, self._settings.js)
        return self._snapshot(capture, document.url, live.frame.response, document.encoding, document.content_type)

    def close(self) -> None:
        self._session.close()
        live, jobs, self._live, self._jobs = self._live, self._jobs, None, None
        if live is not None and jobs is not None:
            finished: queue.SimpleQueue[None] = queue.SimpleQueue()
            for job in live.close, lambda: finished.put(None), None:
                jobs.put(job)
            if not self._is_stuck:
                finished.get()

    def _loaded(self) -> LiveDocument:
        if self._live is None:
            raise UsageError("the page is closed")
        return self._live

    def _snapshot(self, capture: Capture, url: str, response: Response, encoding: str, content_type: str) -> Snapshot:
        report = Report(**{name: copy(value) for name, value in vars(self._report).items()})
        report.timings["total"] = (time.monotonic() - self._started) * 1000
        if report.limit is None and self._session.limit is not None:
            failure = next((each for each in report.requests if "limit" in each.reason or "time" in each.reason), None)
            report.limit = self._session.limit
            report.ended = f"{failure.url}: {failure.reason}" if failure else f"a response met the {report.limit} limit"
        return Snapshot(capture, url, response.status, response.headers, response.body, encoding, content_type, report)

    def _on_page_thread(self, job: Callable[[], T]) -> T | None:
        """None if the page is stuck."""
        if self._jobs is None:
            self._jobs = queue.SimpleQueue()
            self._resources.page_threads.submit(partial(_serve, self._jobs))
        results: queue.SimpleQueue[tuple[Any, BaseException | None]] = queue.SimpleQueue()

        def run() -> None:
            try:
                results.put((job(), None))
            except BaseException as error:
                results.put((None, error))

        self._jobs.put(run)
        result, error = self._await(results)
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    def _await(self, results: queue.SimpleQueue[tuple[Any, BaseException | None]]) -> tuple[Any, BaseException | None]:
        try:
            while (remaining := self._session.deadline - time.monotonic()) > 0:
                try:
                    return results.get(timeout=min(remaining, 3600))
                except queue.Empty:
                    continue
        except BaseException:
            self._is_stuck = True
            self._loaded().stop(Terminated("interrupted", "the page was interrupted"))
            raise
        message = f"the page was still busy after {self._settings.timeout:g} s; raise the limit with --timeout"
        self._loaded().stop(Terminated("timeout", message))
        try:
            return results.get(timeout=_GRACE_SECONDS)
        except queue.Empty:
            self._is_stuck = True
            self._resources.turns.release(self._session)
            return None, None


def _serve(jobs: queue.SimpleQueue[Callable[[], None] | None]) -> None:
    while (job := jobs.get()) is not None:
        job()
