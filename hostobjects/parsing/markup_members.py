"""`innerHTML` and its kin. https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.dom import mutation
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment, ShadowRoot
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import Node
from hostobjects.dom.parent_node import adjacent_position
from hostobjects.idl import DOMException, NullToEmpty, Partial
from hostobjects.parsing.fragments import parse_fragment, parse_html_fragment
from hostobjects.parsing.html_serializer import serialize_children, serialize_node

containers = Partial("Element", "ShadowRoot")
elements = Partial("Element")


class GetHTMLOptions(TypedDict, total=False):
    serializable_shadow_roots: bool
    shadow_roots: list[ShadowRoot]


@containers.getter
def inner_html(self: Element | ShadowRoot) -> str:
    if self.node_document.is_html:
        return serialize_children(self)
    from hostobjects.parsing.xml_serializer import serialize_xml_children

    return serialize_xml_children(self)


@containers.setter
def set_inner_html(self: Element | ShadowRoot, markup: NullToEmpty) -> None:
    context, target = _context_and_target(self)
    mutation.replace_all(target, parse_fragment(context, markup))


@containers.method
def set_html_unsafe(self: Element | ShadowRoot, markup: str) -> None:
    context, target = _context_and_target(self)
    mutation.replace_all(target, parse_html_fragment(context, markup, allow_shadow_roots=True))


@containers.method
def get_html(self: Element | ShadowRoot, options: GetHTMLOptions | None = None) -> str:
    options = options or {}
    listed, serializable_too = options.get("shadow_roots", []), options.get("serializable_shadow_roots", False)
    return serialize_children(self, lambda shadow: (serializable_too and shadow.serializable) or shadow in listed)


@elements.getter
def outer_html(self: Element) -> str:
    if self.node_document.is_html:
        return serialize_node(self)
    from hostobjects.parsing.xml_serializer import serialize_xml

    return serialize_xml(self)


@elements.setter
def set_outer_html(self: Element, markup: NullToEmpty) -> None:
    if self.parent_node is not None:
        parent = _editable(self.parent_node)
        context = parent if isinstance(parent, Element) else new_element(self.node_document, "body")
        mutation.replace(self, parse_fragment(context, markup))


@elements.method
def insert_adjacent_html(self: Element, position: str, markup: str) -> None:
    parent, before = adjacent_position(self, position)
    parent = _editable(parent)
    mutation.insert(parent, parse_content_for(parent, markup), before)


def parse_content_for(parent: Node, markup: str) -> DocumentFragment:
    """Where `parent` is no element, or is the `html` element, the markup is read as the content of a body."""
    document = parent.node_document
    if isinstance(parent, Element) and not (
        document.is_html and (parent.local_name, parent.namespace) == ("html", HTML)
    ):
        return parse_fragment(parent, markup)
    return parse_fragment(new_element(document, "body"), markup)


def _context_and_target(container: Element | ShadowRoot) -> tuple[Element, Node]:
    if isinstance(container, ShadowRoot):
        return container.host, container
    return container, container.template_content or container


def _editable(parent: Node | None) -> Node:
    if parent is None or isinstance(parent, Document):
        raise DOMException("markup cannot go beside a root element", "NoModificationAllowedError")
    return parent
