"""https://dom.spec.whatwg.org/#interface-domimplementation"""

from __future__ import annotations

from hostobjects.dom.character_data import Text
from hostobjects.dom.doctype import DocumentType
from hostobjects.dom.document import Document, HTMLDocument, XMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.mutation import insert
from hostobjects.dom.names import DOCTYPE_NAME, ELEMENT_NAME, checked_name, split_qualified_name
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.idl import UNDEFINED, NullToEmpty, PlatformObject, Undefined, interface, method

_CONTENT_TYPES: dict[str | None, str] = {HTML: "application/xhtml+xml", SVG: "image/svg+xml"}


@interface()
class DOMImplementation(PlatformObject):
    def __init__(self, document: Document) -> None:
        self._document = document

    @method
    def create_document_type(self, name: str, public_id: str, system_id: str) -> DocumentType:
        return DocumentType(self._document, checked_name(name, DOCTYPE_NAME), public_id, system_id)

    @method
    def create_document(
        self, namespace: str | None, name: NullToEmpty, doctype: DocumentType | None = None
    ) -> XMLDocument:
        document = XMLDocument(self._document.world)
        document.origin = self._document.origin
        document.content_type = _CONTENT_TYPES.get(namespace, "application/xml")
        if name:
            namespace, prefix, local_name = split_qualified_name(namespace, name, ELEMENT_NAME)
            insert(document, root := new_element(document, local_name, namespace))
            root.prefix = prefix
        if doctype is not None:
            insert(document, doctype, document.first_child)
        return document

    @method
    def create_html_document(self, title: str | Undefined = UNDEFINED) -> Document:
        document = HTMLDocument(self._document.world)
        document.origin = self._document.origin
        insert(document, DocumentType(document, "html"))
        insert(document, root := new_element(document, "html"))
        insert(root, head := new_element(document, "head"))
        if title is not UNDEFINED:
            insert(head, title_element := new_element(document, "title"))
            insert(title_element, Text(document, title))
        insert(root, new_element(document, "body"))
        return document

    @method
    def has_feature(self) -> bool:
        return True
