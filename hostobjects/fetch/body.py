"""https://fetch.spec.whatwg.org/#body-mixin"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.encoding.charsets import decode_utf8
from hostobjects.fetch.content import Content, Download
from hostobjects.fetch.headers import Headers
from hostobjects.idl import PlatformObject, Promise, Thrown, attribute, method, named
from hostobjects.mime import MimeType, extract_mime
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.streams.readable import ReadableStream


class Body(PlatformObject):
    scope: GlobalScope
    headers: Headers
    content: Content | None = None

    @attribute
    def body(self) -> ReadableStream | None:
        return self.content.stream if self.content else None

    @attribute
    def body_used(self) -> bool:
        return self.content is not None and self.content.is_disturbed

    @method
    def array_buffer(self) -> Promise:
        return self._consume(bytes)

    @method
    def blob(self) -> Promise:
        from hostobjects.files.blob import Blob

        return self._consume(lambda data: Blob.typed(data, self._mime))

    @method
    @named("bytes")
    def byte_array(self) -> Promise:
        return self._consume(self.scope.realm.intrinsic("Uint8Array").construct)

    @method
    def form_data(self) -> Promise:
        from hostobjects.fetch.form_parsing import parse_form

        return self._consume(lambda data: parse_form(data, self._mime, int(self.scope.agent.now())))

    @method
    def json(self) -> Promise:
        return self._consume(lambda data: self.scope.realm.parse_json(decode_utf8(data)))

    @method
    def text(self) -> Promise:
        return self._consume(decode_utf8)

    @method
    def text_stream(self) -> ReadableStream:
        from hostobjects.encoding.text_streams import as_text

        self.require_usable()
        return as_text((self.content or Content(self.scope, Download(b""))).stream)

    def set_content(self, content: Content, content_type: str | None) -> None:
        self.content = content
        if content_type is not None and not self.headers.has("content-type"):
            self.headers.append("content-type", content_type)

    def require_usable(self) -> None:
        if self.content is not None and self.content.is_unusable:
            raise TypeError("the body is locked or has already been read")

    def cloned_content(self) -> Content | None:
        self.require_usable()
        return self.content and self.content.clone()

    @property
    def _mime(self) -> MimeType | None:
        return extract_mime(self.headers.get("content-type"))

    def _consume(self, convert: Callable[[bytes], object]) -> Promise:
        """https://fetch.spec.whatwg.org/#concept-body-consume-body"""
        self.require_usable()
        promise = self.scope.realm.promise()

        def done(data: bytes) -> None:
            try:
                promise.resolve(convert(data))
            except Thrown as thrown:
                promise.reject(thrown.value)
            except TypeError as error:
                promise.reject(error)

        if self.content is None:
            done(b"")
        else:
            self.content.read(done, promise.reject)
        return promise
