"""Copying, cutting and reading what lies between two boundary points."""

from __future__ import annotations

from itertools import islice
from typing import Literal

from hostobjects.dom import mutation
from hostobjects.dom.boundary import Point, child_at, child_towards, node_length, point_after
from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.cloning import clone
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.lookup import following
from hostobjects.dom.node import DOCTYPE, Node
from hostobjects.dom.text_editing import replace_data
from hostobjects.dom.validation import hierarchy_error
from hostobjects.infra import joined, utf16_slice

Action = Literal["clone", "extract", "delete"]
_Piece = tuple[Node, Point | None, Point | None]
"""A node, and the start and the end of the range if they are inside it."""


def common_ancestor(a: Node, b: Node) -> Node:
    around_b = {b, *b.ancestors()}
    while a not in around_b and a.parent_node is not None:
        a = a.parent_node
    return a


def place_left_by(start: Point, end: Point) -> Point:
    """Where a range collapses to when its contents go."""
    ancestor = common_ancestor(start.node, end.node)
    return start if ancestor is start.node else point_after(child_towards(ancestor, start.node))


def take_contents(start: Point, end: Point, action: Action) -> DocumentFragment:
    """https://dom.spec.whatwg.org/#concept-range-extract, with a stack in place of the recursion."""
    fragment = DocumentFragment(start.node.node_document)
    if start == end:
        return fragment
    ancestor = common_ancestor(start.node, end.node)
    pieces: list[_Piece]
    pieces = [(ancestor, start, end)] if isinstance(ancestor, CharacterData) else _pieces_of(ancestor, start, end)
    if action != "delete" and any(node.node_type == DOCTYPE for node, _, _ in pieces):
        raise hierarchy_error("the range contains a doctype")
    pending: list[tuple[Node, _Piece]] = [(fragment, piece) for piece in reversed(pieces)]
    while pending:
        output, (node, inner_start, inner_end) = pending.pop()
        is_whole = inner_start is None and inner_end is None
        if action == "delete":
            taken = output
            if is_whole and node.parent_node is not None:
                mutation.remove(node)
        else:
            taken = node if is_whole and action == "extract" else clone(node, node.node_document, is_whole)
            if not is_whole and isinstance(taken, CharacterData):
                taken.data = utf16_slice(taken.data, *_offsets(node, inner_start, inner_end))
            mutation.insert(output, taken)
        if is_whole:
            continue
        if not isinstance(node, CharacterData):
            pending += [(taken, piece) for piece in reversed(_pieces_of(node, inner_start, inner_end))]
        elif action != "clone":
            first, last = _offsets(node, inner_start, inner_end)
            replace_data(node, first, last - first, "")
    return fragment


def _offsets(node: Node, start: Point | None, end: Point | None) -> tuple[int, int]:
    return 0 if start is None else start.offset, node_length(node) if end is None else end.offset


def _pieces_of(parent: Node, start: Point | None, end: Point | None) -> list[_Piece]:
    first, last = 0, None
    head: list[_Piece] = []
    tail: list[_Piece] = []
    if start is not None:
        first = start.offset
        if start.node is not parent:
            head = [(child := child_towards(parent, start.node), start, None)]
            first = child.sibling_index() + 1
    if end is not None:
        last = end.offset
        if end.node is not parent:
            tail = [(child := child_towards(parent, end.node), None, end)]
            last = child.sibling_index()
    return [*head, *((child, None, None) for child in islice(parent.children(), first, last)), *tail]


def text_between(start: Point, end: Point) -> str:
    """https://dom.spec.whatwg.org/#dom-range-stringifier"""
    parts = []
    node = start.node if isinstance(start.node, CharacterData) else _node_after(start)
    stop = _node_after(end)
    while node is not None and node is not stop:
        if isinstance(node, Text):
            first = start.offset if node is start.node else 0
            parts.append(utf16_slice(node.data, first, end.offset if node is end.node else None))
        node = following(node)
    return joined(parts)


def _node_after(point: Point) -> Node | None:
    return child_at(*point) or following(point.node, skip_children=True)
