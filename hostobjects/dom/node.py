"""The node layout.

Children form a doubly linked list, so inserting, removing and stepping to a sibling take constant time, and a walk
needs neither recursion nor a stack. Only `mutation` writes the links. State that few nodes have is a class-level
default, so creating a node sets only what every node needs.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hostobjects.events.target import EventTarget
from hostobjects.idl import Readonly, interface
from hostobjects.infra import joined

if TYPE_CHECKING:
    from hostobjects.dom.collections import ChildView, HTMLCollection
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.fragment import ShadowRoot
    from hostobjects.dom.mutation_observer import Registration
    from hostobjects.dom.slot import HTMLSlotElement
    from hostobjects.events.event import Event

ELEMENT, ATTRIBUTE, TEXT, CDATA, PROCESSING_INSTRUCTION, COMMENT, DOCUMENT, DOCTYPE, FRAGMENT = (
    1, 2, 3, 4, 7, 8, 9, 10, 11,
)  # fmt: skip


@interface()
class Node(EventTarget):
    """https://dom.spec.whatwg.org/#interface-node"""

    ELEMENT_NODE, ATTRIBUTE_NODE, TEXT_NODE, CDATA_SECTION_NODE, ENTITY_REFERENCE_NODE, ENTITY_NODE = range(1, 7)
    PROCESSING_INSTRUCTION_NODE, COMMENT_NODE, DOCUMENT_NODE, DOCUMENT_TYPE_NODE = range(7, 11)
    DOCUMENT_FRAGMENT_NODE, NOTATION_NODE = 11, 12
    DOCUMENT_POSITION_DISCONNECTED, DOCUMENT_POSITION_PRECEDING, DOCUMENT_POSITION_FOLLOWING = 1, 2, 4
    DOCUMENT_POSITION_CONTAINS, DOCUMENT_POSITION_CONTAINED_BY, DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 8, 16, 32

    node_type: Readonly[int]
    parent_node: Readonly[Node | None]
    previous_sibling: Readonly[Node | None]
    next_sibling: Readonly[Node | None]
    first_child: Readonly[Node | None] = None
    last_child: Readonly[Node | None] = None
    is_connected: Readonly[bool] = False

    shadow: ShadowRoot | None = None
    is_shadow_root = False
    manual_slot: HTMLSlotElement | None = None
    registrations: tuple[Registration, ...] = ()
    child_views: tuple[ChildView, ...] = ()
    collections: dict[tuple[object, ...], HTMLCollection] | None = None
    changed_at = 0
    """The tree version at which the list of children last changed."""

    def __init__(self, document: Document) -> None:
        self.node_document = document
        self.parent_node = self.previous_sibling = self.next_sibling = None
        world = document.world
        world.nodes_left -= 1
        if world.nodes_left < 0:
            world.refuse_node()

    def children(self) -> Iterator[Node]:
        child = self.first_child
        while child is not None:
            yield child
            child = child.next_sibling

    def child_elements(self) -> Iterator[Element]:
        child = self.first_child
        while child is not None:
            if child.node_type == ELEMENT:
                yield child  # type: ignore[misc]
            child = child.next_sibling

    def descendants(self) -> Iterator[Node]:
        """In tree order, without the node itself. The tree must not change meanwhile."""
        node = self.first_child
        while node is not None:
            yield node
            following = node.first_child
            while following is None and node is not self:
                following = node.next_sibling
                node = node.parent_node
                assert node is not None
            node = following

    def descendant_elements(self) -> Iterator[Element]:
        return (node for node in self.descendants() if node.node_type == ELEMENT)  # type: ignore[misc]

    def ancestors(self) -> Iterator[Node]:
        node = self.parent_node
        while node is not None:
            yield node
            node = node.parent_node

    def root(self) -> Node:
        node = self
        while node.parent_node is not None:
            node = node.parent_node
        return node

    def contains_node(self, other: Node | None) -> bool:
        """Whether `other` is this node or a descendant."""
        while other is not None and other is not self:
            other = other.parent_node
        return other is not None

    def sibling_index(self) -> int:
        index, node = 0, self.previous_sibling
        while node is not None:
            index, node = index + 1, node.previous_sibling
        return index

    def event_parent(self, event: Event) -> EventTarget | None:
        parent = self.parent_node
        if parent is None or parent.shadow is None:
            return parent
        return parent.shadow.slot_for(self) or parent

    @property
    def is_passive_by_default(self) -> bool:
        root = self.node_document.root_element
        is_body = self.parent_node is root and getattr(self, "local_name", None) == "body"
        return self.node_type == DOCUMENT or self is root or is_body

    def descendant_text(self) -> str:
        return joined([node.data for node in self.descendants() if node.node_type in (TEXT, CDATA)])  # type: ignore[attr-defined]

    def child_text(self) -> str:
        return joined([node.data for node in self.children() if node.node_type in (TEXT, CDATA)])  # type: ignore[attr-defined]

    def children_changed(self) -> None:
        """A child was inserted or removed, or a child's data changed. The parser does not call it."""
