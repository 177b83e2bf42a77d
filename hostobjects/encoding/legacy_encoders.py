"""Encoders for forms and URL queries. Python's codecs differ from the web's, so these invert the web's decoders."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from itertools import chain

Decoder = Callable[[bytes], str]

_LEAD_BYTES: dict[str, Iterable[int]] = {
    "GBK": range(0x81, 0xFF),
    "gb18030": range(0x81, 0xFF),
    "EUC-KR": range(0x81, 0xFF),
    "Big5": range(0xA1, 0xFF),  # The Hong Kong extensions below it are only decoded.
    "EUC-JP": [0x8E, *range(0xA1, 0xFF)],
    "Shift_JIS": [*range(0x81, 0xA0), *range(0xE0, 0xED), *range(0xFA, 0xFD)],  # The gap is duplicates and private use.
}
_BIG5_LAST_POINTER = "\u2550\u255e\u2561\u256a\u5341\u5345"
# Private-use code points whose bytes were given to standard characters by GB18030-2022, and still encode as before.
_GB_MOVED = dict(
    zip(
        "\ue78d\ue78e\ue78f\ue790\ue791\ue792\ue793\ue794\ue795\ue796\ue81e\ue826\ue82b\ue82c\ue832\ue843\ue854\ue864",
        "\ufe10\ufe12\ufe11\ufe13\ufe14\ufe15\ufe16\ufe17\ufe18\ufe19\u9fb4\u9fb5\u9fb6\u9fb7\u9fb8\u9fb9\u9fba\u9fbb",
        strict=True,
    )
)
_ASCII, _ROMAN, _JIS0208 = b"\x1b(B", b"\x1b(J", b"\x1b$B"
_tables: dict[str, dict[str, bytes]] = {}


def _invert(encoding: str, decode: Decoder) -> dict[str, bytes]:
    pairs = (bytes((lead, trail)) for lead in _LEAD_BYTES.get(encoding, ()) for trail in range(0x40, 0xFF))
    sequences = list(chain((bytes((byte,)) for byte in range(0x80, 0x100)), pairs))
    table = {chr(byte): bytes((byte,)) for byte in range(0x80)}
    for sequence, text in zip(sequences, decode(b"\n".join(sequences)).split("\n"), strict=True):
        if len(text) == 1 and (text not in table or (encoding == "Big5" and text in _BIG5_LAST_POINTER)):
            table[text] = sequence
    table.pop("\ufffd", None)
    if encoding in ("Shift_JIS", "EUC-JP"):
        table |= {"\xa5": b"\\", "\u203e": b"~", "\u2212": table["\uff0d"]}
    elif encoding in ("GBK", "gb18030"):
        table |= {private: table[standard] for private, standard in _GB_MOVED.items()}
    if encoding == "gb18030":
        table |= {"\u20ac": b"\xa2\xe3", "\ue7c7": b"\x81\x35\xf4\x37"}
    return table


def _table(encoding: str, decode: Decoder) -> dict[str, bytes]:
    if encoding not in _tables:
        _tables[encoding] = _invert(encoding, decode)
    return _tables[encoding]


def encode_legacy(text: str, encoding: str, decode: Decoder, unmappable: str) -> bytes:
    """https://encoding.spec.whatwg.org/#legacy-single-byte-encodings and the sections after it."""
    if encoding == "ISO-2022-JP":
        return _encode_iso_2022_jp(text, decode, unmappable)
    if text.isascii():
        return text.encode()

    def missing(character: str) -> bytes:
        if encoding == "gb18030" and character != "\ue5e5":
            return character.encode("gb18030")
        return unmappable.format(ord(character)).encode()

    table = _table(encoding, decode)
    return b"".join([table.get(character) or missing(character) for character in text])


def _jis0208_table(decode: Decoder) -> dict[str, bytes]:
    if "JIS X 0208" not in _tables:
        pairs = [bytes((lead, trail)) for lead in range(0x7E, 0x20, -1) for trail in range(0x7E, 0x20, -1)]
        table = dict(zip(decode(_JIS0208 + b"".join(pairs)), pairs, strict=True))
        del table["\ufffd"]
        for half_width in map(chr, range(0xFF61, 0xFF9E)):
            table[half_width] = table[unicodedata.normalize("NFKC", half_width)]
        table |= {"\uff9e": table["\u309b"], "\uff9f": table["\u309c"], "\u2212": table["\uff0d"]}
        _tables["JIS X 0208"] = table
    return _tables["JIS X 0208"]


def _encode_iso_2022_jp(text: str, decode: Decoder, unmappable: str) -> bytes:
    """https://encoding.spec.whatwg.org/#iso-2022-jp-encoder"""
    table, state, output = _jis0208_table(decode), _ASCII, bytearray()
    for character in text:
        if character in "\x0e\x0f\x1b":
            character = "\ufffd"
        if character in "\xa5\u203e":
            needed, data = _ROMAN, b"\\" if character == "\xa5" else b"~"
        elif character in table:
            needed, data = _JIS0208, table[character]
        else:
            needed = _ROMAN if state == _ROMAN and character not in "\\~" else _ASCII
            data = (character if character.isascii() else unmappable.format(ord(character))).encode()
        if needed != state:
            output += (state := needed)
        output += data
    return bytes(output if state == _ASCII else output + _ASCII)
