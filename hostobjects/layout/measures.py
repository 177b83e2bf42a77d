"""The offsets, rectangles and hit tests of CSSOM View. https://drafts.csswg.org/cssom-view/"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.css.viewport import viewport_of
from hostobjects.dom.lookup import retarget
from hostobjects.dom.node import ELEMENT, TEXT
from hostobjects.dom.shadow import flat_children, flat_parent
from hostobjects.html.document_accessors import body_of
from hostobjects.infra import utf16_slice
from hostobjects.layout.box import MAX_DEPTH, text_size
from hostobjects.layout.boxes import Rect, box_of, rect_of, rendered_styles

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node
    from hostobjects.dom.range import Range


def offset_parent(element: Element) -> Element | None:
    box, body = box_of(element), body_of(element.node_document)
    if box is None or element is body or box.position == "fixed":
        return None
    is_static = box.position == "static"
    while (box := box.parent) is not None:
        other = box.element
        is_cell = is_static and other.local_name in ("td", "th", "table")
        if (box.position != "static" or other is body or is_cell) and retarget(other, element) is other:
            return other
    return None


def offset(element: Element, axis: int) -> float:
    if (box := box_of(element)) is None or element is body_of(element.node_document):
        return 0
    parent = offset_parent(element)
    outer = box_of(parent) if parent else None
    if outer is None or (outer.element.local_name == "body" and outer.position == "static"):
        return box.origin()[axis]
    return float(box.origin()[axis] - outer.origin()[axis] - outer.border[0 if axis else 3])


def is_visible(element: Element, by_opacity: bool, by_visibility: bool) -> bool:
    styles = rendered_styles(element)
    if not styles or styles[0].value("display") == "contents":
        return False
    if by_visibility and styles[0].value("visibility") != "visible":
        return False
    if by_opacity and any(style.value("opacity") == "0" for style in styles):
        return False
    return all(style.value("content-visibility") != "hidden" for style in styles[1:])


def range_rect(span: Range) -> Rect | None:
    """Departure: the box of the closest element around the range, cut to length if the range is in one text."""
    node: Any = span.common_ancestor_container
    element: Any = node if node.node_type == ELEMENT else flat_parent(node)
    if element is None or element.node_type != ELEMENT or not (styles := rendered_styles(element)):
        return None
    rect = rect_of(element)
    if node.node_type != TEXT:
        return None if span.collapsed else rect
    before = text_size(styles[0], utf16_slice(node.data, 0, span.start_offset))[0]
    return Rect(
        rect.x + before, rect.y, *text_size(styles[0], utf16_slice(node.data, span.start_offset, span.end_offset))
    )


def elements_at(root: Node, x: float, y: float) -> list[Element]:
    """From the front to the back. Departure: later boxes are in front, and none is hit outside its parent."""
    document = root.node_document
    width, height = viewport_of(document)
    top = document.root_element
    if top is None or document.window is None or not (0 <= x <= width and 0 <= y <= height):
        return []
    hits: list[Element] = []
    pending: list[tuple[Any, int]] = [(child, 0) for child in reversed(list(top.child_elements()))]
    while pending:
        element, depth = pending.pop()
        if not (styles := rendered_styles(element)) or depth > MAX_DEPTH:
            continue
        rect, style = rect_of(element), styles[0]
        is_inside = rect.x <= x < rect.x + rect.width and rect.y <= y < rect.y + rect.height
        if is_inside and style.value("pointer-events") != "none" and style.value("visibility") == "visible":
            hits.append(retarget(element, root))
        if is_inside or element.local_name in ("body", "slot"):
            pending += [(each, depth + 1) for each in flat_children(element) if each.node_type == ELEMENT][::-1]
    return list(dict.fromkeys([*reversed(hits), top]))
