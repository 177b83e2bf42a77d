"""An element's estimated box.

Departure: this is not CSS layout. Sizes that a style gives are honoured. Otherwise blocks fill their container and
stack, other boxes and text fill lines at half an em a character, and a row's items stand side by side. That is enough
for sizes to grow with content and positions with order, which is what scripts loop on.

A box places its children only as far as it is asked to, and a change undoes the placing only from that child on.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.css.computed import Style
from hostobjects.css.properties import SIDES
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import ELEMENT, TEXT
from hostobjects.dom.shadow import flat_children, is_slot
from hostobjects.infra import collapse_whitespace

if TYPE_CHECKING:
    from hostobjects.dom.node import Node
    from hostobjects.layout.boxes import Boxes

MAX_DEPTH = 64
"""The content of deeper boxes is not measured."""
LEAST_SIZE = 18.0
"""What an empty box reports, unless its style says otherwise: its content or size may be in something we never load."""

AXES = ("width", "height")

_SIZE_PROPERTIES = frozenset(limit + name for limit in ("", "min-", "max-") for name in AXES)
_NO_LIMITS = dict.fromkeys(AXES, (0.0, math.inf))
_NO_EDGES = (0.0, 0.0, 0.0, 0.0)
_EDGE_NAMES = {
    edge: [edge.replace("*", side) for side in SIDES] for edge in ("margin-*", "border-*-width", "padding-*")
}
_EDGE_PROPERTIES = frozenset(name for names in _EDGE_NAMES.values() for name in names) | {
    f"border-{side}-style" for side in SIDES
}
_NATURAL_SIZES = {
    **dict.fromkeys(["canvas", "iframe", "video", "svg", "embed", "object"], (300, 150)),
    **dict.fromkeys(["input", "select", "progress", "meter"], (150, 21)),
    "img": (LEAST_SIZE, LEAST_SIZE),
    "textarea": (180, 36),
}
_BLOCKS = frozenset(["block", "flex", "grid", "list-item", "flow-root", "-webkit-box", "contents", "table"])
_DIMENSION = re.compile(r"\s*([0-9]{1,7}(?:\.[0-9]+)?)(%?)")


class _Placed(NamedTuple):
    """Where a child went, and the state of the flow after it."""

    node: Node | None
    x: float
    y: float
    line_width: float
    line_top: float
    bottom: float
    margin_below: float
    widest: float


_START = _Placed(None, 0, 0, 0, 0, 0, 0, 0)


class Box:
    def __init__(self, boxes: Boxes, style: Style, parent: Box | None) -> None:
        self.boxes, self.element, self.parent, self.declared = boxes, style.element, parent, style.declared
        self.depth: int = 0 if parent is None else parent.depth + 1
        display = style.value("display")
        self.position = style.value("position") if "position" in style.declared else "static"
        self.is_out_of_flow = self.position in ("absolute", "fixed")
        self.natural_size = _NATURAL_SIZES.get(self.element.local_name)
        self.is_inline = display == "inline" and self.natural_size is None
        self.is_row = display == "table-row" or (
            display.endswith("flex") and style.value("flex-direction").startswith("row")
        )
        self.is_flex = display.endswith("flex")
        self.is_table = display == "table"
        self.is_absent = display == "contents"
        """Its children take their percentages from its container."""
        self.wraps = not self.is_row or style.value("flex-wrap") != "nowrap"
        self.is_block = (
            (display in _BLOCKS or display.endswith(("-group", "-row", "-caption")))
            and not (self.is_out_of_flow or (parent is not None and parent.is_row))
            and ("float" not in style.declared or style.value("float") == "none")
        )
        self.container = self._containing_size()
        self.stretches = self.is_flex and style.value("align-items") in ("normal", "stretch")
        self._read_sizes(style)
        self._placed: list[_Placed] = []
        self._indexes: dict[Node | None, int] = {}
        self._is_complete = self.natural_size is not None or self.depth >= MAX_DEPTH

    def _containing_size(self) -> tuple[float, float | None]:
        box = self.parent
        while self.is_out_of_flow and box is not None and (box.position == "static" or self.position == "fixed"):
            box = box.parent
        if box is None:
            return self.boxes.cascade.viewport
        top, right, bottom, left = box.padding if self.is_out_of_flow else _NO_EDGES
        height = box.given["height"]
        return box.room + left + right, None if height is None else height + top + bottom

    def _read_sizes(self, style: Style) -> None:
        whole = self.container[0]
        self.margin: Any = _NO_EDGES
        self.border: Any = _NO_EDGES
        self.padding: Any = _NO_EDGES
        if not _EDGE_PROPERTIES.isdisjoint(style.declared):
            self.margin, self.border, self.padding = (
                [style.pixels(name, whole) or 0 for name in names] for names in _EDGE_NAMES.values()
            )
        self.insets = {} if self.position == "static" else self._insets(style)
        is_sized = (
            self.insets or self.natural_size or not _SIZE_PROPERTIES.isdisjoint([*style.declared, *style.element.attrs])
        )
        self.limits = {name: self._limits(style, name) for name in AXES} if is_sized else _NO_LIMITS
        self.given = {name: self._given(style, name) for name in AXES} if is_sized else dict.fromkeys(AXES)
        """The size of the content, where it does not depend on the content."""
        spare = whole - self.frame("width") - self.margin[1] - self.margin[3]
        grows = "flex-grow" in style.declared and style.value("flex-grow") != "0"
        if self.given["width"] == 0 and (self.is_table or (grows and self.parent is not None and self.parent.is_row)):
            self.given["width"] = None
        fills = (self.is_block and not self.is_table) or grows
        self.fills_room = self.given["width"] is None and fills and self.natural_size is None
        if self.fills_room:
            self.given["width"] = self._limited("width", spare)
        if (height := self.container[1]) is not None and self._fills_height(style, grows):
            self.given["height"] = self._limited("height", height - self.frame("height"))
        width = self.given["width"]
        self.room: float = max(0, spare) if width is None else width
        if self.is_block and spare > self.room and self.margin is not _NO_EDGES:
            automatic = [index for index in (1, 3) if style.declared.get(f"margin-{SIDES[index]}") == "auto"]
            for index in automatic:
                self.margin[index] = (spare - self.room) / len(automatic)

    def _fills_height(self, style: Style, grows: bool) -> bool:
        """Departure: a growing item gets all of its column, whatever its siblings take."""
        parent, height = self.parent, self.given["height"]
        if self.is_absent or parent is None or not parent.is_flex or self.is_out_of_flow:
            return self.is_absent
        if parent.is_row:
            is_stretched = parent.stretches and style.value("align-self") in ("auto", "normal", "stretch")
            return height is None and is_stretched and not parent.wraps
        may_overflow = "min-height" in style.declared or style.value("overflow-y") != "visible"
        return grows and (height == 0 or (height is None and may_overflow))

    def _insets(self, style: Style) -> dict[str, float]:
        width, height = self.container
        values = {side: style.pixels(side, width if side in ("left", "right") else height or 0) for side in SIDES}
        return {side: value for side, value in values.items() if value is not None}

    def _content_size(self, style: Style, name: str) -> float | None:
        is_width = name.endswith("width")
        size = style.pixels(name, self.container[not is_width]) if name in style.declared else None
        if size is None or self.is_inline:
            return None
        frame = self.frame("width" if is_width else "height") if style.value("box-sizing") == "border-box" else 0
        return max(0, size - frame)

    def _limits(self, style: Style, name: str) -> tuple[float, float]:
        most = self._content_size(style, f"max-{name}")
        return self._content_size(style, f"min-{name}") or 0, math.inf if most is None else most

    def _limited(self, name: str, size: float) -> float:
        least, most = self.limits[name]
        return max(least, min(most, size))

    def _given(self, style: Style, name: str) -> float | None:
        size, whole, element = self._content_size(style, name), self.container[name == "height"], self.element
        takes_attribute = self.natural_size or element.namespace != HTML or element.local_name in ("table", "td", "th")
        if size is None and takes_attribute and (match := _DIMENSION.match(element.attrs.get(name, ""))):
            size = (whole and float(match[1]) * whole / 100) if match[2] else float(match[1])
        ends = [self.insets.get(side) for side in SIDES[name == "width" :: 2]] if self.is_out_of_flow else [None]
        if size is None and whole is not None and None not in ends:
            size = whole - sum(filter(None, ends)) - self.frame(name)
        if size is None and self.natural_size is not None:
            size = self.natural_size[name == "height"]
        return None if size is None else self._limited(name, size)

    def frame(self, name: str) -> float:
        """The padding and border along the width or the height."""
        if self.padding is _NO_EDGES:
            return 0
        first = name == "width"
        return float(self.padding[first] + self.padding[first + 2] + self.border[first] + self.border[first + 2])

    def content(self, name: str) -> float:
        """What the children take up."""
        last = self._place_before(None)
        return last.widest if name == "width" else last.bottom

    def _outer(self, name: str) -> float:
        size = self.given[name]
        if size is None or (self.is_absent and name == "height"):
            size = self._limited(name, min(self.content(name), self.room if name == "width" else math.inf))
        return size + self.frame(name)

    def _needed_width(self) -> float:
        """What it takes from its siblings, and asks of a parent that fits its content."""
        return self.content("width") + self.frame("width") if self.fills_room else self._outer("width")

    def extent(self, name: str) -> float:
        """The width or height of the border box, as scripts are told it."""
        size = self._outer(name)
        is_empty = self.given[name] is None and size == self.frame(name)
        return size + self._limited(name, LEAST_SIZE) if is_empty else size

    def size(self) -> tuple[float, float]:
        return self.extent("width"), self.extent("height")

    def inset(self, side: str) -> float:
        """The used `top`, `right`, `bottom` or `left`."""
        opposite = self.insets.get(SIDES[SIDES.index(side) - 2], 0)
        return self.insets.get(side, -opposite if self.position == "relative" else 0)

    def origin(self) -> tuple[float, float]:
        """The corner of the border box, from the corner of the document."""
        chain = [self]
        while (parent := chain[-1].parent) is not None:
            chain.append(parent)
        corner = anchor = [0.0, 0.0]
        for box in reversed(chain):
            corner = box._corner(corner, [0.0, 0.0] if box.position == "fixed" else anchor)
            if box.position != "static":
                anchor = [corner[0] + box.border[3], corner[1] + box.border[0]]
        return corner[0], corner[1]

    def _corner(self, parent_corner: list[float], anchor: list[float]) -> list[float]:
        corner = []
        for axis, (name, start, end) in enumerate([("width", 3, 1), ("height", 0, 2)]):
            near, far = self.insets.get(SIDES[start]), self.insets.get(SIDES[end])
            if self.is_out_of_flow and near is not None:
                at = anchor[axis] + near + self.margin[start]
            elif self.is_out_of_flow and far is not None and (whole := self.container[axis]) is not None:
                at = anchor[axis] + whole - far - self.margin[end] - self._outer(name)
            elif (parent := self.parent) is not None:
                at = parent_corner[axis] + parent.border[start] + parent.padding[start] + parent._offset_of(self)[axis]
            else:
                at = self.margin[start]
            corner.append(at + (self.inset(SIDES[start]) if self.position == "relative" else 0))
        return corner

    def _offset_of(self, child: Box) -> tuple[float, float]:
        """It needs the sizes of earlier siblings, but not that of the child."""
        if self.is_placed(child.element):
            return self._placed[self._indexes[child.element]][1:3]
        return self._start_of(self._place_before(child.element), child)

    def is_placed(self, node: Node | None) -> bool:
        index = self._indexes.get(node, len(self._placed))
        return index < len(self._placed) and self._placed[index].node is node

    def unplace(self, node: Node | None, keep_it: bool = False) -> bool:
        """Forget the flow from a child on, or all of it. Whether the box had got that far."""
        if node is not None and not self.is_placed(node):
            return False
        del self._placed[0 if node is None else self._indexes[node] + keep_it :]
        self._is_complete = self.natural_size is not None or self.depth >= MAX_DEPTH
        return True

    def _unplaced_children(self) -> Iterator[Any]:
        if is_slot(self.element):
            yield from list(flat_children(self.element))[len(self._placed) :]
            return
        last: Any = self._placed[-1].node if self._placed else None
        node = (self.element.shadow or self.element).first_child if last is None else last.next_sibling
        while node is not None:
            yield node
            node = node.next_sibling

    def _place_before(self, wanted: Node | None) -> _Placed:
        state = self._placed[-1] if self._placed else _START
        if self._is_complete:
            return state
        for node in self._unplaced_children():
            if node is wanted:
                return state
            if node.node_type == TEXT and not node.data.isspace() and node.data:
                state = self._after_text(state, node)
            elif node.node_type == ELEMENT and (child := self.boxes.child_box(self, node)) is not None:
                state = self._after_box(state, child)
            else:
                state = _Placed(node, *state[1:])
            self._indexes[node] = len(self._placed)
            self._placed.append(state)
        self._is_complete = True
        return state

    def _after_text(self, state: _Placed, node: Any) -> _Placed:
        style = self.boxes.cascade.style_of(self.element)
        assert style is not None
        length, height = text_size(style, collapse_whitespace(node.data))
        width, room = state.line_width + length, max(self.room, LEAST_SIZE)
        breaks = math.ceil(width / room) - 1 if width > room and style.value("text-wrap-mode") == "wrap" else 0
        top = (state.line_top if state.line_width else state.bottom + state.margin_below) + breaks * height
        widest = max(state.widest, room if breaks else width)
        return _Placed(node, 0, 0, width - breaks * room, top, max(state.bottom, top + height), 0, widest)

    def _start_of(self, state: _Placed, child: Box) -> tuple[float, float]:
        above, right, _, left = child.margin
        if child.is_out_of_flow or child.is_block:
            return left, state.bottom + max(above, state.margin_below)
        x = state.line_width
        if self.wraps and (x == 0 or x + left + child._needed_width() + right > self.room):
            return left, state.bottom + state.margin_below + above
        return x + left, state.line_top + above

    def _after_box(self, state: _Placed, child: Box) -> _Placed:
        node, (above, right, below, _) = child.element, child.margin
        x, y = self._start_of(state, child)
        if child.is_out_of_flow:
            return _Placed(node, x, y, *state[3:])
        if node.local_name == "br":
            bottom = state.bottom + (0 if state.line_width else LEAST_SIZE)
            return _Placed(node, x, y, 0, bottom, bottom, 0, state.widest)
        bottom = y + child._outer("height")
        if child.is_block:
            return _Placed(node, x, y, 0, bottom, bottom, below, max(state.widest, child._needed_width()))
        end = x + child._needed_width() + right
        return _Placed(node, x, y, end, y - above, max(state.bottom, bottom + below), 0, max(state.widest, end))


def text_size(style: Style, text: str) -> tuple[float, float]:
    """The width of the text on one line, and the height of a line."""
    font_size, line_height = style.font_size(), style.value("line-height")
    if line_height.replace(".", "").isdigit():
        return len(text) * font_size / 2, float(line_height) * font_size
    return len(text) * font_size / 2, style.pixels("line-height") or round(font_size * 1.15)
