"""https://html.spec.whatwg.org/multipage/scripting.html#the-template-element"""

from __future__ import annotations

from hostobjects.dom import mutation
from hostobjects.dom.cloning import clone
from hostobjects.dom.document import Document, HTMLDocument
from hostobjects.dom.element import Element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.html.attached import attached
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_bool, reflect_enum
from hostobjects.idl import attribute, interface


def _inert_document(document: Document) -> Document:
    inert = (HTMLDocument if document.is_html else Document)(document.world)
    # Templates within a template keep their contents in the same document.
    setattr(inert, _inert_document.__name__, inert)
    return inert


@interface(tags="template")
class HTMLTemplateElement(HTMLElement):
    template_content: DocumentFragment

    shadow_root_mode = reflect_enum("shadowrootmode", "open closed")
    shadow_root_delegates_focus = reflect_bool("shadowrootdelegatesfocus")
    shadow_root_clonable = reflect_bool("shadowrootclonable")
    shadow_root_serializable = reflect_bool("shadowrootserializable")

    @attribute
    def content(self) -> DocumentFragment:
        return self.template_content

    def created(self, by_parser: bool) -> None:
        self.template_content = DocumentFragment(attached(self.node_document, _inert_document))
        self.template_content.host = self

    def adopted(self, old_document: Document) -> None:
        owner = attached(self.node_document, _inert_document)
        if self.template_content.node_document is not owner:
            mutation.adopt(self.template_content, owner)

    def copy_state_to(self, copy: Element, deep: bool) -> None:
        if deep and (content := copy.template_content) is not None:
            for child in list(self.template_content.children()):
                mutation.insert(content, clone(child, content.node_document, True))
