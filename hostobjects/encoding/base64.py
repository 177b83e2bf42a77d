"""https://html.spec.whatwg.org/multipage/webappapis.html#atob"""

from __future__ import annotations

import binascii

from hostobjects.idl import DOMException, Partial
from hostobjects.infra import WHITESPACE

global_scope = Partial("Window", "WorkerGlobalScope")


def decode_base64(data: bytes) -> bytes | None:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    data = data.translate(None, WHITESPACE.encode())
    if len(data) % 4 == 0:
        data = data.removesuffix(b"=").removesuffix(b"=")
    try:
        return None if b"=" in data else binascii.a2b_base64(data + b"=" * (-len(data) % 4), strict_mode=True)
    except binascii.Error:
        return None


@global_scope.method
def atob(self: object, data: str) -> str:
    decoded = decode_base64(data.encode("ascii", "replace"))
    if decoded is None:
        raise DOMException("the string is not valid base64", "InvalidCharacterError")
    return decoded.decode("latin-1")


@global_scope.method
def btoa(self: object, data: str) -> str:
    try:
        return binascii.b2a_base64(data.encode("latin-1"), newline=False).decode()
    except UnicodeEncodeError:
        raise DOMException("the string has characters outside of Latin-1", "InvalidCharacterError") from None
