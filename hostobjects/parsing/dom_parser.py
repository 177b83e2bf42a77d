"""Whole documents from strings, and back. https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal

from hostobjects.dom.document import Document, HTMLDocument, XMLDocument
from hostobjects.dom.node import Node
from hostobjects.idl import Current, Partial, PlatformObject, constructor, interface, method
from hostobjects.parsing.html_parser import HTMLParser

if TYPE_CHECKING:
    from hostobjects.window.window import Window

SupportedType = Literal["text/html", "text/xml", "application/xml", "application/xhtml+xml", "image/svg+xml"]

documents = Partial("Document")


@interface()
class DOMParser(PlatformObject):
    @constructor
    def __init__(self, scope: Current[Window]) -> None:
        self._window = scope

    @method
    def parse_from_string(self, markup: str, content_type: SupportedType) -> Document:
        creator = self._window.document
        document = (HTMLDocument if content_type == "text/html" else XMLDocument)(creator.world, creator.url)
        document.origin, document.content_type = creator.origin, content_type
        if document.is_html:
            parser = HTMLParser(document, scripting=False)
            parser.tree.allows_shadow_roots = False
            parser.tree.watchers = ()
            parser.run_to_end(markup)
        else:
            from hostobjects.parsing.xml_parser import parse_xml

            parse_xml(document, markup)
        return document


@interface()
class XMLSerializer(PlatformObject):
    @constructor
    def __init__(self) -> None:
        pass

    @method
    def serialize_to_string(self, root: Node) -> str:
        from hostobjects.parsing.xml_serializer import serialize_xml

        return serialize_xml(root)


def _declared(document: Document, name: str) -> str | None:
    found = re.search(f' {name}="([^"]*)"', getattr(document, "xml_declaration", ""))
    return found and found[1]


@documents.getter
def xml_version(self: Document) -> str | None:
    return None if self.is_html else _declared(self, "version") or "1.0"


@documents.getter
def xml_encoding(self: Document) -> str | None:
    return _declared(self, "encoding")


@documents.getter
def xml_standalone(self: Document) -> bool:
    return _declared(self, "standalone") == "yes"


@documents.static
def parse_html_unsafe(scope: Current[Window], markup: str) -> Document:
    document = HTMLDocument(scope.document.world)
    document.origin = scope.document.origin
    HTMLParser(document, scripting=False).run_to_end(markup)
    return document
