"""Decoding text that arrives in pieces, which may split a character."""

from __future__ import annotations

import codecs
import re

from hostobjects.encoding.charsets import decode_as

_UNICODE_CODECS = {"UTF-8": "utf-8", "UTF-16LE": "utf-16-le", "UTF-16BE": "utf-16-be"}
_DOUBLE_BYTE = rb"[\x81-\xfe].|[^\x81-\xfe]"
_GB18030 = rb"[^\x81-\xfe]|[\x81-\xfe](?:\D|\d[\x81-\xfe]\d|(?=\d[^\x81-\xfe])|(?=\d[\x81-\xfe]\D))"
# One character, or one error, of each multi-byte encoding. turbohtml's decoders keep no state between calls.
_CHARACTERS = {
    "Big5": _DOUBLE_BYTE,
    "EUC-KR": _DOUBLE_BYTE,
    "EUC-JP": rb"\x8f[\xa1-\xfe].|\x8f[^\xa1-\xfe]|[\x8e\xa1-\xfe].|[^\x8e\x8f\xa1-\xfe]",
    "Shift_JIS": rb"[\x81-\x9f\xe0-\xfc].|[^\x81-\x9f\xe0-\xfc]",
    "GBK": _GB18030,
    "gb18030": _GB18030,
}
_GB18030_REPLACEMENT_CHARACTER = b"\x84\x31\xa4\x37"
_ISO_2022_ESCAPE = re.compile(rb"\x1b(?:\([BJI]|\$[@B])")
_ISO_2022_CUT_ESCAPE = re.compile(rb"\x1b[($]?\Z")
_ISO_2022_PAIRS = re.compile(rb"(?:[!-~][^\x1b]|[!-~](?=\x1b)|[^!-~])*+")


class IncrementalDecoder:
    """With `fatal`, bytes that are not valid raise TypeError."""

    def __init__(self, encoding: str, *, fatal: bool = False, ignore_bom: bool = False) -> None:
        self._encoding, self._fatal = encoding, fatal
        codec = _UNICODE_CODECS.get(encoding)
        self._unicode = codecs.getincrementaldecoder(codec)("strict" if fatal else "replace") if codec else None
        self._expects_bom = codec is not None and not ignore_bom
        self._held = self._shift = b""

    def decode(self, data: bytes, *, final: bool = False) -> str:
        try:
            text = (
                self._decode_unicode(self._unicode, data, final) if self._unicode else self._decode_legacy(data, final)
            )
        except UnicodeError:
            if self._unicode:
                self._unicode.reset()
            raise TypeError(f"the data is not valid {self._encoding}") from None
        if self._expects_bom and text:
            self._expects_bom = False
            return text.removeprefix("\ufeff")
        return text

    def _decode_unicode(self, decoder: codecs.IncrementalDecoder, data: bytes, final: bool) -> str:
        text = decoder.decode(data, final)
        # Python waits for the end of an encoded surrogate, which is an error from its second byte on.
        if self._encoding == "UTF-8" and b"\xed\xa0" <= decoder.getstate()[0] <= b"\xed\xbf":
            return text + decoder.decode(b"", True)
        return text

    def _decode_legacy(self, data: bytes, final: bool) -> str:
        shift, data = self._shift, self._held + data
        end = len(data) if final else self._complete_length(data)
        data, self._held = data[:end], data[end:]
        text = decode_as(shift + data, self._encoding)[len(decode_as(shift, self._encoding)) :]
        if self._fatal and "\ufffd" in text and not self._spells_replacements(data):
            raise UnicodeError
        return text

    def _spells_replacements(self, data: bytes) -> bool:
        """Of the legacy encodings, gb18030 alone has valid bytes for U+FFFD."""
        if _CHARACTERS.get(self._encoding) != _GB18030:
            return False
        return "\ufffd" not in decode_as(data.replace(_GB18030_REPLACEMENT_CHARACTER, b"\x84\x31\xa4\x36"), "gb18030")

    def _complete_length(self, data: bytes) -> int:
        if self._encoding == "ISO-2022-JP":
            return self._complete_iso_2022_length(data)
        character = _CHARACTERS.get(self._encoding)
        whole = character and re.match(b"(?s)(?:%s)*+" % character, data)
        return whole.end() if whole else len(data)

    def _complete_iso_2022_length(self, data: bytes) -> int:
        """Also note the bytes that put a new decoder into the state that this one ends in."""
        cut = _ISO_2022_CUT_ESCAPE.search(data)
        start, end = 0, cut.start() if cut else len(data)
        for escape in _ISO_2022_ESCAPE.finditer(data):
            self._shift, start = escape[0], escape.end()
        if self._shift.startswith(b"\x1b$") and (pairs := _ISO_2022_PAIRS.match(data, start, end)):
            end = pairs.end()
        if end > start:
            # Text after the escape, because two escapes in a row are an error.
            self._shift = self._shift[:3] + b"!!"
        return end
