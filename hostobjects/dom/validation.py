"""Checks on the changes that scripts ask for. https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity"""

from __future__ import annotations

from hostobjects.dom.mutation import holds, insert
from hostobjects.dom.node import ATTRIBUTE, CDATA, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, TEXT, Node
from hostobjects.idl import DOMException


def pre_insert(parent: Node, node: Node, before: Node | None) -> None:
    check_insertion(parent, node, before)
    insert(parent, node, node.next_sibling if before is node else before)


def check_insertion(parent: Node, node: Node, before: Node | None, is_replacing: bool = False) -> None:
    parent_type, node_type = parent.node_type, node.node_type
    if parent_type != ELEMENT and parent_type != FRAGMENT and parent_type != DOCUMENT:
        raise hierarchy_error("this kind of node cannot have children")
    if node_type != TEXT and (node.is_connected or not parent.is_connected) and holds(node, parent):
        raise hierarchy_error("the new child contains the parent")
    if before is not None and before.parent_node is not parent:
        raise DOMException("the reference node is not a child of this node", "NotFoundError")
    if node_type != ELEMENT and (
        node_type in (DOCUMENT, ATTRIBUTE) or (node_type == DOCTYPE and parent_type != DOCUMENT)
    ):
        raise hierarchy_error("this kind of node cannot be inserted here")
    if parent_type == DOCUMENT:
        _check_document_children(parent, node, before, is_replacing)


def hierarchy_error(message: str) -> DOMException:
    return DOMException(message, "HierarchyRequestError")


def _check_document_children(document: Node, node: Node, before: Node | None, is_replacing: bool) -> None:
    added = [each.node_type for each in (node.children() if node.node_type == FRAGMENT else [node])]
    if TEXT in added or CDATA in added:
        raise hierarchy_error("a document cannot have text as a child")
    if ELEMENT not in added and DOCTYPE not in added:
        return
    types = []
    for child in document.children():
        if child is before:
            types += added
        if child is not before or not is_replacing:
            types.append(child.node_type)
    if before is None:
        types += added
    if [each for each in types if each in (DOCTYPE, ELEMENT)] not in ([DOCTYPE], [ELEMENT], [DOCTYPE, ELEMENT]):
        raise hierarchy_error("a document can have one doctype and, after it, one element")
