"""Encodings by their standard names ("UTF-8", "GBK", "windows-1252"). The decoders and the sniffer are turbohtml's."""

from __future__ import annotations

import re
from functools import lru_cache

import turbohtml

from hostobjects.infra import scalar_values

PRESCAN_BYTES = 1024
_SAMPLE_BYTES = 128 << 10
_NOT_ASCII = re.compile(rb"[\x1b\x80-\xff]")
_CHARACTER_BOUNDARY = re.compile(rb"[\n <]")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_MARKS = {b"\xef\xbb\xbf": "UTF-8", b"\xfe\xff": "UTF-16BE", b"\xff\xfe": "UTF-16LE"}
_XML_DECLARATION = re.compile(rb"""<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)["']""")


@lru_cache(maxsize=64)
def lookup(label: str | None) -> str | None:
    """https://encoding.spec.whatwg.org/#concept-encoding-get"""
    try:
        return turbohtml.parse(b"", encoding=label).encoding if label else None
    except (LookupError, ValueError):
        return None


def output_encoding(encoding: str) -> str:
    """https://encoding.spec.whatwg.org/#get-an-output-encoding"""
    return "UTF-8" if encoding in ("UTF-16LE", "UTF-16BE", "replacement") else encoding


def _byte_order_mark(data: bytes) -> tuple[str | None, int]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding, len(mark)
    return None, 0


def decode(data: bytes, encoding: str) -> str:
    """A byte order mark outranks `encoding`. https://encoding.spec.whatwg.org/#decode"""
    marked, length = _byte_order_mark(data)
    return decode_as(data[length:], marked or encoding)


def decode_as(data: bytes, encoding: str) -> str:
    """Decode without looking for a byte order mark."""
    if encoding == "UTF-8":
        return data.decode("utf-8", "replace")
    import turbohtml.detect  # noqa: F401 (registers the whatwg-* codecs)

    return data.decode(f"whatwg-{encoding}")


def decode_utf8(data: bytes) -> str:
    """https://encoding.spec.whatwg.org/#utf-8-decode"""
    return data.decode("utf-8-sig", "replace")


def encode(text: str, encoding: str = "UTF-8", unmappable: str = "&#{};") -> bytes:
    """A character that the encoding lacks is written as `unmappable`. https://encoding.spec.whatwg.org/#encode"""
    if encoding == "UTF-8" or output_encoding(encoding) == "UTF-8":
        return scalar_values(text).encode()
    from hostobjects.encoding.legacy_encoders import encode_legacy

    return encode_legacy(scalar_values(text), encoding, lambda data: decode_as(data, encoding), unmappable)


def sniff_html(data: bytes, label: str | None, fallback: str | None = None) -> str:
    """https://html.spec.whatwg.org/multipage/parsing.html#encoding-sniffing-algorithm

    `label` is the transport's. `fallback`, a parent frame's encoding, takes the place of a guess.
    Departure: an unlabelled page that is valid UTF-8 is read as such, where Chromium shows it garbled.
    """
    if known := _byte_order_mark(data)[0] or lookup(label):
        return known
    # Most pages declare themselves at the top, and are spared a parse of the whole.
    document = turbohtml.parse(data[:PRESCAN_BYTES], positions=False)
    if document.encoding_confidence != "certain":
        document = turbohtml.parse(_sample(data), detect_encoding=fallback is None, positions=False)
    if fallback is not None and document.encoding_confidence != "certain":
        return fallback
    return document.encoding or "windows-1252"


def _sample(data: bytes) -> bytes:
    """A parse takes up to 50 times its input, so a long page is judged by its start and its first text beyond ASCII."""
    if len(data) <= 2 * _SAMPLE_BYTES:
        return data
    found = _NOT_ASCII.search(data)
    start = found.start() if found else 0
    end = _CHARACTER_BOUNDARY.search(data, start + _SAMPLE_BYTES, start + 2 * _SAMPLE_BYTES)
    text = data[start : end.start() if end else start + 2 * _SAMPLE_BYTES]
    return data[: min(start, _SAMPLE_BYTES)] + (text if end else text.rstrip(_CONTINUATION_BYTES)[:-1])


def sniff_xml(data: bytes, label: str | None) -> str:
    """https://www.w3.org/TR/xml/#charencoding"""
    if known := _byte_order_mark(data)[0] or lookup(label):
        return known
    if data.startswith((b"<\0?\0", b"\0<\0?")):
        return "UTF-16LE" if data[0] else "UTF-16BE"
    declaration = _XML_DECLARATION.match(data, 0, PRESCAN_BYTES)
    declared = lookup(declaration[1].decode("latin-1")) if declaration else None
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return "UTF-8" if declared is None or declared.startswith("UTF-16") else declared
