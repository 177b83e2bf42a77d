"""https://compression.spec.whatwg.org/"""

from __future__ import annotations

import zlib
from typing import Literal

from hostobjects.files.blob import MAX_BYTES
from hostobjects.idl import Current, constructor, interface
from hostobjects.streams.transform import GenericTransformStream, Transformer, TransformStreamDefaultController
from hostobjects.streams.views import uint8_array
from hostobjects.window.scope import GlobalScope

CompressionFormat = Literal["deflate", "deflate-raw", "gzip"]
_WINDOW_BITS = {"deflate": 15, "deflate-raw": -15, "gzip": 31}
_CHUNK_BYTES = 2**16


@interface(exposed="all")
class CompressionStream(GenericTransformStream):
    @constructor
    def __init__(self, scope: Current[GlobalScope], format: CompressionFormat) -> None:
        deflater = zlib.compressobj(wbits=_WINDOW_BITS[format])

        def emit(data: bytes, output: TransformStreamDefaultController) -> None:
            if data:
                output.enqueue(uint8_array(scope.realm, data))

        def transform(chunk: object, output: TransformStreamDefaultController) -> None:
            emit(deflater.compress(scope.realm.convert(chunk, bytes)), output)

        self.set_up(scope, Transformer(transform, lambda output: emit(deflater.flush(), output)))


@interface(exposed="all")
class DecompressionStream(GenericTransformStream):
    @constructor
    def __init__(self, scope: Current[GlobalScope], format: CompressionFormat) -> None:
        self._realm = scope.realm
        self._inflater = zlib.decompressobj(_WINDOW_BITS[format])
        self._bytes_left = MAX_BYTES
        self.set_up(scope, Transformer(self._transform, self._flush))

    def _transform(self, chunk: object, output: TransformStreamDefaultController) -> None:
        data = memoryview(self._realm.convert(chunk, bytes))
        # zlib copies the input that it has not used at every call, so it is given a little at a time.
        for start in range(0, len(data), _CHUNK_BYTES):
            self._inflate(data[start : start + _CHUNK_BYTES], output)

    def _inflate(self, data: bytes | memoryview, output: TransformStreamDefaultController) -> None:
        try:
            while piece := self._inflater.decompress(data, _CHUNK_BYTES):
                self._bytes_left -= len(piece)
                if self._bytes_left < 0:
                    raise TypeError(f"the data is larger than {MAX_BYTES >> 20} MB once decompressed")
                output.enqueue(uint8_array(self._realm, piece))
                data = self._inflater.unconsumed_tail
        except zlib.error as error:
            raise TypeError(f"the compressed data is not valid: {error}") from None
        if self._inflater.unused_data:
            raise TypeError("there are bytes after the end of the compressed data")

    def _flush(self, _: object) -> None:
        if not self._inflater.eof:
            raise TypeError("the compressed data is cut short")
