"""https://xhr.spec.whatwg.org/#interface-xmlhttprequest"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects import urls
from hostobjects.dom.document import Document
from hostobjects.encoding import charsets
from hostobjects.events.dispatch import fire
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.fetch import rules
from hostobjects.fetch.blob_urls import blob_entry
from hostobjects.fetch.content import extract_bytes
from hostobjects.fetch.xhr_response import ResponseBody
from hostobjects.files.progress import fire_progress
from hostobjects.idl import (
    UNDEFINED,
    ByteString,
    Current,
    DOMException,
    Readonly,
    UnsignedLong,
    USVString,
    attribute,
    constructor,
    interface,
    method,
    same_object,
)
from hostobjects.mime import MimeType, is_token, parse_mime
from hostobjects.network import NetworkAbort, NetworkError, NetworkTimeout, Request, Response
from hostobjects.url_api.components import with_component
from hostobjects.window.scope import GlobalScope
from hostobjects.window.window import Window

if TYPE_CHECKING:
    from hostobjects.host import Cancellable

UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE = range(5)
_NO_RESPONSE = Response("", 0)
_RESPONSE_TYPES = ("", "arraybuffer", "blob", "document", "json", "text")


@interface(exposed="all")
class XMLHttpRequestEventTarget(EventTarget):
    event_handlers = handlers("loadstart", "progress", "abort", "error", "load", "timeout", "loadend")


@interface(exposed="all")
class XMLHttpRequestUpload(XMLHttpRequestEventTarget):
    pass


@interface(exposed="all")
class XMLHttpRequest(XMLHttpRequestEventTarget):
    """Departure: the body arrives whole, so there is one `progress` event. No page's content depends on more."""

    UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE = range(5)
    state_handlers = handlers("readystatechange")
    ready_state: Readonly[int] = 0

    _request: Request
    _response = _NO_RESPONSE
    _body: ResponseBody | None = None
    _override: MimeType | None = None
    _transfer: Cancellable | None = None
    _timer: Cancellable | None = None
    _is_sync = _is_sent = _is_uploading = _with_credentials = False
    _response_type = ""
    _timeout = 0
    _sent_at = 0.0

    @constructor
    def __init__(self, scope: Current[GlobalScope]) -> None:
        self._scope = scope
        self._headers: dict[str, str] = {}

    @method
    def open(self, scope: Current[GlobalScope], verb: ByteString, url: USVString, *rest: object) -> None:
        """`rest` is async, username and password: an undefined `async`, unlike a missing one, means false."""
        is_sync = bool(rest) and not (rest[0] is True or scope.realm.convert(rest[0], bool))
        self._require_shown_document()
        if not is_token(verb):
            raise DOMException(f"{verb!r} is not an HTTP method", "SyntaxError")
        if rules.is_forbidden_method(verb):
            raise DOMException(f"scripts may not use the method {verb}", "SecurityError")
        target = self._scope.resolve_url(url)
        if target is None:
            raise DOMException(f"{url!r} is not a valid URL", "SyntaxError")
        for name, value in zip(("username", "password"), rest[1:], strict=False):
            if value is not None and value is not UNDEFINED:
                target = with_component(target, name, scope.realm.convert(value, USVString))
        if self._timeout or self._response_type:
            self._refuse_if_blocking(is_sync)
        self._stop()
        blob = blob_entry(self._scope.agent.blob_urls, target)
        self._request = Request(target, "data", rules.normalize_method(verb), mode="cors", blob=blob)
        self._is_sync, self._is_sent, self._headers = is_sync, False, {}
        self._response, self._body = _NO_RESPONSE, None
        if self.ready_state != OPENED:
            self._enter(OPENED)

    @method
    def set_request_header(self, name: ByteString, value: ByteString) -> None:
        self._require_unsent()
        header = rules.normalize_header(name, value)
        if header is None:
            raise DOMException(f"the name or the value of the header {name!r} is not valid", "SyntaxError")
        if not rules.is_forbidden_header(*header):
            name, value = header
            self._headers[name] = f"{self._headers[name]}, {value}" if name in self._headers else value

    @attribute
    def timeout(self) -> int:
        return self._timeout

    @timeout.setter
    def timeout(self, milliseconds: UnsignedLong) -> None:
        self._refuse_if_blocking(self._is_sync)
        self._timeout = milliseconds
        if self._transfer is not None:
            self._start_timer()

    @attribute
    def with_credentials(self) -> bool:
        return self._with_credentials

    @with_credentials.setter
    def with_credentials(self, value: bool) -> None:
        if self.ready_state != UNSENT:
            self._require_unsent()
        self._with_credentials = value

    @attribute
    @same_object
    def upload(self) -> XMLHttpRequestUpload:
        return XMLHttpRequestUpload()

    @method
    def send(self, body: object = None) -> None:
        self._require_unsent()
        self._require_shown_document()
        request, scope = self._request, self._scope
        if body is not None and request.method not in ("GET", "HEAD"):
            request.body = self._encode_body(body)
        request.headers = list(self._headers.items())
        request.credentials = "include" if self._with_credentials else "same-origin"
        self._is_sent = True
        self._is_uploading = request.body is not None and not self._is_sync and bool(self.upload.listeners)
        if self._is_sync:
            self._send_and_wait()
            return
        fire_progress(self, "loadstart")
        if self._is_uploading:
            fire_progress(self.upload, "loadstart", 0, len(request.body or b""))
        if self._is_current(request):
            self._sent_at = scope.agent.now()
            self._transfer = scope.agent.fetch(scope, request, self._arrived)
            self._start_timer()

    @method
    def abort(self) -> None:
        if self._is_sent:
            self._fail("abort")
        if self.ready_state == DONE:
            self.ready_state, self._response, self._body = UNSENT, _NO_RESPONSE, None

    @attribute
    def response_url(self) -> str:
        return urls.without_fragment(self._response.url)

    @attribute
    def status(self) -> int:
        return self._response.status

    @attribute
    def status_text(self) -> str:
        return self._response.reason

    @method
    def get_response_header(self, name: ByteString) -> str | None:
        return self._response.header(name.lower())

    @method
    def get_all_response_headers(self) -> str:
        names = sorted({name for name, _ in self._response.headers}, key=str.upper)
        return "".join([f"{name}: {self._response.header(name)}\r\n" for name in names])

    @method
    def override_mime_type(self, mime: str) -> None:
        self._require_no_body_yet()
        self._override = parse_mime(mime) or MimeType("application/octet-stream", {})

    @attribute
    def response_type(self) -> str:
        return self._response_type

    @response_type.setter
    def response_type(self, value: str) -> None:
        if value in _RESPONSE_TYPES and (value != "document" or isinstance(self._scope, Window)):
            self._require_no_body_yet()
            self._refuse_if_blocking(self._is_sync)
            self._response_type = value

    @attribute
    def response(self) -> object:
        if self._response_type in ("", "text"):
            return self.response_text
        return self._body.value if self._body and self.ready_state == DONE else None

    @attribute
    def response_text(self) -> str:
        self._require_response_type("text")
        return self._body.text if self._body else ""

    @attribute
    def response_xml(self) -> Document | None:
        self._require_response_type("document")
        return self._body.document if self._body and self.ready_state == DONE else None

    def _require_shown_document(self) -> None:
        if self._scope.is_closed:
            raise DOMException("the request's document is no longer shown", "InvalidStateError")

    def _require_unsent(self) -> None:
        if self.ready_state != OPENED or self._is_sent:
            raise DOMException("the request must be opened and not yet sent", "InvalidStateError")

    def _require_no_body_yet(self) -> None:
        if self.ready_state >= LOADING:
            raise DOMException("the response has already arrived", "InvalidStateError")

    def _require_response_type(self, wanted: str) -> None:
        if self._response_type not in ("", wanted):
            raise DOMException(f"responseType is {self._response_type!r}, not {wanted!r}", "InvalidStateError")

    def _refuse_if_blocking(self, is_sync: bool) -> None:
        if is_sync and isinstance(self._scope, Window):
            raise DOMException("a synchronous request can have no timeout or responseType", "InvalidAccessError")

    def _encode_body(self, body: object) -> bytes:
        data, content_type = _serialize(body) if isinstance(body, Document) else extract_bytes(self._scope, body)
        if "content-type" not in self._headers:
            if content_type is not None:
                self._headers["content-type"] = content_type
        elif content_type is not None and content_type.endswith(";charset=UTF-8"):
            # The body is text that was encoded here, so the script's charset must give way.
            mime = parse_mime(self._headers["content-type"])
            if mime is not None and (mime.charset or "utf-8").lower() != "utf-8":
                self._headers["content-type"] = str(mime.with_charset("UTF-8"))
        return data

    def _send_and_wait(self) -> None:
        self._request.timeout = self._timeout / 1000 or None
        try:
            self._response = self._scope.agent.fetch_now(self._scope, self._request)
        except NetworkError as error:
            self.ready_state, self._is_sent = DONE, False
            name = "TimeoutError" if isinstance(error, NetworkTimeout) and self._timeout else "NetworkError"
            raise DOMException(f"Failed to load {self._request.url!r}", name) from None
        self._body = ResponseBody(self._scope, self._response, self._response_type, self._override)
        self._finish(*_sizes(self._response))

    def _arrived(self, response: Response | NetworkError) -> None:
        if isinstance(response, NetworkError):
            self._fail("abort" if isinstance(response, NetworkAbort) else "error")
            return
        # Any listener may abort or reopen the request.
        request = self._request
        self._stop()
        if self._is_uploading:
            self._is_uploading, size = False, len(request.body or b"")
            for type in ("progress", "load", "loadend"):
                fire_progress(self.upload, type, size, size)
        if self._is_current(request):
            self._response = response
            self._enter(HEADERS_RECEIVED)
        if self._is_current(request):
            self._body = ResponseBody(self._scope, response, self._response_type, self._override)
            if response.body:
                self._enter(LOADING)
        size, total = _sizes(response)
        if size and self._is_current(request):
            fire_progress(self, "progress", size, total)
        if self._is_current(request):
            self._finish(size, total)

    def _finish(self, loaded: int, total: int) -> None:
        self._is_sent = False
        self._enter(DONE)
        fire_progress(self, "load", loaded, total)
        fire_progress(self, "loadend", loaded, total)

    def _fail(self, type: str) -> None:
        """https://xhr.spec.whatwg.org/#request-error-steps"""
        self._stop()
        self._is_sent, self._response, self._body = False, _NO_RESPONSE, None
        targets = [self.upload, self] if self._is_uploading else [self]
        self._is_uploading = False
        self._enter(DONE)
        for target in targets:
            fire_progress(target, type)
            fire_progress(target, "loadend")

    def _is_current(self, request: Request) -> bool:
        return self._is_sent and self._request is request

    def _enter(self, state: int) -> None:
        self.ready_state = state
        fire(self, "readystatechange")

    def _start_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if self._timeout:
            agent = self._scope.agent
            delay = max(0, self._sent_at + self._timeout - agent.now())
            self._timer = agent.set_timer(self._scope, delay, lambda: self._fail("timeout"))

    def _stop(self) -> None:
        for pending in self._transfer, self._timer:
            if pending is not None:
                pending.cancel()
        self._transfer = self._timer = None


def _sizes(response: Response) -> tuple[int, int]:
    """What a progress event calls `loaded` and `total`."""
    size = len(response.body)
    return size, size if response.header("content-length") == str(size) or response.url.startswith("data:") else 0


def _serialize(document: Document) -> tuple[bytes, str]:
    from hostobjects.parsing.html_serializer import serialize_children
    from hostobjects.parsing.xml_serializer import serialize_xml

    if document.is_html:
        return charsets.encode(serialize_children(document)), "text/html;charset=UTF-8"
    return charsets.encode(serialize_xml(document)), "application/xml;charset=UTF-8"
