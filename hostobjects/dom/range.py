"""https://dom.spec.whatwg.org/#ranges"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.dom import mutation
from hostobjects.dom.boundary import (
    LivePoint,
    Point,
    checked_point,
    child_at,
    compare_points,
    node_length,
    point_after,
    point_before,
)
from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.node import ATTRIBUTE, DOCTYPE, DOCUMENT, FRAGMENT, Node
from hostobjects.dom.range_contents import Action, common_ancestor, place_left_by, take_contents, text_between
from hostobjects.dom.text_editing import split_text
from hostobjects.dom.validation import check_insertion, hierarchy_error, pre_insert
from hostobjects.idl import (
    Current,
    DOMException,
    PlatformObject,
    UnsignedLong,
    UnsignedShort,
    attribute,
    constructor,
    interface,
    method,
)

if TYPE_CHECKING:
    from hostobjects.window.window import Window


@interface()
class AbstractRange(PlatformObject):
    start: Point | LivePoint
    end: Point | LivePoint

    @attribute
    def start_container(self) -> Node:
        return self.start.node

    @attribute
    def start_offset(self) -> int:
        return self.start.offset

    @attribute
    def end_container(self) -> Node:
        return self.end.node

    @attribute
    def end_offset(self) -> int:
        return self.end.offset

    @attribute
    def collapsed(self) -> bool:
        return self.start.node is self.end.node and self.start.offset == self.end.offset


class StaticRangeInit(TypedDict):
    start_container: Node
    start_offset: UnsignedLong
    end_container: Node
    end_offset: UnsignedLong


@interface()
class StaticRange(AbstractRange):
    def __init__(self, start: Point, end: Point) -> None:
        self.start, self.end = start, end

    @classmethod
    @constructor
    def construct(cls, init: StaticRangeInit) -> StaticRange:
        start, end = init["start_container"], init["end_container"]
        if {start.node_type, end.node_type} & {DOCTYPE, ATTRIBUTE}:
            raise DOMException("a range cannot start or end in a doctype or an attribute", "InvalidNodeTypeError")
        return cls(Point(start, init["start_offset"]), Point(end, init["end_offset"]))


@interface()
class Range(AbstractRange):
    START_TO_START, START_TO_END, END_TO_END, END_TO_START = range(4)
    start: LivePoint
    end: LivePoint

    def __init__(self, start_node: Node, start_offset: int, end_node: Node, end_offset: int) -> None:
        self.start, self.end = LivePoint(start_node, start_offset), LivePoint(end_node, end_offset)

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window]) -> Range:
        return cls(scope.document, 0, scope.document, 0)

    def span(self, start: Point, end: Point) -> None:
        self.start.move(*start)
        self.end.move(*end)

    def shares_tree_with(self, node: Node) -> bool:
        return node.root() is self.start.node.root()

    def _start_at(self, point: Point) -> None:
        keeps_end = self.shares_tree_with(point.node) and compare_points(point, self.end.now) <= 0
        self.span(point, self.end.now if keeps_end else point)

    def _end_at(self, point: Point) -> None:
        keeps_start = self.shares_tree_with(point.node) and compare_points(point, self.start.now) >= 0
        self.span(self.start.now if keeps_start else point, point)

    @attribute
    def common_ancestor_container(self) -> Node:
        return common_ancestor(self.start.node, self.end.node)

    @method
    def set_start(self, node: Node, offset: UnsignedLong) -> None:
        self._start_at(checked_point(node, offset))

    @method
    def set_end(self, node: Node, offset: UnsignedLong) -> None:
        self._end_at(checked_point(node, offset))

    @method
    def set_start_before(self, node: Node) -> None:
        self._start_at(point_before(node))

    @method
    def set_start_after(self, node: Node) -> None:
        self._start_at(point_after(node))

    @method
    def set_end_before(self, node: Node) -> None:
        self._end_at(point_before(node))

    @method
    def set_end_after(self, node: Node) -> None:
        self._end_at(point_after(node))

    @method
    def collapse(self, to_start: bool = False) -> None:
        point = (self.start if to_start else self.end).now
        self.span(point, point)

    @method
    def select_node(self, node: Node) -> None:
        self.span(point_before(node), point_after(node))

    @method
    def select_node_contents(self, node: Node) -> None:
        self.span(checked_point(node, 0), Point(node, node_length(node)))

    @method
    def compare_boundary_points(self, how: UnsignedShort, source: Range) -> int:
        if how > self.END_TO_START:
            raise DOMException(f"{how} is not a way to compare ranges", "NotSupportedError")
        self._require_same_tree(source.start.node)
        own = self.end if how in (self.START_TO_END, self.END_TO_END) else self.start
        other = source.end if how in (self.END_TO_END, self.END_TO_START) else source.start
        return compare_points(own.now, other.now)

    def _require_same_tree(self, node: Node) -> None:
        if not self.shares_tree_with(node):
            raise DOMException("the range is in another tree", "WrongDocumentError")

    @method
    def delete_contents(self) -> None:
        self._cut("delete")

    @method
    def extract_contents(self) -> DocumentFragment:
        return self._cut("extract")

    def _cut(self, action: Action) -> DocumentFragment:
        start, end = self.start.now, self.end.now
        place = place_left_by(start, end)
        fragment = take_contents(start, end, action)
        self.span(place, place)
        return fragment

    @method
    def clone_contents(self) -> DocumentFragment:
        return take_contents(self.start.now, self.end.now, "clone")

    @method
    def insert_node(self, node: Node) -> None:
        """https://dom.spec.whatwg.org/#concept-range-insert"""
        container, offset = self.start.now
        parent = container.parent_node if isinstance(container, Text) else container
        if parent is None or isinstance(parent, CharacterData) or container is node:
            raise hierarchy_error("the node cannot be inserted at the start of this range")
        before = container if isinstance(container, Text) else child_at(container, offset)
        check_insertion(parent, node, before)
        if isinstance(container, Text):
            before = split_text(container, offset)
        if before is node:
            before = node.next_sibling
        if node.parent_node is not None:
            mutation.remove(node)
        new_offset = node_length(parent) if before is None else before.sibling_index()
        new_offset += node_length(node) if node.node_type == FRAGMENT else 1
        pre_insert(parent, node, before)
        if self.collapsed:
            self.end.move(parent, new_offset)

    @method
    def surround_contents(self, new_parent: Node) -> None:
        ends = [each.parent_node if isinstance(each, Text) else each for each in (self.start.node, self.end.node)]
        if ends[0] is not ends[1]:
            raise DOMException("the range contains only a part of a node that is not text", "InvalidStateError")
        if new_parent.node_type in (DOCUMENT, DOCTYPE, FRAGMENT):
            raise DOMException("this kind of node cannot surround a range", "InvalidNodeTypeError")
        contents = self.extract_contents()
        mutation.remove_children(new_parent)
        self.insert_node(new_parent)
        pre_insert(new_parent, contents, None)
        self.select_node(new_parent)

    @method
    def clone_range(self) -> Range:
        return Range(*self.start.now, *self.end.now)

    @method
    def detach(self) -> None:
        """The standard keeps this method and has it do nothing."""

    @method
    def is_point_in_range(self, node: Node, offset: UnsignedLong) -> bool:
        return self.shares_tree_with(node) and self.compare_point(node, offset) == 0

    @method
    def compare_point(self, node: Node, offset: UnsignedLong) -> int:
        self._require_same_tree(node)
        point = checked_point(node, offset)
        return -1 if compare_points(point, self.start.now) < 0 else max(compare_points(point, self.end.now), 0)

    @method
    def intersects_node(self, node: Node) -> bool:
        if not self.shares_tree_with(node):
            return False
        return node.parent_node is None or (
            compare_points(point_before(node), self.end.now) < 0 < compare_points(point_after(node), self.start.now)
        )

    @method
    def to_string(self) -> str:
        return text_between(self.start.now, self.end.now)
