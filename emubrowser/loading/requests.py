"""A page's requests: sent on other threads, answered as tasks, and weighed for how long the page waits for them."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from emubrowser.loading.answers import Answers, Recall, RequestKey, key_of
from emubrowser.loading.content import is_media
from emubrowser.loading.event_loop import EventLoop, Task, Wait
from emubrowser.loading.threads import ThreadPool
from emubrowser.net.failures import Blocked
from hostobjects.fetch.blob_urls import fetch_blob
from hostobjects.network import NetworkAbort, NetworkError, Progress, Request, Response, Socket, SocketListener

if TYPE_CHECKING:
    from emubrowser.net.session import Session
    from hostobjects.host import Steps
    from hostobjects.window.scope import GlobalScope

Outcome = Response | NetworkError

PATIENCE_MS = 7000
"""A script's request that stays unanswered for this long counts as a long poll, and an unfinished body as a stream."""
_STREAM_QUIET_MS, _STREAM_MS = 1000, 3000
_LONG_WAIT_MS = 1000
_POLLS_AT_FULL_SPEED, _POLL_DELAY_MS = 10, 500
_READING_METHODS = ("GET", "HEAD", "OPTIONS")


class CallerError(BaseException):
    """Carries a failure of the caller's own, such as of a request hook, past the page and out to the caller."""


def _raise(error: BaseException) -> None:
    raise error


class Requests:
    def __init__(self, session: Session, loop: EventLoop, pool: ThreadPool, blobs: dict[str, Response]) -> None:
        self.session, self.loop, self.pool = session, loop, pool
        self.numbers = count(1)
        self._blobs = blobs
        self._repeats: Counter[RequestKey] = Counter()
        self.recall: Recall | None = None
        """If there is one, nothing is sent, and a request that it cannot answer stays unanswered."""
        self.read_only_since: float | None = None
        """While this is a time, only documents that are younger may write to a server."""
        self.has_opened_sockets = False
        self.forget_answers()

    def forget_answers(self) -> None:
        self.answers = Answers(self.session.client.settings.max_bytes)

    def renew(self) -> None:
        self._repeats.clear()

    def start(
        self, scope: GlobalScope | None, request: Request, done: Callable[[Outcome], object], progress: Progress | None
    ) -> Transfer:
        transfer = Transfer(self, scope, request, done, progress)
        try:
            transfer.outcome = self._without_network(scope, request)
            if transfer.outcome is None and self.recall is not None:
                return transfer
            transfer.outcome = transfer.outcome or self.session.fetch_if_ready(request)
        except NetworkError as error:
            transfer.outcome = error
        if transfer.outcome is not None:
            self.loop.accept(transfer.task(transfer.finish, is_last=True))
        elif request.destination == "data" and self._is_polling(request):
            self.loop.set_timer(scope, _POLL_DELAY_MS, transfer.send)
        else:
            transfer.send()
        return transfer

    def abort(self, scope: GlobalScope) -> None:
        transfers = [wait for wait in self.loop.waits if isinstance(wait, Transfer) and wait.scope is scope]
        for transfer in sorted(transfers, key=lambda each: each.number):
            transfer.abort()

    def fetch_now(self, scope: GlobalScope, request: Request) -> Response:
        if (response := self._without_network(scope, request)) is not None:
            return response
        if self.recall is not None:
            raise NetworkError(f"{request.url} was not requested, since the page is only being tried")
        started = time.monotonic()
        with self.loop.waiting():
            try:
                response = self.session.fetch(request)
            finally:
                self.loop.was_blocked(time.monotonic() - started)
        self.answers.keep(request, response)
        return response

    def open_socket(
        self, scope: GlobalScope, url: str, protocols: list[str], listener: SocketListener, top_url: str
    ) -> Socket:
        if self.recall is not None:
            return _UnopenedSocket()
        self.has_opened_sockets = True
        relay = _SocketRelay(self.loop, scope, url, listener)
        return self.session.open_socket(url, protocols, scope.origin, relay, top_url)

    def _is_polling(self, request: Request) -> bool:
        self._repeats[key := key_of(request)] += 1
        return self._repeats[key] > _POLLS_AT_FULL_SPEED

    def _without_network(self, scope: GlobalScope | None, request: Request) -> Response | None:
        if request.url.startswith("blob:"):
            return fetch_blob(self._blobs, request)
        if self.recall is not None:
            return self.session.fetch(request) if request.url.startswith("data:") else self.recall.answer(request)
        since = self.read_only_since
        if since is not None and request.method not in _READING_METHODS and not (scope and scope.time_origin > since):
            failure = Blocked("it may change something, and comes from a form or control that was not named")
            self.session.note_failure(failure, request.url, request, request.method)
            raise failure
        return None


