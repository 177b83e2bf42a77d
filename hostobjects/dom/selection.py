"""https://w3c.github.io/selection-api/#selection-interface"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.boundary import Point, checked_point, compare_points, node_length
from hostobjects.dom.node import Node
from hostobjects.dom.range import Range
from hostobjects.events.dispatch import fire
from hostobjects.idl import DOMException, PlatformObject, UnsignedLong, attribute, interface, method

if TYPE_CHECKING:
    from hostobjects.dom.document import Document


@interface()
class Selection(PlatformObject):
    range: Range | None = None
    _is_backwards = _has_queued_event = False

    def __init__(self, document: Document) -> None:
        self._document = document

    def _select(self, range: Range | None, is_backwards: bool = False) -> None:
        window = self._document.window
        if range is not self.range and window is not None and not self._has_queued_event:
            self._has_queued_event = True
            window.agent.queue_task(window, self._announce_change)
        self.range, self._is_backwards = range, is_backwards

    def _announce_change(self) -> None:
        self._has_queued_event = False
        fire(self._document, "selectionchange")

    def _select_between(self, anchor: Point, focus: Point) -> None:
        if self._can_hold(anchor.node) and self._can_hold(focus.node):
            if anchor.node.root() is not focus.node.root():
                anchor = focus
            is_backwards = compare_points(focus, anchor) < 0
            self._select(Range(*focus, *anchor) if is_backwards else Range(*anchor, *focus), is_backwards)

    def _can_hold(self, node: Node) -> bool:
        return node.is_connected and node.node_document is self._document

    def _required_range(self) -> Range:
        if self.range is None:
            raise DOMException("nothing is selected", "InvalidStateError")
        return self.range

    def _end(self, is_focus: bool) -> Point | None:
        if self.range is None:
            return None
        return (self.range.end if is_focus != self._is_backwards else self.range.start).now

    @attribute
    def anchor_node(self) -> Node | None:
        return point.node if (point := self._end(is_focus=False)) else None

    @attribute
    def anchor_offset(self) -> int:
        return point.offset if (point := self._end(is_focus=False)) else 0

    @attribute
    def focus_node(self) -> Node | None:
        return point.node if (point := self._end(is_focus=True)) else None

    @attribute
    def focus_offset(self) -> int:
        return point.offset if (point := self._end(is_focus=True)) else 0

    base_node, base_offset, extent_node, extent_offset = anchor_node, anchor_offset, focus_node, focus_offset

    @attribute
    def is_collapsed(self) -> bool:
        return self.range is None or self.range.collapsed

    @attribute
    def range_count(self) -> int:
        return int(self.range is not None)

    @attribute
    def type(self) -> str:
        return "None" if self.range is None else "Caret" if self.range.collapsed else "Range"

    @attribute
    def direction(self) -> str:
        return "none" if self.is_collapsed else "backward" if self._is_backwards else "forward"

    @method
    def get_range_at(self, index: UnsignedLong) -> Range:
        if index or self.range is None:
            raise DOMException(f"the selection has no range {index}", "IndexSizeError")
        return self.range

    @method
    def add_range(self, range: Range) -> None:
        if self.range is None and self._can_hold(range.start.node):
            self._select(range)

    @method
    def remove_range(self, range: Range) -> None:
        if range is not self.range:
            raise DOMException("the range is not the selection's", "NotFoundError")
        self._select(None)

    @method
    def remove_all_ranges(self) -> None:
        self._select(None)

    @method
    def collapse(self, node: Node | None, offset: UnsignedLong = 0) -> None:
        if node is None:
            self._select(None)
        else:
            self.set_base_and_extent(node, offset, node, offset)

    empty, set_position = remove_all_ranges, collapse

    @method
    def collapse_to_start(self) -> None:
        self.collapse(*self._required_range().start.now)

    @method
    def collapse_to_end(self) -> None:
        self.collapse(*self._required_range().end.now)

    @method
    def extend(self, node: Node, offset: UnsignedLong = 0) -> None:
        if self._can_hold(node):
            range = self._required_range()
            self._select_between((range.end if self._is_backwards else range.start).now, checked_point(node, offset))

    @method
    def set_base_and_extent(
        self, anchor: Node, anchor_offset: UnsignedLong, focus: Node, focus_offset: UnsignedLong
    ) -> None:
        self._select_between(checked_point(anchor, anchor_offset), checked_point(focus, focus_offset))

    @method
    def select_all_children(self, node: Node) -> None:
        self._select_between(checked_point(node, 0), Point(node, sum(1 for _ in node.children())))

    @method
    def delete_from_document(self) -> None:
        if self.range is not None:
            self.range.delete_contents()

    @method
    def contains_node(self, node: Node, allow_partial_containment: bool = False) -> bool:
        if self.range is None or not self.range.shares_tree_with(node):
            return False
        first, last = Point(node, 0), Point(node, node_length(node))
        if allow_partial_containment:
            first, last = last, first
        return compare_points(self.range.start.now, first) <= 0 <= compare_points(self.range.end.now, last)

    @method
    def to_string(self) -> str:
        """Departure: the range's text, not the rendered text."""
        return "" if self.range is None else self.range.to_string()
