"""https://html.spec.whatwg.org/multipage/server-sent-events.html#the-eventsource-interface"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects import urls
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.handlers import handlers
from hostobjects.events.simple import MessageEvent
from hostobjects.events.target import EventTarget
from hostobjects.fetch.event_stream import EventStreamParser
from hostobjects.idl import Current, DOMException, Readonly, USVString, constructor, interface, method
from hostobjects.mime import mime_of
from hostobjects.network import NetworkError, Request, Response
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.host import Cancellable

# Page time costs no real time, so a server's "retry: 0" would otherwise be a busy loop of requests.
_MIN_RETRY_MS = 100


class EventSourceInit(TypedDict, total=False):
    with_credentials: bool


@interface(exposed="all")
class EventSource(EventTarget):
    CONNECTING, OPEN, CLOSED = range(3)
    event_handlers = handlers("open", "message", "error")
    url: Readonly[str]
    with_credentials: Readonly[bool]
    ready_state: Readonly[int] = 0
    _pending: Cancellable

    @constructor
    def __init__(self, scope: Current[GlobalScope], url: USVString, init: EventSourceInit | None = None) -> None:
        resolved = scope.resolve_url(url)
        if resolved is None:
            raise DOMException(f"{url!r} is not a valid URL", "SyntaxError")
        self._scope, self.url = scope, resolved
        self.with_credentials = (init or {}).get("with_credentials", False)
        self._parser = EventStreamParser()
        self._connect()

    @method
    def close(self) -> None:
        self.ready_state = self.CLOSED
        self._pending.cancel()

    def _connect(self) -> None:
        last_id = self._parser.last_event_id
        self._parser = EventStreamParser(last_id, self._parser.retry_ms)
        request = Request(self.url, "data", headers=[("accept", "text/event-stream")], mode="cors", use_cache=False)
        request.credentials = "include" if self.with_credentials else "same-origin"
        if last_id:
            request.headers.append(("last-event-id", last_id.encode().decode("latin-1")))
        self._pending = self._scope.agent.fetch(self._scope, request, self._ended, self._received)

    def _received(self, head: Response, chunk: bytes) -> None:
        if self.ready_state == self.CONNECTING:
            mime = mime_of(head)
            if head.status != 200 or mime is None or mime.essence != "text/event-stream":
                self.close()
                fire(self, "error")
                return
            self.ready_state = self.OPEN
            fire(self, "open")
        origin = urls.origin_of(head.url)
        for type, data in self._parser.feed(chunk):
            if self.ready_state == self.CLOSED:
                return
            dispatch(self, MessageEvent(type, data=data, origin=origin, last_event_id=self._parser.last_event_id))

    def _ended(self, result: Response | NetworkError) -> None:
        if isinstance(result, Response) and self.ready_state == self.CONNECTING:
            self._received(result, result.body)
        if self.ready_state != self.CLOSED:
            self.ready_state = self.CONNECTING
            delay = max(self._parser.retry_ms, _MIN_RETRY_MS)
            self._pending = self._scope.agent.set_timer(self._scope, delay, self._connect)
            fire(self, "error")
