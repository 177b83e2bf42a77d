"""What kind of document a response is, and its text."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from hostobjects.encoding import charsets
from hostobjects.mime import mime_of, parse_mime
from hostobjects.network import Response

_MARKUP_START = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_NO_TYPE = ("unknown/unknown", "application/unknown", "*/*")


class Content(NamedTuple):
    kind: Literal["html", "xml", "text"]
    content_type: str
    encoding: str
    text: str


def is_media(response: Response) -> bool:
    mime = mime_of(response)
    return mime is not None and mime.essence.startswith(("image/", "audio/", "video/")) and not mime.is_xml


def _media_content(url: str, content_type: str) -> Content:
    """https://html.spec.whatwg.org/multipage/document-lifecycle.html#read-media"""
    from html import escape

    source = f'src="{escape(url)}"'
    element = f"<img {source}>" if content_type.startswith("image/") else f"<video controls {source}></video>"
    return Content("html", content_type, "UTF-8", f"<!doctype html>{element}")


def read_content(response: Response, parent_encoding: str | None = None) -> Content:
    mime, body = mime_of(response), response.body
    if mime and is_media(response):
        return _media_content(response.url, mime.essence)
    if mime is None and body.startswith(b"<?xml") and not response.url.startswith("file:"):
        mime = parse_mime("text/xml")
    label = mime.charset if mime else None
    content_type = mime.essence if mime and mime.essence not in _NO_TYPE else ""
    content_type = content_type or ("text/html" if _MARKUP_START.match(body) or not body else "text/plain")
    kind: Literal["html", "xml", "text"]
    if mime and mime.is_xml:
        kind, encoding = "xml", charsets.sniff_xml(body, label)
    elif content_type == "text/html":
        kind, encoding = "html", charsets.sniff_html(body, label, parent_encoding)
    else:
        kind, encoding = "text", charsets.sniff_html(body, label or ("utf-8" if mime and mime.is_json else None))
    return Content(kind, content_type, encoding, charsets.decode(body, encoding))
