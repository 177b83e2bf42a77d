"""A form's entries as a request body. https://html.spec.whatwg.org/multipage/form-control-infrastructure.html"""

from __future__ import annotations

import hashlib
import re
from typing import TYPE_CHECKING

from hostobjects.encoding import charsets
from hostobjects.url_api import urlencoded

if TYPE_CHECKING:
    from hostobjects.forms.control import Entries

_NEWLINE = re.compile("\r\n|\r|\n")


def _with_crlf(text: str) -> str:
    return _NEWLINE.sub("\r\n", text)


def _pairs(entries: Entries) -> list[tuple[str, str]]:
    return [(_with_crlf(name), _with_crlf(value if isinstance(value, str) else value.name)) for name, value in entries]


def encode_urlencoded(entries: Entries, encoding: str) -> str:
    return urlencoded.serialize(_pairs(entries), encoding)


def encode_plain(entries: Entries, encoding: str) -> bytes:
    return charsets.encode("".join(f"{name}={value}\r\n" for name, value in _pairs(entries)), encoding)


def encode_multipart(entries: Entries, encoding: str = "UTF-8") -> tuple[bytes, str]:
    """The body and its content type."""

    def quoted(text: str) -> bytes:
        escaped = charsets.encode(text, encoding).replace(b"\n", b"%0A").replace(b"\r", b"%0D").replace(b'"', b"%22")
        return b'"%s"' % escaped

    parts = []
    for name, value in entries:
        head = b"Content-Disposition: form-data; name=" + quoted(_with_crlf(name))
        if isinstance(value, str):
            content = charsets.encode(_with_crlf(value), encoding)
        else:
            content_type = value.type or "application/octet-stream"
            head += b"; filename=%s\r\nContent-Type: %s" % (quoted(value.name), content_type.encode())
            content = value.data
        parts.append(b"\r\n%s\r\n\r\n%s\r\n" % (head, content))
    # Content cannot hold its own hash, and the same form gives the same request each time.
    boundary = "----FormBoundary" + hashlib.sha256(b"".join(parts)).hexdigest()[:24]
    return (b"--" + boundary.encode()).join([b"", *parts, b"--\r\n"]), f"multipart/form-data; boundary={boundary}"
