"""Blob, File and FileList. Their bytes are always in memory."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from hostobjects.encoding import charsets
from hostobjects.idl import (
    UNDEFINED,
    ClampedLongLong,
    Current,
    LongLong,
    PlatformObject,
    Promise,
    RangeError,
    Readonly,
    Undefined,
    UnsignedLong,
    USVString,
    attribute,
    constructor,
    interface,
    method,
    named,
)
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.mime import MimeType
    from hostobjects.streams.readable import ReadableStream

MAX_BYTES = 256 * 2**20
"""The most that one blob, body or inflated chunk may hold. The engine's memory limit does not count them."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RangeError(f"a blob or body cannot hold more than {MAX_BYTES >> 20} MB")


class BlobPropertyBag(TypedDict, total=False):
    endings: Literal["transparent", "native"]
    type: str


class FilePropertyBag(BlobPropertyBag, total=False):
    last_modified: LongLong


@interface(exposed="all")
class Blob(PlatformObject):
    """https://w3c.github.io/FileAPI/#blob-section"""

    type: Readonly[str]

    def __init__(self, data: bytes = b"", type: str = "") -> None:
        self.data = data
        self.type = type.lower() if type.isascii() and type.isprintable() else ""

    @classmethod
    @constructor
    def construct(
        cls, parts: list[bytes | Blob | USVString] | Undefined = UNDEFINED, options: BlobPropertyBag | None = None
    ) -> Blob:
        options = options or {}
        return Blob(_join([] if parts is UNDEFINED else parts, options), options.get("type", ""))

    @staticmethod
    def typed(data: bytes, mime: MimeType | None) -> Blob:
        """A response's body. Unlike a type that a script gives, the parameters keep their case."""
        blob = Blob(data)
        blob.type = "" if mime is None else str(mime)
        return blob

    @attribute
    def size(self) -> int:
        return len(self.data)

    @method
    def slice(
        self, start: ClampedLongLong = 0, end: ClampedLongLong | Undefined = UNDEFINED, content_type: str = ""
    ) -> Blob:
        return Blob(self.data[start : None if end is UNDEFINED else end], content_type)

    @method
    def stream(self, scope: Current[GlobalScope]) -> ReadableStream:
        from hostobjects.streams.readable import ReadableStream

        return ReadableStream.holding(scope, self.data)

    @method
    def text_stream(self, scope: Current[GlobalScope]) -> ReadableStream:
        from hostobjects.encoding.text_streams import as_text

        return as_text(self.stream(scope))

    @method
    def text(self, scope: Current[GlobalScope]) -> Promise:
        return scope.resolved_in_a_task(charsets.decode_utf8(self.data))

    @method
    def array_buffer(self, scope: Current[GlobalScope]) -> Promise:
        return scope.resolved_in_a_task(self.data)

    @method
    @named("bytes")
    def byte_array(self, scope: Current[GlobalScope]) -> Promise:
        return scope.resolved_in_a_task(scope.realm.intrinsic("Uint8Array").construct(self.data))

    def cloned(self, scope: GlobalScope) -> Blob:
        return Blob(self.data, self.type)


def _join(parts: Sequence[bytes | Blob | str], options: BlobPropertyBag) -> bytes:
    """https://w3c.github.io/FileAPI/#process-blob-parts"""
    pieces = []
    for part in parts:
        if isinstance(part, str):
            part = charsets.encode(re.sub("\r\n?", "\n", part) if options.get("endings") == "native" else part)
        pieces.append(part.data if isinstance(part, Blob) else part)
    check_size(sum(map(len, pieces)))
    return b"".join(pieces)


@interface(exposed="all")
class File(Blob):
    """https://w3c.github.io/FileAPI/#file-section"""

    name: Readonly[str]
    last_modified: Readonly[int]
    webkit_relative_path: Readonly[str] = ""

    def __init__(self, data: bytes, name: str, type: str = "", last_modified: int = 0) -> None:
        super().__init__(data, type)
        self.name, self.last_modified = name, last_modified

    @classmethod
    @constructor
    def construct_file(
        cls,
        scope: Current[GlobalScope],
        parts: list[bytes | Blob | USVString],
        name: USVString,
        options: FilePropertyBag | None = None,
    ) -> File:
        options = options or {}
        modified = options.get("last_modified", int(scope.agent.now()))
        return File(_join(parts, options), name, options.get("type", ""), modified)

    def cloned(self, scope: GlobalScope) -> File:
        return File(self.data, self.name, self.type, self.last_modified)


@interface(exposed="all")
class FileList(PlatformObject):
    """https://w3c.github.io/FileAPI/#filelist-section"""

    def __init__(self, files: Sequence[File] = ()) -> None:
        self.files = list(files)

    @attribute
    def length(self) -> int:
        return len(self.files)

    @method
    def item(self, index: UnsignedLong) -> File | None:
        return self.files[index] if index < len(self.files) else None

    def indexed_length(self) -> int:
        return len(self.files)

    def indexed_item(self, index: int) -> File:
        return self.files[index]

    def cloned(self, scope: GlobalScope) -> FileList:
        return FileList([file.cloned(scope) for file in self.files])
