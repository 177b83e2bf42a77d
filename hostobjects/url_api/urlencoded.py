"""https://url.spec.whatwg.org/#application/x-www-form-urlencoded"""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import quote_plus, unquote_to_bytes

from hostobjects.encoding import charsets


def serialize(pairs: Iterable[tuple[str, str]], encoding: str = "UTF-8") -> str:
    return "&".join([f"{_escape(name, encoding)}={_escape(value, encoding)}" for name, value in pairs])


def _escape(text: str, encoding: str) -> str:
    if text.isascii() and text.isalnum():
        return text
    return quote_plus(charsets.encode(text, encoding), safe="*").replace("~", "%7E")


def parse(text: str | bytes) -> list[tuple[str, str]]:
    data = charsets.encode(text) if isinstance(text, str) else text
    fields = [field.partition(b"=") for field in data.replace(b"+", b" ").split(b"&") if field]
    return [(_unescape(name), _unescape(value)) for name, _, value in fields]


def _unescape(data: bytes) -> str:
    return unquote_to_bytes(data).decode("utf-8", "replace")
