"""From a URL to the response that replaces a frame's document.

https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal
from urllib.parse import unquote

from emubrowser.loading.content import Content, read_content
from emubrowser.loading.requests import Outcome
from emubrowser.loading.sandbox import Departure
from emubrowser.net.addresses import target_of
from emubrowser.net.failures import Blocked
from emubrowser.net.profiles import referrer_for
from hostobjects import urls
from hostobjects.dom.document import Document
from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import BeforeUnloadEvent, HashChangeEvent, PopStateEvent
from hostobjects.host import Cancellable, HistoryEntry, Navigable
from hostobjects.idl import DOMException, Thrown
from hostobjects.network import NetworkError, Request, Response
from hostobjects.referrers import referrer_under
from hostobjects.window.origins import is_about_blank, same_origin

if TYPE_CHECKING:
    from emubrowser.loading.frame import Frame

MOST_NAVIGATIONS, _MOST_FRAME_NAVIGATIONS = 20, 200
_FETCHED_SCHEMES = ("http:", "https:", "file:", "data:", "blob:")


def html_content(markup: str, encoding: str = "UTF-8") -> Content:
    return Content("html", "text/html", encoding, markup)


def _lies_within(frame: Navigable | None, ancestor: Navigable) -> bool:
    return frame is not None and (frame is ancestor or _lies_within(frame.parent, ancestor))


def _fire_before_unload(frame: Frame) -> None:
    """The frames around the one that is asked count as unloading too."""
    window = frame.window
    if window.is_unloading:
        return
    window.is_unloading = True
    try:
        if window.is_listening("beforeunload"):
            dispatch(window, BeforeUnloadEvent("beforeunload", cancelable=True))
        for child in list(frame.child_frames):
            _fire_before_unload(child)
    finally:
        window.is_unloading = False


class Navigation:
    def __init__(self, frame: Frame) -> None:
        self._frame, self._agent = frame, frame.agent
        self._pending: Cancellable | None = None
        self._count = 0
        self.reloads = 0
        """How often in a row the same URL was loaded again. A page that refreshes itself must not run for ever."""
        self.referrer = ""

    def start(
        self,
        url: str,
        source: Document,
        handling: str,
        body: bytes | None,
        content_type: str | None,
        srcdoc: str | None,
        referrer_policy: str,
    ) -> None:
        frame, document = self._frame, self._frame.document
        if frame.closed or frame.window.is_unloading or not self._is_allowed(source):
            return
        if self._departures is not None and not url.startswith("javascript:"):
            if body is None:
                kind: Literal["open", "location"] = "open" if frame.opener and frame.is_initial else "location"
                self._departures.append(Departure(kind, url, self._agent.script_is_running))
            return
        if handling == "auto":
            handling = "replace" if url == document.url and same_origin(source.origin, document.origin) else "push"
        is_fragment = "#" in url and urls.without_fragment(url) == urls.without_fragment(document.url)
        if is_fragment and body is None and srcdoc is None:
            old_url = document.url
            frame.update_history(url, None, replace=handling == "replace")
            self._announce_same_document(old_url)
        elif url.startswith("javascript:"):
            self._start_script(url, source)
        elif srcdoc is not None or is_about_blank(url) or url.startswith(_FETCHED_SCHEMES):
            own_url = source.fallback_base_url if source.url.startswith("about:srcdoc") else source.url
            referrer = referrer_under(referrer_policy or source.referrer_policy, own_url, url)
            entry = HistoryEntry(url, object(), srcdoc=srcdoc, referrer=referrer)
            self._load(entry, source, handling, body, content_type)
        else:
            self._agent.skip_request(Request(url, "document"), "another program would open it")

    def revisit(self, entry: HistoryEntry, is_reload: bool) -> None:
        frame = self._frame
        if frame.closed or frame.window.is_unloading or self._departures is not None:
            return
        if not is_reload and entry.document_key is frame.history_entry.document_key:
            old_url = frame.document.url
            frame.enter(entry, "traverse")
            self._announce_same_document(old_url)
        else:
            self._load(entry, frame.document, "reload" if is_reload else "traverse", None, None)

    def visit(self, url: str) -> None:
        """As from the address bar, so the page has no say in it. Raises NetworkError."""
        frame = self._frame
        response = self._agent.requests.fetch_now(frame.window, Request(url, "document", mode="navigate"))
        _fire_before_unload(frame)
        self.cancel()
        self.referrer = ""
        self._arrived(HistoryEntry(url, object()), frame.document, "push", response)

    def cancel(self) -> None:
        if self._pending is not None:
            self._pending.cancel()
        self._pending = self._frame.target_origin = None

    def renew(self) -> None:
        """What the user does starts the counts again."""
        self._count = self.reloads = 0

    def capture_route(self, url: str) -> None:
        """Throws, as a browser may, so that the router does not go on to replace the page that is being tried."""
        if self._departures is not None and url != self._frame.document.url:
            self._departures.append(Departure("route", url, by_script=True))
            raise DOMException("The history cannot be changed now.", "SecurityError")

    @property
    def _departures(self) -> list[Departure] | None:
        sandbox = self._agent.sandbox
        return None if sandbox is None else sandbox.departures

    def _is_allowed(self, source: Document) -> bool:
        """https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate

        A frame of another origin may not replace the page, as it could not without a user's click.
        """
        frame, sender = self._frame, source.window
        if sender is None or sender is frame.window:
            return True
        if sender.navigable.is_sandboxed and not frame.is_popup and not _lies_within(frame, sender.navigable):
            return frame is sender.navigable.top and sender.navigable.permits("allow-top-navigation")
        return frame is not self._agent.top or sender.can_script(frame.window)

    def _announce_same_document(self, old_url: str) -> None:
        window, url = self._frame.window, self._frame.document.url
        window.document.target_fragment = url.partition("#")[2]
        dispatch(window, PopStateEvent("popstate", state=window.history_state))
        if old_url.partition("#")[1:] != url.partition("#")[1:]:
            event = HashChangeEvent("hashchange", old_url=old_url, new_url=url)
            self._agent.queue_task(window, partial(dispatch, window, event))

    def _start_script(self, url: str, source: Document) -> None:
        """https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-to-a-javascript:-url"""
        frame, window = self._frame, self._frame.window
        if not window.runs_scripts or not same_origin(source.origin, window.security_origin):
            return

        def run() -> None:
            self._pending = None if self._pending is task else self._pending
            result, was_initial = None, frame.is_initial
            try:
                result = window.realm.evaluate(unquote(url.removeprefix("javascript:")), window.url)
            except Thrown as thrown:
                window.report_exception(thrown.value)
            self._agent.run_microtasks()
            is_latest = frame.target_origin is None or self._pending is earlier
            if isinstance(result, str) and is_latest and not window.is_closed and self._departures is None:
                self.cancel()
                entry, document = HistoryEntry(window.url, object()), frame.document
                frame.commit(Response(window.url), html_content(result), entry, "replace", document)
            elif was_initial and frame.is_initial and not frame.closed:
                frame.finish_loading(fires_load=True)

        if frame.is_initial:
            frame.delay_parent()
        task = self._agent.loop.queue(window, run)
        earlier = self._pending
        self._pending = earlier or task

    def _load(
        self, entry: HistoryEntry, source: Document, handling: str, body: bytes | None, content_type: str | None
    ) -> None:
        frame, agent, url = self._frame, self._agent, entry.url
        most = MOST_NAVIGATIONS if frame is agent.top else _MOST_FRAME_NAVIGATIONS
        if self._count >= most:
            agent.note_limit("navigations", f"the page went on to a new document more than {most} times")
            return
        _fire_before_unload(frame)
        if frame.closed:
            return
        self.cancel()
        is_local = url.startswith("about:")
        frame.target_origin = source.origin if is_local else urls.origin_of(url)
        frame.delay_parent()
        if frame.document.loader is not None:
            frame.document.loader.abort()
        target = target_of(url)
        self.referrer = (referrer_for(entry.referrer, target) if target else entry.referrer if is_local else "") or ""
        arrived = partial(self._arrived, entry, source, handling)
        if is_local:
            self._pending = agent.loop.queue(None, partial(arrived, Response(url)))
            return
        request = Request(url, "frame" if frame.parent else "document", mode="navigate", body=body)
        request.origin, request.referrer, request.top_url = source.origin, entry.referrer, frame.top.document.url
        if body is not None:
            request.method, request.headers = "POST", [("content-type", content_type)] if content_type else []
        self._pending = agent.requests.start(None, request, arrived, None)

    def _arrived(self, entry: HistoryEntry, source: Document, handling: str, response: Outcome) -> None:
        frame = self._frame
        self._pending = frame.target_origin = None
        self._count += 1
        if isinstance(response, NetworkError) or response.status in (204, 205):
            failed = isinstance(response, NetworkError)
            if failed and frame is self._agent.top and not isinstance(response, Blocked):
                self._agent.note_limit("navigation", f"the page went on to one that could not be loaded: {response}")
            frame.finish_loading(fires_load=failed)
            return
        if response.url.startswith("about:"):
            content = html_content(entry.srcdoc or "")
        else:
            parent = frame.parent.document if frame.parent else None
            inherits = parent is not None and parent.origin == urls.origin_of(response.url)
            content = read_content(response, parent.encoding if parent and inherits else None)
        if "#" in entry.url and "#" not in response.url:
            response.url += "#" + entry.url.partition("#")[2]
        self.reloads = self.reloads + 1 if response.url == frame.document.url else 0
        entry.url = response.url
        if frame is self._agent.top:
            self._agent.requests.forget_answers()
        frame.commit(response, content, entry, handling, source)
