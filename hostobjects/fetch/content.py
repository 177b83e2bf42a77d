"""What is in a body. Bytes become a ReadableStream only if a script asks for one, which few pages do."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.encoding import charsets
from hostobjects.idl import UNDEFINED, PlatformObject, USVString

if TYPE_CHECKING:
    from hostobjects.streams.readable import ReadableStream
    from hostobjects.window.scope import GlobalScope


class Download:
    """Bytes that may still be arriving. A body and its clones share them."""

    def __init__(self, data: bytes | None = None, stop: Callable[[], object] = lambda: None) -> None:
        self.chunks = [data] if data else []
        self.is_complete = data is not None
        self.has_failed = False
        self.failure: object = UNDEFINED
        self.watchers: list[Callable[[], object]] = []
        self.readers = 0
        self._stop = stop

    def add(self, chunk: bytes, *, last: bool = False) -> None:
        if chunk:
            self.chunks.append(chunk)
        self.is_complete = last
        self._notify()

    def fail(self, reason: object) -> None:
        if not self.has_failed:
            self.has_failed, self.failure = True, reason
            self._notify()

    def leave(self, _: object = None) -> None:
        self.readers -= 1
        if not self.readers:
            self._stop()

    def _notify(self) -> None:
        for watcher in list(self.watchers):
            watcher()


class Content:
    """https://fetch.spec.whatwg.org/#concept-body"""

    def __init__(self, scope: GlobalScope, source: Download | ReadableStream) -> None:
        self._scope, self._source = scope, source
        self._is_taken = False
        self.is_from_stream = not isinstance(source, Download)
        if isinstance(source, Download):
            source.readers += 1

    @property
    def is_disturbed(self) -> bool:
        return self._is_taken if isinstance(self._source, Download) else self._source.disturbed

    @property
    def is_unusable(self) -> bool:
        return self.is_disturbed or (not isinstance(self._source, Download) and self._source.locked)

    @property
    def whole(self) -> bytes | None:
        """The bytes, if they can be had without waiting."""
        source = self._source
        return b"".join(source.chunks) if isinstance(source, Download) and source.is_complete else None

    @property
    def stream(self) -> ReadableStream:
        if isinstance(self._source, Download):
            from hostobjects.fetch.body_streams import spent_stream, stream_of

            self._source = spent_stream(self._scope) if self._is_taken else stream_of(self._scope, self._source)
        return self._source

    def read(self, done: Callable[[bytes], object], failed: Callable[[object], object]) -> None:
        """https://fetch.spec.whatwg.org/#body-fully-read"""
        source, scope = self._source, self._scope
        if not isinstance(source, Download):
            from hostobjects.fetch.body_streams import read_all

            read_all(source, done, failed)
            return

        def check() -> None:
            if source.has_failed or source.is_complete:
                source.watchers.remove(check)
                scope.agent.queue_task(scope, finish)

        def finish() -> None:
            failed(source.failure) if source.has_failed else done(b"".join(source.chunks))

        self._is_taken = True
        if source.has_failed:
            finish()
        else:
            source.watchers.append(check)
            check()

    def clone(self) -> Content:
        source = self._source
        if not isinstance(source, Download):
            from hostobjects.streams.tee import Tee

            self._source, source = Tee(source, clone_chunks=True).branches
        return self._sibling(source)

    def take(self) -> Content:
        """Move the bytes to a new body, and leave this one used."""
        source = self._source
        self._is_taken = True
        if not isinstance(source, Download):
            from hostobjects.fetch.body_streams import proxy

            source = proxy(source)
        return self._sibling(source)

    def cancel(self, reason: object) -> None:
        self._is_taken = True
        if not isinstance(self._source, Download):
            self._source.abandon(reason)

    def _sibling(self, source: Download | ReadableStream) -> Content:
        sibling = Content(self._scope, source)
        sibling.is_from_stream = self.is_from_stream
        return sibling


def extract_bytes(scope: GlobalScope, value: object) -> tuple[bytes, str | None]:
    """The bytes and the Content-Type of any body but a stream. https://fetch.spec.whatwg.org/#concept-bodyinit-extract

    The value comes unconverted, because naming the union's interfaces would load them on every page that fetches.
    """
    if isinstance(value, PlatformObject):
        from hostobjects.files.blob import Blob
        from hostobjects.forms.encoding import encode_multipart
        from hostobjects.forms.form_data import FormData
        from hostobjects.url_api.search_params import URLSearchParams

        if isinstance(value, Blob):
            return value.data, value.type or None
        if isinstance(value, FormData):
            return encode_multipart(value.entries, "UTF-8")
        if isinstance(value, URLSearchParams):
            return value.to_string().encode(), "application/x-www-form-urlencoded;charset=UTF-8"
    data = value if isinstance(value, str) else scope.realm.convert(value, bytes | USVString)
    return (charsets.encode(data), "text/plain;charset=UTF-8") if isinstance(data, str) else (data, None)


def extract_content(scope: GlobalScope, value: object) -> tuple[Content, str | None]:
    if isinstance(value, PlatformObject):
        from hostobjects.streams.readable import ReadableStream

        if isinstance(value, ReadableStream):
            if value.disturbed or value.locked:
                raise TypeError("the body's stream is locked or has been read")
            return Content(scope, value), None
    data, content_type = extract_bytes(scope, value)
    return Content(scope, Download(data)), content_type
