"""What one origin may ask of, and read from, another. https://fetch.spec.whatwg.org/#http-cors-protocol"""

from __future__ import annotations

import re

from emubrowser.net.dates import parse_seconds
from emubrowser.net.failures import Blocked
from hostobjects.fetch.rules import is_safelisted_header
from hostobjects.mime import is_token
from hostobjects.network import HeaderList, Response

_SAFE_METHODS = ("GET", "HEAD", "POST")
_RANGE = re.compile(r"bytes=([0-9]+)-([0-9]*)")
_ALWAYS_EXPOSED = frozenset(
    {"cache-control", "content-language", "content-length", "content-type", "expires", "last-modified", "pragma"}
)
_NEVER_EXPOSED = ("set-cookie", "set-cookie2")
_LONGEST_GRANT = 7200


def unsafe_header_names(headers: HeaderList) -> list[str]:
    """https://fetch.spec.whatwg.org/#cors-unsafe-request-header-names"""
    too_long = sum(len(value) for name, value in headers if _is_safelisted(name, value)) > 1024
    return sorted({name for name, value in headers if too_long or not _is_safelisted(name, value)})


def needs_preflight(method: str, unsafe_names: list[str]) -> bool:
    return method not in _SAFE_METHODS or bool(unsafe_names)


def check_access(response: Response, origin: str, with_credentials: bool) -> None:
    """https://fetch.spec.whatwg.org/#concept-cors-check"""
    allowed = response.header("access-control-allow-origin")
    if allowed == "*" and not with_credentials:
        return
    if allowed is None:
        raise Blocked("CORS refusal: the response has no Access-Control-Allow-Origin header")
    if allowed != origin:
        raise Blocked(f"CORS refusal: Access-Control-Allow-Origin does not name {origin}")
    if with_credentials and response.header("access-control-allow-credentials") != "true":
        raise Blocked("CORS refusal: Access-Control-Allow-Credentials is not true")


def check_preflight(response: Response, method: str, unsafe_names: list[str], with_credentials: bool) -> int:
    """For how many seconds the permission holds. https://fetch.spec.whatwg.org/#cors-preflight-fetch-0"""
    if not response.ok:
        raise Blocked(f"CORS refusal: the preflight request got status {response.status}")
    methods = _tokens(response.header("access-control-allow-methods"))
    names = _tokens((response.header("access-control-allow-headers") or "").lower())
    if methods is None or names is None:
        raise Blocked("CORS refusal: the preflight response is malformed")
    if method not in _SAFE_METHODS and method not in methods and (with_credentials or "*" not in methods):
        raise Blocked(f"CORS refusal: the method {method} is not allowed")
    # Departure: as in Chromium, the wildcard covers Authorization too.
    if with_credentials or "*" not in names:
        for name in unsafe_names:
            if name not in names:
                raise Blocked(f"CORS refusal: the header {name} is not allowed")
    seconds = parse_seconds(response.header("access-control-max-age"))
    return 5 if seconds is None else min(seconds, _LONGEST_GRANT)


def filtered(response: Response, with_credentials: bool) -> Response:
    """What a script may see of `response`. https://fetch.spec.whatwg.org/#concept-filtered-response"""
    if response.kind in ("opaque", "opaqueredirect"):
        return Response(response.url if response.kind == "opaqueredirect" else "", status=0, kind=response.kind)
    headers = [header for header in response.headers if header[0] not in _NEVER_EXPOSED]
    if response.kind == "cors":
        exposed = _tokens((response.header("access-control-expose-headers") or "").lower()) or []
        if with_credentials or "*" not in exposed:
            headers = [header for header in headers if header[0] in _ALWAYS_EXPOSED or header[0] in exposed]
    return Response(
        response.url, response.status, response.reason, headers, response.body, response.kind, response.redirected
    )


def _is_safelisted(name: str, value: str) -> bool:
    if name != "range":
        return is_safelisted_header(name, value)
    match = _RANGE.fullmatch(value) if len(value) <= 128 else None
    return match is not None and (not match[2] or int(match[1]) <= int(match[2]))


def _tokens(value: str | None) -> list[str] | None:
    """None if the list is malformed."""
    tokens = [token for part in (value or "").split(",") if (token := part.strip(" \t"))]
    return tokens if all(is_token(token) for token in tokens) else None
