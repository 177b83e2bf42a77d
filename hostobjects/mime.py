"""MIME types. https://mimesniff.spec.whatwg.org/#understanding-mime-types"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hostobjects.network import Response

HTTP_WHITESPACE = " \t\r\n"
_TOKEN = r"[!#$%&'*+\-.^_`|~0-9A-Za-z]+"
is_token = re.compile(_TOKEN).fullmatch
_is_essence = re.compile(f"{_TOKEN}/{_TOKEN}").fullmatch
_is_quotable = re.compile(r"[\t -~\x80-\xff]*").fullmatch
_PARAMETER = re.compile(r';[ \t\r\n]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*+)[^;]*|([^;]*)))?', re.DOTALL)
_LIST_ITEM = re.compile(r'(?:^|,)((?:[^",]|"(?:[^"\\]|\\.?)*+"?)*+)', re.DOTALL)
_JAVASCRIPT = frozenset([
    "application/ecmascript", "application/javascript", "application/x-ecmascript", "application/x-javascript",
    "text/ecmascript", "text/javascript", "text/javascript1.0", "text/javascript1.1", "text/javascript1.2",
    "text/javascript1.3", "text/javascript1.4", "text/javascript1.5", "text/jscript", "text/livescript",
    "text/x-ecmascript", "text/x-javascript",
])  # fmt: skip


class MimeType(NamedTuple):
    essence: str
    parameters: Mapping[str, str]

    @property
    def charset(self) -> str | None:
        return self.parameters.get("charset")

    @property
    def is_html(self) -> bool:
        return self.essence == "text/html"

    @property
    def is_xml(self) -> bool:
        return self.essence in ("text/xml", "application/xml") or self.essence.endswith("+xml")

    @property
    def is_json(self) -> bool:
        return self.essence in ("application/json", "text/json") or self.essence.endswith("+json")

    @property
    def is_javascript(self) -> bool:
        return self.essence in _JAVASCRIPT

    def with_charset(self, charset: str) -> MimeType:
        return MimeType(self.essence, {**self.parameters, "charset": charset})

    def __str__(self) -> str:
        return self.essence + "".join(f";{name}={_quoted(value)}" for name, value in self.parameters.items())


def _quoted(value: str) -> str:
    return value if is_token(value) else '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def parse_parameters(text: str) -> dict[str, str]:
    """The `;name=value` pairs that end a header such as Content-Type."""
    parameters: dict[str, str] = {}
    for match in _PARAMETER.finditer(text):
        name, quoted, bare = match.groups()
        if quoted is not None:
            value = re.sub(r"(?s)\\(.)", r"\1", quoted)
        elif not (value := (bare or "").rstrip(HTTP_WHITESPACE)):
            continue
        if is_token(name) and _is_quotable(value):
            parameters.setdefault(name.lower(), value)
    return parameters


@lru_cache(maxsize=64)
def parse_mime(text: str) -> MimeType | None:
    """https://mimesniff.spec.whatwg.org/#parse-a-mime-type"""
    essence, semicolon, rest = text.strip(HTTP_WHITESPACE).partition(";")
    essence = essence.rstrip(HTTP_WHITESPACE)
    return MimeType(essence.lower(), parse_parameters(semicolon + rest)) if _is_essence(essence) else None


def split_header(value: str) -> list[str]:
    """https://fetch.spec.whatwg.org/#header-value-get-decode-and-split"""
    return [item.strip(" \t") for item in _LIST_ITEM.findall(value)] if "," in value else [value.strip(" \t")]


def extract_mime(content_type: str | None) -> MimeType | None:
    """https://fetch.spec.whatwg.org/#concept-header-extract-mime-type"""
    found = charset = None
    for value in split_header(content_type or ""):
        mime = parse_mime(value)
        if mime is None or mime.essence == "*/*":
            continue
        if found is None or mime.essence != found.essence:
            charset = mime.charset
        elif mime.charset is None and charset is not None:
            mime = mime.with_charset(charset)
        found = mime
    return found


def mime_of(response: Response) -> MimeType | None:
    return extract_mime(response.header("content-type"))
