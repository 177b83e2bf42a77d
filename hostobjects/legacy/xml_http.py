"""A request's `responseXML`, which is an MSXML document even when the response is not XML."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.idl import Current, Partial
from hostobjects.mime import parse_mime

if TYPE_CHECKING:
    from hostobjects.fetch.xhr import XMLHttpRequest
    from hostobjects.legacy.msxml import DOMDocument
    from hostobjects.window.scope import GlobalScope

requests = Partial("XMLHttpRequest", profile="ie7")


@requests.getter
def response_xml(self: XMLHttpRequest, scope: Current[GlobalScope]) -> DOMDocument:
    from hostobjects.legacy.msxml import DOMDocument

    mime = parse_mime(self.get_response_header("content-type") or "text/xml")
    text = self.response_text if mime is not None and mime.is_xml else ""
    parsed: tuple[str, DOMDocument] | None = vars(self).get("msxml_response")
    if parsed is None or parsed[0] is not text:
        parsed = vars(self)["msxml_response"] = text, DOMDocument(scope)
        if text:
            parsed[1].load_xml(text)
    return parsed[1]
