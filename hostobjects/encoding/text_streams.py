"""TextEncoderStream and TextDecoderStream. https://encoding.spec.whatwg.org/#interface-textdecoderstream"""

from __future__ import annotations

from hostobjects.encoding import charsets
from hostobjects.encoding.text_coders import TextDecoderCommon, TextDecoderOptions
from hostobjects.idl import Current, Readonly, constructor, interface
from hostobjects.streams.piping import Pipe
from hostobjects.streams.readable import ReadableStream
from hostobjects.streams.transform import GenericTransformStream, Transformer, TransformStreamDefaultController
from hostobjects.streams.views import uint8_array
from hostobjects.window.scope import GlobalScope


@interface(exposed="all")
class TextDecoderStream(TextDecoderCommon, GenericTransformStream):
    @constructor
    def __init__(
        self, scope: Current[GlobalScope], label: str = "utf-8", options: TextDecoderOptions | None = None
    ) -> None:
        super().__init__(label, options)
        decoder = self.new_decoder()

        def emit(text: str, output: TransformStreamDefaultController) -> None:
            if text:
                output.enqueue(text)

        def transform(chunk: object, output: TransformStreamDefaultController) -> None:
            emit(decoder.decode(scope.realm.convert(chunk, bytes)), output)

        self.set_up(scope, Transformer(transform, lambda output: emit(decoder.decode(b"", final=True), output)))


def as_text(stream: ReadableStream) -> ReadableStream:
    decoder = TextDecoderStream(stream.scope)
    Pipe(stream, decoder.writable, {})
    return decoder.readable


@interface(exposed="all")
class TextEncoderStream(GenericTransformStream):
    encoding: Readonly[str] = "utf-8"

    @constructor
    def __init__(self, scope: Current[GlobalScope]) -> None:
        self._realm = scope.realm
        self._lead_surrogate = ""
        self.set_up(scope, Transformer(self._transform, lambda output: self._emit(self._lead_surrogate, output)))

    def _transform(self, chunk: object, output: TransformStreamDefaultController) -> None:
        text = self._lead_surrogate + self._realm.convert(chunk, str)
        self._lead_surrogate = text[-1] if "\ud800" <= text[-1:] <= "\udbff" else ""
        self._emit(text.removesuffix(self._lead_surrogate), output)

    def _emit(self, text: str, output: TransformStreamDefaultController) -> None:
        if text:
            output.enqueue(uint8_array(self._realm, charsets.encode(text)))
