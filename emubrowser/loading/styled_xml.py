"""An XML document that names an XSLT stylesheet is replaced by the result. https://www.w3.org/TR/xml-stylesheet/"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from emubrowser.loading.content import Content, read_content
from hostobjects import urls
from hostobjects.css.instructions import pseudo_attributes
from hostobjects.network import NetworkError, Request
from hostobjects.xslt.transformation import transform

if TYPE_CHECKING:
    from emubrowser.loading.frame import Frame

_PROLOG_ITEM = re.compile(r"\s*+(?:<\?xml-stylesheet\s(.*?)\?>|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)", re.DOTALL)
_XSLT_TYPES = ("text/xsl", "text/xml", "application/xml", "application/xslt+xml")


def _stylesheet_of(text: str) -> str | None:
    position = 0
    while item := _PROLOG_ITEM.match(text, position):
        attributes, position = pseudo_attributes(item[1] or ""), item.end()
        if attributes.get("type") in _XSLT_TYPES:
            return attributes.get("href")
    return None


def transformed(content: Content, url: str, frame: Frame) -> Content:
    """Departure: if the stylesheet fails, the XML stays, where a browser would show an empty page."""
    href = _stylesheet_of(content.text)
    if not href or (address := urls.resolve(href, url)) is None:
        return content
    # The request is the new document's own. The frame's window still has the origin of the one before.
    agent = frame.agent
    request = Request(address, "data", mode="same-origin", origin=urls.origin_of(url), referrer=url)
    request.top_url = frame.top.document.url if frame.parent else url
    try:
        response = agent.requests.fetch_now(frame.window, request)
    except NetworkError:
        return content
    if not response.ok:
        return content
    sheet = read_content(response).text
    if (output := transform(sheet, content.text, {}, "", lambda fault: agent.note_error(fault, address, 0, 0))) is None:
        return content
    content_type, markup = output.as_document()
    return Content("html" if output.method == "html" else "xml", content_type, "UTF-8", markup)
