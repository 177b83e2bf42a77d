"""One page's use of the network. This is the seam that loading calls: URL in, bytes out."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from emubrowser.net.addresses import target_of, without_credentials
from emubrowser.net.content import check_start, check_type
from emubrowser.net.cookies import CookieJar
from emubrowser.net.failures import Blocked, Failure
from emubrowser.net.fetched_json import FetchedJSON
from emubrowser.net.flight import Flight, Lifetime
from emubrowser.net.http_fetch import HTTPFetch
from emubrowser.net.local import read_data, read_file
from emubrowser.net.profiles import as_header_value
from emubrowser.net.visitor import Visitor, frame_context
from emubrowser.report import RequestRecord
from hostobjects.mime import mime_of
from hostobjects.network import Progress, Request, Response, Socket, SocketListener
from hostobjects.urls import origin_of

if TYPE_CHECKING:
    from emubrowser.net.client import Client
    from emubrowser.net.recording import Recording
    from emubrowser.net.replay import Playback

_LONGEST_DATA_URL_RECORDED = 100
_MOST_FAILURES_RECORDED = 10_000
_MOST_SOCKETS = 16
"""Open at once, for each has three threads."""


class Session:
    """Every method may be called from any thread."""

    def __init__(
        self, client: Client, record: Callable[[RequestRecord], None], deadline: float, cookies: CookieJar
    ) -> None:
        self.client = client
        self.record = record
        self.lifetime = Lifetime(deadline, client.settings.max_memory)
        self.visitor = Visitor(cookies, client.user_headers, client.identity)
        self.limit: str | None = None
        """The first limit that cost the page a response or part of one, such as "max_bytes" or "timeout"."""
        self.preflights: dict[tuple[object, ...], float] = {}
        """Until when each kind of cross-origin request is known to be allowed."""
        self.recording: Recording | None = None if client.recorder is None else client.recorder.begin_page()
        self.playback: Playback | None = None if client.archive is None else client.archive.begin_page()
        self.fetched_json: list[FetchedJSON] = []
        self._json_bytes = 0
        self._requests = itertools.count(1)
        self.is_hook_quick: Callable[[Request], bool] = lambda request: False
        """Whether the request hook would judge a request without waiting."""
        self.attempts = 0
        """The requests and sockets that scripts have started, with those that are queued or were refused."""
        self._failures = itertools.count()
        self._floods: set[str | None] = set()
        """The limits that refuse a request without a look at it. Each is recorded once."""
        self.socket_slots = threading.Semaphore(_MOST_SOCKETS)

    @property
    def deadline(self) -> float:
        """It moves later while the page queues behind other pages for a host. It may be set at any time."""
        return self.lifetime.deadline

    @deadline.setter
    def deadline(self, deadline: float) -> None:
        self.lifetime.deadline = deadline

    def fetch(
        self,
        request: Request,
        progress: Progress | None = None,
        cancelled: Callable[[], bool] | None = None,
        answered: Callable[[Response], None] | None = None,
    ) -> Response:
        """Blocks until the whole response is there. Raises NetworkError. https://fetch.spec.whatwg.org/#main-fetch

        `answered` gets the unfiltered head of the final response, if its body is still to come from the network.
        """
        target = target_of(request.url)
        if target is None:
            return self._fetch_local(request)
        if request.origin is None and request.destination == "document" and self.visitor.page is None:
            self.visitor.visit(target)
            request = self._as_first_request(request)
        response = HTTPFetch(self, request, target, self.flight(request, cancelled), progress, answered).run()
        self._keep_json(request, response)
        return response

    def visit(self, url: str) -> None:
        """The user supplied the markup for `url`. With no web address, it is trusted as far as a local file."""
        if (target := target_of(url)) is not None:
            self.visitor.visit(target)
        else:
            self.visitor.note_document(origin_of(url), from_private_address=True)

    def fetch_if_ready(self, request: Request) -> Response | None:
        """What `fetch` would return or raise, if that needs no network; otherwise None, and nothing has happened."""
        target = target_of(request.url)
        if target is None:
            return self._fetch_local(request)
        self.attempts += 1
        if request.destination == "document" or self.playback is not None:
            return None
        if self.client.on_request is not None and not self.is_hook_quick(request):
            return None
        if (response := HTTPFetch(self, request, target, self.flight(request)).run_if_ready()) is not None:
            self._keep_json(request, response)
        return response

    def read_cookies(self, url: str, top_url: str | None) -> str:
        target = target_of(url)
        if target is None:
            return ""
        header = self.visitor.cookies.header(target, frame_context(target, top_url), for_script=True)
        return header.encode("latin-1").decode("utf-8", "replace")

    def write_cookie(self, url: str, text: str, top_url: str | None) -> None:
        if (target := target_of(url)) is not None:
            self.visitor.cookies.receive(as_header_value(text), target, frame_context(target, top_url), by_script=True)

    def open_socket(
        self, url: str, protocols: list[str], origin: str, listener: SocketListener, top_url: str | None = None
    ) -> Socket:
        """Returns at once. The listener is called on the socket's own thread, and `closed` always comes last."""
        from emubrowser.net.websocket import WebSocketConnection

        self.attempts += 1
        request = Request("http" + url.removeprefix("ws"), "data", origin=origin, top_url=top_url)
        return WebSocketConnection(self, request, protocols, listener)

    def renew(self, deadline: float) -> None:
        """Each action on a live page has the limits of a whole load."""
        self.deadline, self._requests = deadline, itertools.count(1)
        self.attempts = self.lifetime.downloaded = 0

    def close(self) -> None:
        """End every fetch and socket of this page."""
        self.lifetime.end()
        if self.recording is not None:
            self.recording.finish()

    def flight(self, request: Request, cancelled: Callable[[], bool] | None = None) -> Flight:
        settings = self.client.settings
        may_reach_private = settings.allow_private or (
            not settings.public_only and self.visitor.may_reach_private(request)
        )
        return Flight(self.lifetime, may_reach_private, request.timeout, cancelled)

    def count_request(self) -> None:
        most = self.client.settings.max_requests
        if next(self._requests) > most:
            cause = f"the page made more than {most} requests; raise the limit with --max-requests"
            raise Blocked(cause, limit="max_requests")

    def note_failure(self, failure: Failure, url: str, request: Request, method: str, wire_bytes: int = 0) -> None:
        failure.url = url
        self.limit = self.limit or failure.limit
        if next(self._failures) < _MOST_FAILURES_RECORDED and failure.limit not in self._floods:
            if failure.limit in ("max_requests", "sockets"):
                self._floods.add(failure.limit)
            outcome: Literal["blocked", "failed"] = "blocked" if isinstance(failure, Blocked) else "failed"
            self.record(RequestRecord(url, method, request.destination, outcome, 0, wire_bytes, 0, failure.cause))

    def _keep_json(self, request: Request, response: Response) -> None:
        if request.destination != "data" or not response.body or not ((mime := mime_of(response)) and mime.is_json):
            return
        self._json_bytes += len(response.body)
        if self._json_bytes <= self.client.settings.max_bytes:
            self.fetched_json.append(FetchedJSON(response.url, request.method, response.status, response.body))

    def _fetch_local(self, request: Request) -> Response:
        url, max_bytes = without_credentials(request.url), self.client.settings.max_bytes
        try:
            if url.startswith("data:"):
                url = url[:_LONGEST_DATA_URL_RECORDED]
                response = read_data(request, max_bytes)
            elif url.startswith("file:"):
                if not self.client.settings.local_files:
                    raise Blocked("local files are turned off")
                self.count_request()
                response = read_file(request, max_bytes)
                self.record(RequestRecord(url, request.method, request.destination, "fetched", response.status))
            else:
                raise Failure("only http:, https:, file: and data: URLs can be fetched")
            self.lifetime.count_download(len(response.body))
            if check_type(response, request.destination):
                check_start(response.body)
        except Failure as failure:
            self.note_failure(failure, url, request, request.method)
            raise
        return response

    def _as_first_request(self, request: Request) -> Request:
        settings = self.client.settings
        headers = self.client.user_headers.first_request
        body = settings.body.encode("utf-8", "surrogateescape") if isinstance(settings.body, str) else settings.body
        if body is not None:
            headers = {"content-type": "application/x-www-form-urlencoded"} | headers
        method = settings.method or (request.method if body is None else "POST")
        merged = list((headers | dict(request.headers)).items())
        return replace(request, method=method.upper(), headers=merged, body=request.body if body is None else body)
