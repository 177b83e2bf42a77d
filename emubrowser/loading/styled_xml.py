"""An XML document that names an XSLT stylesheet is replaced by the result. https://www.w3.org/TR/xml-stylesheet/"""

from __future__ import annotations

import re
from collections.abc import Callable

from emubrowser.loading.content import Content, read_content
from hostobjects import urls
from hostobjects.css.instructions import pseudo_attributes
from hostobjects.network import NetworkError, Request, Response
from hostobjects.xslt.transformation import transform

_PROLOG_ITEM = re.compile(r"\s*+(?:<\?xml-stylesheet\s(.*?)\?>|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)", re.DOTALL)
_XSLT_TYPES = ("text/xsl", "text/xml", "application/xml", "application/xslt+xml")


def _stylesheet_of(text: str) -> str | None:
    position = 0
    while item := _PROLOG_ITEM.match(text, position):
        attributes, position = pseudo_attributes(item[1] or ""), item.end()
        if attributes.get("type") in _XSLT_TYPES:
            return attributes.get("href")
    return None


def transformed(content: Content, url: str, fetch: Callable[[Request], Response]) -> Content:
    """Departure: if the stylesheet fails, the XML stays, where a browser would show an empty page."""
    href = _stylesheet_of(content.text)
    if not href or (address := urls.resolve(href, url)) is None:
        return content
    try:
        response = fetch(Request(address, "data", mode="same-origin", origin=urls.origin_of(url), referrer=url))
    except NetworkError:
        return content
    if not response.ok or (output := transform(read_content(response).text, content.text, {})) is None:
        return content
    content_type, markup = output.as_document()
    return Content("html" if output.method == "html" else "xml", content_type, "UTF-8", markup)