class Transfer(Wait):
    outcome: Outcome | None = None
    _media_head: Response | None = None
    """An image, sound or video in a frame is not downloaded, but it does get a document."""
    _is_cancelled = False

    def __init__(
        self,
        requests: Requests,
        scope: GlobalScope | None,
        request: Request,
        done: Callable[[Outcome], object],
        progress: Progress | None,
    ) -> None:
        super().__init__(scope, math.inf, request.url)
        self._answers, self._pieces = requests.answers, list[bytes]()
        self._session, self._loop, self._pool = requests.session, requests.loop, requests.pool
        self._request, self._done, self._progress = request, done, progress
        self._generation, self._sent_at = self._loop.generation, self._loop.clock.elapsed
        self.number = next(requests.numbers)
        self._latest = math.inf
        self._is_event_stream = False

    def task(self, steps: Steps, is_last: bool) -> Task:
        return Task(self.scope, steps, self._generation, self.number, is_last)

    def send(self) -> None:
        if self._is_cancelled:
            return
        loop = self._loop
        self._generation, self._sent_at = loop.generation, loop.clock.elapsed
        if loop.is_repeating and not loop.is_loading and self._request.destination in ("data", "script"):
            self._latest = max(loop.horizon, self._sent_at + _STREAM_QUIET_MS)
        self._hold(PATIENCE_MS if self._request.destination == "data" else math.inf)
        loop.waits.add(self)
        self._pool.submit(self._fetch)

    def cancel(self) -> None:
        self._is_cancelled = True
        self._loop.waits.discard(self)

    def abort(self) -> None:
        if self._request.destination == "data":
            self.cancel()
            self._loop.queue(self.scope, partial(self._done, NetworkAbort(f"{self._request.url} was stopped")))

    def finish(self) -> None:
        self._loop.waits.discard(self)
        if not self._is_cancelled and self.outcome is not None:
            self._loop.generation += self._loop.clock.elapsed - self._sent_at > _LONG_WAIT_MS
            self._loop.extend_horizon()
            if isinstance(response := self.outcome, Response):
                whole = replace(response, body=b"".join(self._pieces)) if self._pieces else response
                self._answers.keep(self._request, whole)
                if self._loop.is_repeating and self._answers.is_first(self._request):
                    self._loop.note_progress()
            self._done(self.outcome)

    def _hold(self, milliseconds: float) -> None:
        self.holds_until = min(self._loop.clock.elapsed + milliseconds, self._latest)

    def _fetch(self) -> None:
        """This and the next two run on a thread of the pool."""
        try:
            progress = self._progress and self._received
            self.outcome = self._session.fetch(self._request, progress, self._is_unwanted, answered=self._answered)
        except NetworkError as error:
            self.outcome = self._media_head or error
        except Exception as error:
            self._loop.post(Task(None, partial(_raise, CallerError(error)), 0))
            return
        self._loop.post(self.task(self.finish, is_last=True))

    def _answered(self, head: Response) -> None:
        if self._request.destination == "frame" and is_media(head):
            self._media_head = replace(head)
        if self._request.destination != "data":
            return
        self._is_event_stream = (head.header("content-type") or "").startswith("text/event-stream")
        if self._is_event_stream:
            self._latest = self._loop.clock.elapsed + _STREAM_MS
            self._hold(_STREAM_QUIET_MS)
        else:
            self._hold(math.inf if head.header("content-length") else PATIENCE_MS)

    def _received(self, head: Response, data: bytes) -> None:
        def deliver() -> None:
            if self._progress and not self._is_cancelled:
                if self._is_event_stream:
                    self._hold(_STREAM_QUIET_MS)
                else:
                    self._pieces.append(data)
                self._progress(head, data)

        self._loop.post(self.task(deliver, is_last=False))

    def _is_unwanted(self) -> bool:
        return self._is_cancelled or bool(self.scope and self.scope.is_closed)


class _UnopenedSocket:
    """It stays in the connecting state."""

    def send(self, message: str | bytes) -> None: ...

    def close(self, code: int | None, reason: str) -> None: ...


class _SocketRelay(Wait):
    """Carries a WebSocket's events to the page's thread. The page waits while the socket is young and talking."""

    def __init__(self, loop: EventLoop, scope: GlobalScope, url: str, listener: SocketListener) -> None:
        super().__init__(scope, loop.clock.elapsed + _STREAM_MS, url)
        self._loop, self._listener, self._generation = loop, listener, loop.generation
        self._latest = self.holds_until + _STREAM_QUIET_MS
        loop.waits.add(self)

    def opened(self, protocol: str) -> None:
        self._relay(partial(self._listener.opened, protocol))

    def received(self, message: str | bytes) -> None:
        self._relay(partial(self._listener.received, message))

    def closed(self, code: int, reason: str, clean: bool) -> None:
        self._relay(partial(self._listener.closed, code, reason, clean))
        self._relay(lambda: self._loop.waits.discard(self))

    def _relay(self, steps: Steps) -> None:
        def run() -> None:
            self.holds_until = min(self._loop.clock.elapsed + _STREAM_QUIET_MS, self._latest)
            steps()

        self._loop.post(Task(self.scope, run, self._generation))
