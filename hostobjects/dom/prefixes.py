"""Which namespace a prefix stands for at a node, and the reverse."""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.namespaces import XML, XMLNS
from hostobjects.dom.node import ATTRIBUTE, DOCUMENT, Node


def locate_namespace(node: Node, prefix: str | None) -> str | None:
    """https://dom.spec.whatwg.org/#locate-a-namespace"""
    for element in _enclosing_elements(node):
        if prefix in ("xml", "xmlns"):
            return XML if prefix == "xml" else XMLNS
        if element.namespace is not None and element.prefix == prefix:
            return element.namespace
        if prefix in (declared := _declarations(element)):
            return declared[prefix] or None
    return None


def locate_prefix(node: Node, namespace: str) -> str | None:
    """https://dom.spec.whatwg.org/#locate-a-namespace-prefix"""
    for element in _enclosing_elements(node):
        if element.namespace == namespace and element.prefix is not None:
            return element.prefix
        for prefix, value in _declarations(element).items():
            if prefix is not None and value == namespace:
                return prefix
    return None


def _enclosing_elements(node: Any) -> list[Element]:
    if node.node_type in (DOCUMENT, ATTRIBUTE):
        node = node.root_element if node.node_type == DOCUMENT else node.owner_element
    return [] if node is None else [each for each in (node, *node.ancestors()) if isinstance(each, Element)]


def _declarations(element: Element) -> dict[str | None, str]:
    return {
        name.prefix and name.local_name: element.attrs[key]
        for key, name in (element.attr_names or {}).items()
        if name.namespace == XMLNS
    }
