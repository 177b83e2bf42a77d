"""What scripts can make with a document, and read of it. https://dom.spec.whatwg.org/#interface-document"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.custom_elements import creation
from hostobjects.dom import mutation
from hostobjects.dom.attr import Attr
from hostobjects.dom.character_data import CDATASection, Comment, ProcessingInstruction, Text
from hostobjects.dom.cloning import clone
from hostobjects.dom.doctype import DocumentType
from hostobjects.dom.document import Document
from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.implementation import DOMImplementation
from hostobjects.dom.names import ATTRIBUTE_NAME, ELEMENT_NAME, XML_NAME, checked_name, split_qualified_name
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import DOCUMENT, Node
from hostobjects.dom.validation import hierarchy_error
from hostobjects.idl import Current, DOMException, Partial, UnsignedLong, named, same_object
from hostobjects.idl.catalog import interface_named
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.dom.range import Range
    from hostobjects.dom.traversal import NodeIterator, TreeWalker
    from hostobjects.events.event import Event
    from hostobjects.window.window import Window

members = Partial("Document")

_SHOW_ALL = 0xFFFFFFFF
_CREATABLE_EVENTS = {
    f"{kind}Event".lower(): f"{kind}Event"
    for kind in (
        "", "BeforeUnload", "Composition", "Custom", "Drag", "Focus", "HashChange", "Keyboard", "Message", "Mouse",
        "Storage", "Text", "UI", "DeviceMotion", "DeviceOrientation",
        "Animation", "Close", "Error", "PageTransition", "PopState", "Transition", "Wheel",
    )
} | {
    "events": "Event", "htmlevents": "Event", "svgevents": "Event", "mouseevents": "MouseEvent", "uievents": "UIEvent",
    "keyboardevents": "KeyboardEvent",
}  # fmt: skip


class ElementCreationOptions(TypedDict, total=False):
    is_: str


@members.getter
@named("URL")
def address(self: Document) -> str:
    return self.url


@members.getter
def document_uri(self: Document) -> str:
    return self.url


@members.getter
def compat_mode(self: Document) -> str:
    return "BackCompat" if self.mode == "quirks" else "CSS1Compat"


@members.getter
def character_set(self: Document) -> str:
    return self.encoding


members.attributes(charset=members.members["character_set"], input_encoding=members.members["character_set"])


@members.getter
def doctype(self: Document) -> DocumentType | None:
    return next((child for child in self.children() if isinstance(child, DocumentType)), None)


@members.getter
def document_element(self: Document) -> Element | None:
    return self.root_element


@members.getter
@same_object
def implementation(self: Document) -> DOMImplementation:
    return DOMImplementation(self)


@members.method
def create_element(self: Document, local_name: str, options: ElementCreationOptions | str = "") -> Element:
    checked_name(local_name, ELEMENT_NAME)
    if self.is_html and not local_name.islower():
        local_name = ascii_lower(local_name)
    namespace = HTML if self.is_html or self.content_type == "application/xhtml+xml" else None
    if options or "-" in local_name:
        return _create_possibly_custom(self, local_name, namespace, options)
    return new_element(self, local_name, namespace)


@members.method
def create_element_ns(
    self: Document, namespace: str | None, name: str, options: ElementCreationOptions | str = ""
) -> Element:
    namespace, prefix, local_name = split_qualified_name(namespace, name, ELEMENT_NAME)
    element = _create_possibly_custom(self, local_name, namespace, options)
    if prefix is not None:
        element.prefix = prefix
    return element


def _create_possibly_custom(
    document: Document, local_name: str, namespace: str | None, options: ElementCreationOptions | str
) -> Element:
    is_value = None if isinstance(options, str) else options.get("is_")
    return creation.create_element(document, local_name, namespace, {}, synchronous=True, is_value=is_value)


@members.method
def create_document_fragment(self: Document) -> DocumentFragment:
    return DocumentFragment(self)


@members.method
def create_text_node(self: Document, data: str) -> Text:
    return Text(self, data)


@members.method
def create_cdata_section(self: Document, data: str) -> CDATASection:
    if self.is_html:
        raise DOMException("an HTML document cannot have CDATA sections", "NotSupportedError")
    return CDATASection(self, _without(data, "]]>"))


@members.method
def create_comment(self: Document, data: str) -> Comment:
    return Comment(self, data)


@members.method
def create_processing_instruction(self: Document, target: str, data: str) -> ProcessingInstruction:
    return ProcessingInstruction(self, checked_name(target, XML_NAME), _without(data, "?>"))


def _without(data: str, terminator: str) -> str:
    if terminator in data:
        raise DOMException(f"the data must not contain '{terminator}'", "InvalidCharacterError")
    return data


@members.method
def create_attribute(self: Document, local_name: str) -> Attr:
    checked_name(local_name, ATTRIBUTE_NAME)
    return Attr(self, AttributeName(None, None, ascii_lower(local_name) if self.is_html else local_name))


@members.method
def create_attribute_ns(self: Document, namespace: str | None, name: str) -> Attr:
    return Attr(self, AttributeName(*split_qualified_name(namespace, name, ATTRIBUTE_NAME)))


@members.method
def import_node(self: Document, node: Node, subtree: bool = False) -> Node:
    if node.node_type == DOCUMENT or node.is_shadow_root:
        raise DOMException("a document or a shadow root cannot be imported", "NotSupportedError")
    return clone(node, self, subtree)


@members.method
def adopt_node(self: Document, node: Node) -> Node:
    if node.node_type == DOCUMENT:
        raise DOMException("a document cannot be adopted", "NotSupportedError")
    if node.is_shadow_root:
        raise hierarchy_error("a shadow root cannot be adopted")
    if isinstance(node, Attr) and node.owner_element is not None:
        node.owner_element.remove_attr(node.key)
    if node.parent_node is not None:
        mutation.remove(node)
    if node.node_document is not self and node.parent_node is None:
        mutation.adopt(node, self)
    return node


@members.method
def create_event(self: Document, scope: Current[Window], interface: str) -> Event:
    name = _CREATABLE_EVENTS.get(ascii_lower(interface))
    if name is None:
        raise DOMException(f"events of the kind '{interface}' cannot be created this way", "NotSupportedError")
    event: Event = interface_named(name)("").stamped(scope)
    event.is_initialized = False
    return event


@members.method
def create_range(self: Document) -> Range:
    from hostobjects.dom.range import Range

    return Range(self, 0, self, 0)


@members.method
def create_node_iterator(
    self: Document, scope: Current[Window], root: Node, what_to_show: UnsignedLong = _SHOW_ALL, filter: object = None
) -> NodeIterator:
    from hostobjects.dom.traversal import NodeIterator

    return NodeIterator(scope, root, what_to_show, filter)


@members.method
def create_tree_walker(
    self: Document, scope: Current[Window], root: Node, what_to_show: UnsignedLong = _SHOW_ALL, filter: object = None
) -> TreeWalker:
    from hostobjects.dom.traversal import TreeWalker

    return TreeWalker(scope, root, what_to_show, filter)
