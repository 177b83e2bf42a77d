"""What scripts can do with any node. https://dom.spec.whatwg.org/#interface-node"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

from hostobjects.dom import mutation
from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.cloning import clone
from hostobjects.dom.collections import ChildView, LiveNodeList, NodeList
from hostobjects.dom.lookup import compare_positions, following
from hostobjects.dom.node import ATTRIBUTE, CDATA, COMMENT, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, TEXT, Node
from hostobjects.dom.prefixes import locate_namespace, locate_prefix
from hostobjects.dom.validation import check_insertion, pre_insert
from hostobjects.idl import DOMException, Partial, named, same_object
from hostobjects.infra import joined, utf16_length

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element

members = Partial("Node")

_FIXED_NAMES = {
    TEXT: "#text", CDATA: "#cdata-section", COMMENT: "#comment", DOCUMENT: "#document", FRAGMENT: "#document-fragment",
}  # fmt: skip


class GetRootNodeOptions(TypedDict, total=False):
    composed: bool


@members.getter
def node_name(self: Any) -> str:
    kind = self.node_type
    if kind == ELEMENT:
        name: str = self.tag_name
    else:
        name = _FIXED_NAMES.get(kind) or (self.name if kind in (ATTRIBUTE, DOCTYPE) else self.target)
    return name


@members.getter
def base_uri(self: Node) -> str:
    return self.node_document.base_url


@members.getter
def owner_document(self: Node) -> Document | None:
    return None if self.node_type == DOCUMENT else self.node_document


@members.method
def get_root_node(self: Node, options: GetRootNodeOptions = {}) -> Node:  # noqa: B006
    root: Any = self.root()
    while root.is_shadow_root and options.get("composed"):
        root = root.host.root()
    return root  # type: ignore[no-any-return]


@members.getter
def parent_element(self: Node) -> Element | None:
    parent: Any = self.parent_node
    return parent if parent is not None and parent.node_type == ELEMENT else None


@members.method
def has_child_nodes(self: Node) -> bool:
    return self.first_child is not None


@members.getter
@same_object
def child_nodes(self: Node) -> NodeList:
    return LiveNodeList(self, ChildView(self, elements_only=False))


@members.getter
def node_value(self: Any) -> str | None:
    if isinstance(self, CharacterData):
        return self.data
    return self.value if self.node_type == ATTRIBUTE else None


@members.setter
def set_node_value(self: Any, value: str | None) -> None:
    if isinstance(self, CharacterData):
        mutation.set_data(self, value or "")
    elif self.node_type == ATTRIBUTE:
        self.value = value or ""


@members.getter
def text_content(self: Node) -> str | None:
    return self.descendant_text() if self.node_type in (ELEMENT, FRAGMENT) else node_value(self)


@members.setter
def set_text_content(self: Node, value: str | None) -> None:
    if self.node_type not in (ELEMENT, FRAGMENT):
        set_node_value(self, value)
    elif self.first_child is not None:
        mutation.replace_with_text(self, value or "")
    elif value:
        mutation.insert(self, Text(self.node_document, value))


@members.method
def normalize(self: Node) -> None:
    """https://dom.spec.whatwg.org/#dom-node-normalize"""
    node: Any = self.first_child
    while node is not None:
        if node.node_type == TEXT and node.data:
            _merge_following_text(node)
        current, node = node, following(node, self)
        if current.node_type == TEXT and not current.data and current.parent_node is not None:
            mutation.remove(current)


def _merge_following_text(node: Text) -> None:
    others: list[Text] = []
    other: Any = node.next_sibling
    while other is not None and other.node_type == TEXT:
        others.append(other)
        other = other.next_sibling
    offset = utf16_length(node.data)
    if tail := joined([other.data for other in others]):
        mutation.set_data(node, node.data + tail, (offset, 0, utf16_length(tail)))
    for other in others:
        for watcher in node.node_document.world.watchers:
            watcher.text_merged(node, other, offset)
        offset += utf16_length(other.data)
        if other.parent_node is not None:
            mutation.remove(other)


@members.method
def clone_node(self: Node, subtree: bool = False) -> Node:
    if self.is_shadow_root:
        raise DOMException("a shadow root cannot be cloned", "NotSupportedError")
    return clone(self, self.node_document, subtree)


@members.method
def is_equal_node(self: Node, other: Node | None) -> bool:
    """https://dom.spec.whatwg.org/#concept-node-equals"""
    if other is None or _identity(self) != _identity(other):
        return False
    return all(
        _identity(a) == _identity(b) and (a.next_sibling is None) == (b.next_sibling is None)
        for a, b in zip(self.descendants(), other.descendants(), strict=False)
    )


def _identity(node: Any) -> tuple[object, ...]:
    kind = node.node_type
    details: object = node_name(node), node_value(node)
    if kind == ELEMENT:
        attrs = {node.attr_name(key)[::2]: value for key, value in node.attrs.items()}
        details = node.namespace, node.prefix, node.local_name, attrs
    elif kind == ATTRIBUTE:
        details = node.parts[::2], node.value
    elif kind == DOCTYPE:
        details = node.name, node.public_id, node.system_id
    return kind, node.first_child is None, details


@members.method
def is_same_node(self: Node, other: Node | None) -> bool:
    return self is other


@members.method
def compare_document_position(self: Node, other: Node) -> int:
    """https://dom.spec.whatwg.org/#dom-node-comparedocumentposition"""
    if self is other:
        return 0
    preceding, following = Node.DOCUMENT_POSITION_PRECEDING, Node.DOCUMENT_POSITION_FOLLOWING
    contains, contained_by = Node.DOCUMENT_POSITION_CONTAINS, Node.DOCUMENT_POSITION_CONTAINED_BY
    anchor, other_anchor = _anchor(self), _anchor(other)
    if anchor is not other_anchor:
        position = compare_positions(anchor, other_anchor)
        # An attribute stands where its element does, but contains nothing.
        return position & ~(
            (contained_by if anchor is not self else 0) | (contains if other_anchor is not other else 0)
        )
    if anchor is self:
        return contained_by | following
    if anchor is other:
        return contains | preceding
    attrs = [anchor.attr_nodes.get(key) for key in anchor.attrs]
    side = preceding if attrs.index(other) < attrs.index(self) else following
    return Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC | side


def _anchor(node: Any) -> Any:
    return (node.node_type == ATTRIBUTE and node.owner_element) or node


@members.method
def contains(self: Node, other: Node | None) -> bool:
    return self.contains_node(other)


@members.method
def lookup_prefix(self: Node, namespace: str | None) -> str | None:
    return locate_prefix(self, namespace) if namespace else None


@members.method
@named("lookupNamespaceURI")
def lookup_namespace(self: Node, prefix: str | None) -> str | None:
    return locate_namespace(self, prefix or None)


@members.method
def is_default_namespace(self: Node, namespace: str | None) -> bool:
    return locate_namespace(self, None) == (namespace or None)


@members.method
def insert_before(self: Node, node: Node, child: Node | None) -> Node:
    pre_insert(self, node, child)
    return node


@members.method
def append_child(self: Node, node: Node) -> Node:
    check_insertion(self, node, None)
    mutation.insert(self, node)
    return node


@members.method
def replace_child(self: Node, node: Node, child: Node) -> Node:
    check_insertion(self, node, child, is_replacing=True)
    mutation.replace(child, node)
    return child


@members.method
def remove_child(self: Node, child: Node) -> Node:
    if child.parent_node is not self:
        raise DOMException("the node to be removed is not a child of this node", "NotFoundError")
    mutation.remove(child)
    return child
