"""Boundary points, and how live ones follow changes to the tree. https://dom.spec.whatwg.org/#boundary-points"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.lookup import compare_positions
from hostobjects.dom.node import DOCTYPE, Node
from hostobjects.dom.world import Watcher
from hostobjects.idl import DOMException
from hostobjects.infra import utf16_length


class Point(NamedTuple):
    node: Node
    offset: int


def node_length(node: Node) -> int:
    return utf16_length(node.data) if isinstance(node, CharacterData) else sum(1 for _ in node.children())


def child_at(node: Node, index: int) -> Node | None:
    return next(islice(node.children(), index, None), None)


def checked_point(node: Node, offset: int) -> Point:
    if node.node_type == DOCTYPE:
        raise DOMException("a boundary point cannot be in a doctype", "InvalidNodeTypeError")
    if offset and (offset > node_length(node) if isinstance(node, CharacterData) else not child_at(node, offset - 1)):
        raise DOMException(f"the offset {offset} is past the end of the node", "IndexSizeError")
    return Point(node, offset)


def point_before(node: Node) -> Point:
    if node.parent_node is None:
        raise DOMException("the node has no parent", "InvalidNodeTypeError")
    return Point(node.parent_node, node.sibling_index())


def point_after(node: Node) -> Point:
    parent, index = point_before(node)
    return Point(parent, index + 1)


def child_towards(ancestor: Node, node: Node) -> Node:
    while node.parent_node is not ancestor and node.parent_node is not None:
        node = node.parent_node
    return node


def compare_points(a: Point, b: Point) -> int:
    """-1, 0 or 1, for two points in one tree. https://dom.spec.whatwg.org/#concept-range-bp-position"""
    if a.node is b.node:
        return (a.offset > b.offset) - (a.offset < b.offset)
    position = compare_positions(a.node, b.node)
    if position & Node.DOCUMENT_POSITION_CONTAINED_BY:
        return 1 if child_towards(a.node, b.node).sibling_index() < a.offset else -1
    if position & Node.DOCUMENT_POSITION_CONTAINS:
        return -1 if child_towards(b.node, a.node).sibling_index() < b.offset else 1
    return -1 if position & Node.DOCUMENT_POSITION_FOLLOWING else 1


class LivePoint:
    def __init__(self, node: Node, offset: int) -> None:
        self._by_node = node.node_document.world.watcher(_PointWatcher).by_node
        self.node, self.offset = node, offset
        self._by_node.setdefault(node, set()).add(self)

    @property
    def now(self) -> Point:
        return Point(self.node, self.offset)

    def move(self, node: Node, offset: int) -> None:
        if node is not self.node:
            self._by_node[self.node].remove(self)
            if not self._by_node[self.node]:
                del self._by_node[self.node]
            self._by_node.setdefault(node, set()).add(self)
        self.node, self.offset = node, offset


class _PointWatcher(Watcher):
    """Points are filed by node, so a change costs nothing for the ranges that are elsewhere."""

    def __init__(self) -> None:
        self.by_node: dict[Node | None, set[LivePoint]] = {}

    def _points_in(self, node: Node | None) -> list[LivePoint]:
        return list(self.by_node.get(node, ()))

    def _points_past(self, child: Node) -> list[LivePoint]:
        """Those in the parent that lie after `child`."""
        points = [point for point in self.by_node.get(child.parent_node, ()) if point.offset]
        index = child.sibling_index() if points else 0
        return [point for point in points if point.offset > index]

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        if nodes[-1].next_sibling is not None:
            for point in self._points_past(nodes[0]):
                point.offset += len(nodes)

    def removing(self, node: Node) -> None:
        for point in self._points_past(node):
            point.offset -= 1
        if containers := [each for each in (node, *node.descendants()) if each in self.by_node]:
            place = point_before(node)
            for container in containers:
                for point in self._points_in(container):
                    point.move(*place)

    def data_replaced(self, node: CharacterData, old: str, offset: int, removed: int, added: int) -> None:
        for point in self.by_node.get(node, ()):
            if point.offset > offset + removed:
                point.offset += added - removed
            elif point.offset > offset:
                point.offset = offset

    def text_split(self, node: Text, tail: Text, offset: int) -> None:
        for point in self._points_in(node):
            if point.offset > offset:
                point.move(tail, point.offset - offset)
        for point in self._points_in(node.parent_node):
            if point.now == point_after(node):
                point.offset += 1

    def text_merged(self, node: Text, other: Text, offset: int) -> None:
        for point in self._points_in(other):
            point.move(node, point.offset + offset)
        for point in self._points_in(other.parent_node):
            if point.now == point_before(other):
                point.move(node, offset)
