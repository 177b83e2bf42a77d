"""https://websockets.spec.whatwg.org/#the-websocket-interface"""

from __future__ import annotations

from hostobjects import urls
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.handlers import handlers
from hostobjects.events.simple import CloseEvent, MessageEvent
from hostobjects.events.target import EventTarget
from hostobjects.files.blob import Blob
from hostobjects.idl import (
    UNDEFINED,
    ClampedUnsignedShort,
    Current,
    DOMException,
    Readonly,
    Undefined,
    USVString,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.mime import is_token
from hostobjects.streams.views import array_buffer
from hostobjects.window.scope import GlobalScope

_NORMAL_CLOSURE, _ABNORMAL_CLOSURE = 1000, 1006
_MAX_REASON_BYTES = 123


@interface(exposed="all")
class WebSocket(EventTarget):
    """It is also the SocketListener of its own connection."""

    CONNECTING, OPEN, CLOSING, CLOSED = range(4)
    event_handlers = handlers("open", "message", "error", "close")
    url: Readonly[str]
    ready_state: Readonly[int] = 0
    buffered_amount: Readonly[int] = 0
    extensions: Readonly[str] = ""
    protocol: Readonly[str] = ""
    _binary_type = "blob"
    _was_abandoned = False

    @constructor
    def __init__(
        self, scope: Current[GlobalScope], url: USVString, protocols: str | list[str] | Undefined = UNDEFINED
    ) -> None:
        target = urls.resolve(url, scope.base_url) or ""
        if target.startswith(("http:", "https:")):
            target = "ws" + target.removeprefix("http")
        if not target.startswith(("ws:", "wss:")) or "#" in target:
            raise DOMException(f"{url!r} is not a ws: or wss: URL without a fragment", "SyntaxError")
        offered = [protocols] if isinstance(protocols, str) else [] if protocols is UNDEFINED else protocols
        if not all(map(is_token, offered)) or len({each.lower() for each in offered}) < len(offered):
            raise DOMException("a protocol is not valid, or is given twice", "SyntaxError")
        self._scope, self.url = scope, target
        self._socket = scope.agent.open_socket(scope, target, offered, self)

    @attribute
    def binary_type(self) -> str:
        return self._binary_type

    @binary_type.setter
    def binary_type(self, value: str) -> None:
        if value in ("blob", "arraybuffer"):
            self._binary_type = value

    @method
    def send(self, data: bytes | Blob | USVString) -> None:
        if self.ready_state == self.CONNECTING:
            raise DOMException("the socket is still connecting", "InvalidStateError")
        message = data.data if isinstance(data, Blob) else data
        size = len(message.encode() if isinstance(message, str) else message)
        self.buffered_amount += size
        if self.ready_state == self.OPEN:
            self._socket.send(message)
            self._scope.agent.queue_task(self._scope, lambda: self._sent(size))

    @method
    def close(self, code: ClampedUnsignedShort | Undefined = UNDEFINED, reason: USVString = "") -> None:
        if code is not UNDEFINED and code != _NORMAL_CLOSURE and not 3000 <= code <= 4999:
            raise DOMException(f"the code {code} is neither 1000 nor between 3000 and 4999", "InvalidAccessError")
        if len(reason.encode()) > _MAX_REASON_BYTES:
            raise DOMException(f"the reason is longer than {_MAX_REASON_BYTES} bytes", "SyntaxError")
        if self.ready_state < self.CLOSING:
            self._was_abandoned = self.ready_state == self.CONNECTING
            self.ready_state = self.CLOSING
            self._socket.close((_NORMAL_CLOSURE if reason else None) if code is UNDEFINED else code, reason)

    def _sent(self, size: int) -> None:
        self.buffered_amount -= size

    def opened(self, protocol: str) -> None:
        if self.ready_state == self.CONNECTING:
            self.ready_state, self.protocol = self.OPEN, protocol
            fire(self, "open")

    def received(self, message: str | bytes) -> None:
        if self.ready_state != self.OPEN:
            return
        data: object = message
        if isinstance(message, bytes):
            data = Blob(message) if self._binary_type == "blob" else array_buffer(self._scope.realm, message)
        dispatch(self, MessageEvent("message", data=data, origin=urls.origin_of(self.url)))

    def closed(self, code: int, reason: str, clean: bool) -> None:
        if self._was_abandoned:
            code, reason, clean = _ABNORMAL_CLOSURE, "", False
        self.ready_state = self.CLOSED
        if not clean:
            fire(self, "error")
        dispatch(self, CloseEvent("close", was_clean=clean, code=code, reason=reason))
