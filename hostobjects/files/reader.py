"""https://w3c.github.io/FileAPI/#APIASynch"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable

from hostobjects.encoding import charsets
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.files.blob import Blob
from hostobjects.files.progress import fire_progress
from hostobjects.idl import Current, DOMException, PlatformObject, Readonly, constructor, interface, method
from hostobjects.mime import parse_mime
from hostobjects.streams.views import array_buffer
from hostobjects.window.scope import GlobalScope


def _text(blob: Blob, label: str) -> str:
    mime = parse_mime(blob.type)
    return charsets.decode(
        blob.data, charsets.lookup(label) or charsets.lookup(mime.charset if mime else None) or "UTF-8"
    )


def _data_url(blob: Blob) -> str:
    return f"data:{blob.type or 'application/octet-stream'};base64,{b64encode(blob.data).decode()}"


@interface(exposed="all")
class FileReader(EventTarget):
    EMPTY, LOADING, DONE = range(3)
    event_handlers = handlers("loadstart", "progress", "load", "abort", "error", "loadend")
    ready_state: Readonly[int] = 0
    result: Readonly[object] = None
    error: Readonly[DOMException | None] = None
    _reads_begun = 0

    @constructor
    def __init__(self, scope: Current[GlobalScope]) -> None:
        self._scope = scope

    @method
    def read_as_array_buffer(self, blob: Blob) -> None:
        self._read(blob, lambda: array_buffer(self._scope.realm, blob.data))

    @method
    def read_as_binary_string(self, blob: Blob) -> None:
        self._read(blob, lambda: blob.data.decode("latin-1"))

    @method
    def read_as_text(self, blob: Blob, encoding: str = "") -> None:
        self._read(blob, lambda: _text(blob, encoding))

    @method
    def read_as_data_url(self, blob: Blob) -> None:
        self._read(blob, lambda: _data_url(blob))

    @method
    def abort(self) -> None:
        self.result = None
        if self.ready_state == self.LOADING:
            self.error = DOMException("the read was aborted", "AbortError")
            self._end("abort", 0)

    def _read(self, blob: Blob, package: Callable[[], object]) -> None:
        """https://w3c.github.io/FileAPI/#readOperation"""
        if self.ready_state == self.LOADING:
            raise DOMException("the reader is already reading", "InvalidStateError")
        self.ready_state, self.result, self.error = self.LOADING, None, None
        self._reads_begun = this_read = self._reads_begun + 1
        size = len(blob.data)

        def queue(steps: Callable[[], None]) -> None:
            def unless_aborted() -> None:
                if self._reads_begun == this_read and self.ready_state == self.LOADING:
                    steps()

            self._scope.agent.queue_task(self._scope, unless_aborted)

        def load() -> None:
            self.result = package()
            self._end("load", size)

        queue(lambda: fire_progress(self, "loadstart", 0, size))
        if size:
            queue(lambda: fire_progress(self, "progress", size, size))
        queue(load)

    def _end(self, type: str, size: int) -> None:
        self.ready_state = self.DONE
        fire_progress(self, type, size, size)
        if self.ready_state != self.LOADING:
            fire_progress(self, "loadend", size, size)


@interface(exposed="worker")
class FileReaderSync(PlatformObject):
    @constructor
    def __init__(self) -> None:
        pass

    @method
    def read_as_array_buffer(self, blob: Blob) -> bytes:
        return blob.data

    @method
    def read_as_binary_string(self, blob: Blob) -> str:
        return blob.data.decode("latin-1")

    @method
    def read_as_text(self, blob: Blob, encoding: str = "") -> str:
        return _text(blob, encoding)

    @method
    def read_as_data_url(self, blob: Blob) -> str:
        return _data_url(blob)
