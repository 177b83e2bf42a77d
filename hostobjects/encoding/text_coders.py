"""TextEncoder and TextDecoder. https://encoding.spec.whatwg.org/#api"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.encoding import charsets
from hostobjects.encoding.incremental import IncrementalDecoder
from hostobjects.idl import (
    Current,
    PlatformObject,
    RangeError,
    Readonly,
    ScriptObject,
    USVString,
    attribute,
    constructor,
    interface,
    method,
    named,
)
from hostobjects.infra import utf16_length
from hostobjects.streams.views import View, uint8_array
from hostobjects.window.scope import GlobalScope


class TextDecoderOptions(TypedDict, total=False):
    fatal: bool
    ignoreBOM: bool


class TextDecodeOptions(TypedDict, total=False):
    stream: bool


class TextDecoderCommon(PlatformObject):
    fatal: Readonly[bool]

    def __init__(self, label: str, options: TextDecoderOptions | None) -> None:
        encoding = charsets.lookup(label)
        if encoding is None or encoding == "replacement":
            raise RangeError(f"{label!r} is not the label of a supported encoding")
        options = options or {}
        self._encoding = encoding
        self.fatal, self._ignore_bom = options.get("fatal", False), options.get("ignoreBOM", False)

    @attribute
    def encoding(self) -> str:
        return self._encoding.lower()

    @attribute
    @named("ignoreBOM")
    def ignore_bom(self) -> bool:
        return self._ignore_bom

    def new_decoder(self) -> IncrementalDecoder:
        return IncrementalDecoder(self._encoding, fatal=self.fatal, ignore_bom=self._ignore_bom)


@interface(exposed="all")
class TextDecoder(TextDecoderCommon):
    _unfinished: IncrementalDecoder | None = None

    @constructor
    def __init__(self, label: str = "utf-8", options: TextDecoderOptions | None = None) -> None:
        super().__init__(label, options)

    @method
    def decode(self, input: bytes = b"", options: TextDecodeOptions | None = None) -> str:
        decoder = self._unfinished or self.new_decoder()
        self._unfinished = decoder if options and options.get("stream") else None
        return decoder.decode(input, final=self._unfinished is None)


@interface(exposed="all")
class TextEncoder(PlatformObject):
    encoding: Readonly[str] = "utf-8"

    @constructor
    def __init__(self) -> None:
        pass

    @method
    def encode(self, scope: Current[GlobalScope], input: USVString = "") -> object:
        return uint8_array(scope.realm, input.encode())

    @method
    def encode_into(self, scope: Current[GlobalScope], source: USVString, destination: ScriptObject) -> dict[str, int]:
        view = View.of(scope.realm, destination)
        if view.kind != "Uint8Array":
            raise TypeError("the destination is not a Uint8Array")
        fitting = source[: view.length].encode()[: view.length].decode(errors="ignore")
        if data := fitting.encode():
            scope.realm.write_bytes(destination, data)
        return {"read": utf16_length(fitting), "written": len(data)}
