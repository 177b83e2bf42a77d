"""The forms in which XMLHttpRequest gives a response's body. https://xhr.spec.whatwg.org/#response-body"""

from __future__ import annotations

import re
from functools import cached_property

from hostobjects import urls
from hostobjects.dom.document import Document, HTMLDocument, XMLDocument
from hostobjects.encoding import charsets
from hostobjects.idl import Thrown
from hostobjects.mime import MimeType, mime_of
from hostobjects.network import Response
from hostobjects.streams.views import array_buffer
from hostobjects.window.scope import GlobalScope

_END_OF_HEAD = re.compile(rb"</head|<(?!(?:html|head|title|base|link|meta|style|script|noscript|object)\b)[a-z]", re.I)


def _head_of(markup: bytes) -> bytes:
    """As in Chromium, a `meta` that starts after the first kilobyte counts only while the head goes on."""
    end = _END_OF_HEAD.search(markup)
    next_tag = markup.find(b"<", max(end.start(), charsets.PRESCAN_BYTES)) if end else -1
    return markup if next_tag < 0 else markup[:next_tag]


class ResponseBody:
    """Each form is made once, when it is first read."""

    def __init__(self, scope: GlobalScope, response: Response, response_type: str, override: MimeType | None) -> None:
        self._scope, self._url, self._data, self._type = scope, response.url, response.body, response_type
        declared = mime_of(response) or MimeType("text/xml", {})
        self._mime, self._last_modified = override or declared, response.header("last-modified")
        self._label = declared.charset if self._mime.charset is None else self._mime.charset

    @cached_property
    def text(self) -> str:
        if not self._type and self._mime.is_xml:
            return charsets.decode(self._data, charsets.sniff_xml(self._data, self._label))
        return charsets.decode(self._data, charsets.lookup(self._label) or "UTF-8")

    @cached_property
    def value(self) -> object:
        """For the response types other than text."""
        realm = self._scope.realm
        if self._type == "json":
            try:
                return realm.parse_json(charsets.decode_utf8(self._data))
            except Thrown:
                return None
        if self._type == "arraybuffer":
            return array_buffer(realm, self._data)
        if self._type == "blob":
            from hostobjects.files.blob import Blob

            return Blob.typed(self._data, self._mime)
        return self.document

    @cached_property
    def document(self) -> Document | None:
        if self._mime.is_html and self._type == "document":
            from hostobjects.parsing.html_parser import HTMLParser

            page = self._new_document(HTMLDocument, charsets.sniff_html(_head_of(self._data), self._label, "UTF-8"))
            parser = HTMLParser(page, scripting=False)
            parser.tree.allows_shadow_roots = False
            parser.run_to_end(charsets.decode(self._data, page.encoding))
            return page
        if self._mime.is_xml:
            from hostobjects.parsing.xml_parser import parse_xml

            xml = self._new_document(XMLDocument, charsets.sniff_xml(self._data, self._label))
            return xml if parse_xml(xml, charsets.decode(self._data, xml.encoding)) else None
        return None

    def _new_document(self, kind: type[Document], encoding: str) -> Document:
        document = kind(self._scope.agent.world, urls.without_fragment(self._url))
        document.encoding, document.content_type = encoding, self._mime.essence
        document.origin, document.last_modified_header = self._scope.security_origin, self._last_modified
        return document
