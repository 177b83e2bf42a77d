"""The ParentNode and ChildNode mixins, and their kin. https://dom.spec.whatwg.org/#interface-parentnode"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from hostobjects.dom import mutation
from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.collections import ChildView, HTMLCollection
from hostobjects.dom.fragment import DocumentFragment, ShadowRoot
from hostobjects.dom.lookup import element_by_id
from hostobjects.dom.node import ELEMENT, Node
from hostobjects.dom.validation import check_insertion, hierarchy_error, pre_insert
from hostobjects.idl import DOMException, Partial, named, same_object, unscopable
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.dom.element import Element

parent_node = Partial("Document", "DocumentFragment", "Element")
non_element_parent = Partial("Document", "DocumentFragment")
child_node = Partial("DocumentType", "Element", "CharacterData")
non_doctype_child = Partial("Element", "CharacterData")
element = Partial("Element")


def _as_one_node(context: Node, items: Sequence[Node | str]) -> Node:
    """https://dom.spec.whatwg.org/#converting-nodes-into-a-node"""
    nodes = [Text(context.node_document, item) if isinstance(item, str) else item for item in items]
    if len(nodes) == 1:
        return nodes[0]
    fragment = DocumentFragment(context.node_document)
    for node in nodes:
        pre_insert(fragment, node, None)
    return fragment


def _element_from(node: Any) -> Element | None:
    while node is not None and node.node_type != ELEMENT:
        node = node.next_sibling
    return node  # type: ignore[no-any-return]


def _element_back_from(node: Any) -> Element | None:
    while node is not None and node.node_type != ELEMENT:
        node = node.previous_sibling
    return node  # type: ignore[no-any-return]


@non_element_parent.method
def get_element_by_id(self: Node, element_id: str) -> Element | None:
    return element_by_id(self, element_id)


@parent_node.getter
@named("children")
@same_object
def child_collection(self: Node) -> HTMLCollection:
    return HTMLCollection(self, ChildView(self, elements_only=True))


@parent_node.getter
def first_element_child(self: Node) -> Element | None:
    return _element_from(self.first_child)


@parent_node.getter
def last_element_child(self: Node) -> Element | None:
    return _element_back_from(self.last_child)


@parent_node.getter
def child_element_count(self: Node) -> int:
    return child_collection(self).length


@parent_node.method
@unscopable
def prepend(self: Node, *nodes: Node | str) -> None:
    pre_insert(self, _as_one_node(self, nodes), self.first_child)


@parent_node.method
@unscopable
def append(self: Node, *nodes: Node | str) -> None:
    pre_insert(self, _as_one_node(self, nodes), None)


@parent_node.method
@unscopable
def replace_children(self: Node, *nodes: Node | str) -> None:
    node = _as_one_node(self, nodes)
    # Departure: as in Chrome, a document's present children count against the new ones.
    check_insertion(self, node, None)
    mutation.replace_all(self, node)


@parent_node.method
def move_before(self: Node, node: Node, before: Node | None) -> None:
    if _outermost_root(self) is not _outermost_root(node):
        raise hierarchy_error("a node can only be moved within its tree")
    before = node.next_sibling if before is node else before
    check_insertion(self, node, before)
    if node.node_type != ELEMENT and not isinstance(node, CharacterData):
        raise hierarchy_error("only elements and character data can be moved")
    mutation.move(self, node, before)


def _outermost_root(node: Node) -> Node:
    root = node.root()
    while isinstance(root, ShadowRoot):
        root = root.host.root()
    return root


@non_doctype_child.getter
def previous_element_sibling(self: Node) -> Element | None:
    return _element_back_from(self.previous_sibling)


@non_doctype_child.getter
def next_element_sibling(self: Node) -> Element | None:
    return _element_from(self.next_sibling)


def _next_sibling_outside(node: Node, nodes: Sequence[Node | str]) -> Node | None:
    sibling, moving = node.next_sibling, set(nodes)
    while sibling is not None and sibling in moving:
        sibling = sibling.next_sibling
    return sibling


@child_node.method
@unscopable
def before(self: Node, *nodes: Node | str) -> None:
    if (parent := self.parent_node) is not None:
        previous, moving = self.previous_sibling, set(nodes)
        while previous is not None and previous in moving:
            previous = previous.previous_sibling
        node = _as_one_node(self, nodes)
        pre_insert(parent, node, parent.first_child if previous is None else previous.next_sibling)


@child_node.method
@unscopable
def after(self: Node, *nodes: Node | str) -> None:
    if (parent := self.parent_node) is not None:
        following = _next_sibling_outside(self, nodes)
        pre_insert(parent, _as_one_node(self, nodes), following)


@child_node.method
@unscopable
def replace_with(self: Node, *nodes: Node | str) -> None:
    if (parent := self.parent_node) is not None:
        following = _next_sibling_outside(self, nodes)
        node = _as_one_node(self, nodes)
        if self.parent_node is parent:
            check_insertion(parent, node, self, is_replacing=True)
            mutation.replace(self, node)
        else:
            pre_insert(parent, node, following)


@child_node.method
@unscopable
def remove(self: Node) -> None:
    if self.parent_node is not None:
        mutation.remove(self)


def adjacent_position(element: Element, where: str) -> tuple[Node | None, Node | None]:
    """The parent, and the child to insert before. https://dom.spec.whatwg.org/#insert-adjacent"""
    match ascii_lower(where):
        case "beforebegin":
            return element.parent_node, element
        case "afterbegin":
            return element, element.first_child
        case "beforeend":
            return element, None
        case "afterend":
            return element.parent_node, element.next_sibling
    raise DOMException(f"'{where}' is not beforebegin, afterbegin, beforeend or afterend", "SyntaxError")


@element.method
def insert_adjacent_element(self: Element, where: str, element: Element) -> Element | None:
    parent, following = adjacent_position(self, where)
    if parent is None:
        return None
    pre_insert(parent, element, following)
    return element


@element.method
def insert_adjacent_text(self: Element, where: str, data: str) -> None:
    parent, following = adjacent_position(self, where)
    if parent is not None:
        pre_insert(parent, Text(self.node_document, data), following)
