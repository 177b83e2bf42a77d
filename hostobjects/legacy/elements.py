"""Internet Explorer's own ways to rearrange and describe elements."""

from __future__ import annotations

from itertools import count

from hostobjects.dom import mutation
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.node import Node
from hostobjects.dom.validation import check_insertion, hierarchy_error, pre_insert
from hostobjects.idl import Current, Partial, attribute, named
from hostobjects.legacy.errors import E_PENDING, script_error
from hostobjects.parsing.html_serializer import VOID_ELEMENTS
from hostobjects.window.scope import GlobalScope

nodes = Partial("HTMLElement", "CharacterData", profile="ie7")
elements = Partial("HTMLElement", profile="ie7")
documents = Partial("Document", profile="ie7")
tables = Partial("HTMLTableElement", "HTMLTableSectionElement", profile="ie7")

_IDENTITY = "id", "name"


def _parent_of(node: Node) -> Node:
    if node.parent_node is None:
        raise hierarchy_error("the node has no parent")
    return node.parent_node


def _take_children(node: Node) -> DocumentFragment:
    fragment = DocumentFragment(node.node_document)
    for child in list(node.children()):
        mutation.insert(fragment, child)
    return fragment


@nodes.method
def remove_node(self: Node, with_children: bool = False) -> Node:
    if self.parent_node is not None and not with_children:
        pre_insert(self.parent_node, _take_children(self), self)
    if self.parent_node is not None:
        mutation.remove(self)
    return self


@nodes.method
def replace_node(self: Node, replacement: Node) -> Node:
    if replacement is not self:
        check_insertion(_parent_of(self), replacement, self, is_replacing=True)
        mutation.replace(self, replacement)
    return self


@nodes.method
def swap_node(self: Node, other: Node) -> Node:
    if other is self:
        return self
    if self.parent_node is None or other.parent_node is None:
        placed, loose = (other, self) if self.parent_node is None else (self, other)
        replace_node(placed, loose)
        return self
    parent, following = other.parent_node, other.next_sibling
    check_insertion(parent, self, other, is_replacing=True)
    if following is self:
        pre_insert(parent, self, other)
    else:
        replace_node(self, other)
        pre_insert(parent, self, following if following is None or following.parent_node is parent else None)
    return self


@elements.method
def apply_element(self: Element, wrapper: Element, where: str = "outside") -> Element:
    check_insertion(self, wrapper, None)
    remove_node(wrapper)
    if where.lower() == "inside":
        pre_insert(wrapper, _take_children(self), None)
        pre_insert(self, wrapper, None)
    else:
        replace_node(self, wrapper)
        pre_insert(wrapper, self, None)
    return wrapper


@elements.method
def clear_attributes(self: Element) -> None:
    for key in list(self.attrs):
        if key not in (*_IDENTITY, "style") and not key.startswith("on"):
            self.remove_attr(key)


@elements.method
def merge_attributes(self: Element, source: Element, preserve_identity: bool = True) -> None:
    for key, value in list(source.attrs.items()):
        if not (preserve_identity and key in _IDENTITY) and key not in (source.attr_names or ()):
            self.set_attr(key, value)


@tables.method
def move_row(self: Element, source: int = -1, target: int = -1) -> Element | None:
    rows: list[Element] = list(self.rows.items())  # type: ignore[attr-defined]
    if not (-1 <= source < len(rows) and -1 <= target < len(rows) and rows):
        return None
    row, neighbour = rows[source], rows[target]
    is_moving_down = source % len(rows) < target % len(rows)
    if row is not neighbour:
        pre_insert(_parent_of(neighbour), row, neighbour.next_sibling if is_moving_down else neighbour)
    return row


@elements.getter
def document(self: Element) -> Document:
    return self.node_document


@elements.getter
def can_have_children(self: Element) -> bool:
    return self.local_name not in VOID_ELEMENTS


@named("uniqueID")
def _fresh_id(self: Node) -> str:
    return f"ms__id{next(vars(self.node_document.world).setdefault('unique_numbers', count(1)))}"


@elements.getter
@named("uniqueID")
def unique_id(self: Element) -> str:
    lasting: str = vars(self).get("unique_id") or vars(self).setdefault("unique_id", _fresh_id(self))
    return lasting


documents.attributes(unique_id=attribute(_fresh_id))


@elements.method
def do_scroll(self: Element, scope: Current[GlobalScope], action: str = "scrollbarDown") -> None:
    """Nothing scrolls without layout. Libraries call it until it stops throwing, to learn that parsing is over."""
    if self.node_document.ready_state == "loading":
        raise script_error(scope, E_PENDING, "The data necessary to complete this operation is not yet available.")
