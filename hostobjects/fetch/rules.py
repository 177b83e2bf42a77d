"""The methods and headers that a script may choose. https://fetch.spec.whatwg.org/#http"""

from __future__ import annotations

import re

from hostobjects.mime import HTTP_WHITESPACE, is_token, parse_mime, split_header

_FORBIDDEN_METHODS = ("CONNECT", "TRACE", "TRACK")
_NORMALIZED_METHODS = ("DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT")
_FORBIDDEN_HEADERS = frozenset([
    "accept-charset", "accept-encoding", "access-control-request-headers", "access-control-request-method",
    "connection", "content-length", "cookie", "cookie2", "date", "dnt", "expect", "host", "keep-alive", "origin",
    "referer", "set-cookie", "te", "trailer", "transfer-encoding", "upgrade", "via",
])  # fmt: skip
_METHOD_OVERRIDES = ("x-http-method", "x-http-method-override", "x-method-override")
_SIMPLE_CONTENT_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
_has_unsafe_byte = re.compile(r'[\x00-\x08\x0a-\x1f"():<>?@[\\\]{}\x7f]').search
_is_language_list = re.compile(r"[0-9A-Za-z *,\-.;=]*").fullmatch


def is_forbidden_method(method: str) -> bool:
    return method.upper() in _FORBIDDEN_METHODS


def normalize_method(method: str) -> str:
    return upper if (upper := method.upper()) in _NORMALIZED_METHODS else method


def normalize_header(name: str, value: str) -> tuple[str, str] | None:
    """None if the name or the value is not valid."""
    value = value.strip(HTTP_WHITESPACE)
    if not is_token(name) or "\0" in value or "\r" in value or "\n" in value:
        return None
    return name.lower(), value


def is_forbidden_header(name: str, value: str) -> bool:
    """https://fetch.spec.whatwg.org/#forbidden-request-header"""
    if name in _METHOD_OVERRIDES:
        return any(map(is_forbidden_method, split_header(value)))
    return name in _FORBIDDEN_HEADERS or name.startswith(("proxy-", "sec-"))


def is_safelisted_header(name: str, value: str) -> bool:
    """https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header"""
    if len(value) > 128 or _has_unsafe_byte(value):
        return False
    if name == "content-type":
        return (mime := parse_mime(value)) is not None and mime.essence in _SIMPLE_CONTENT_TYPES
    return name == "accept" or (name in ("accept-language", "content-language") and bool(_is_language_list(value)))
