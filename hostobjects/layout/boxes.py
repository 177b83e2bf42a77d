"""Find an element's box, and keep the boxes that have been measured in step with the tree. Nothing here fetches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.css.cascade import Cascade, cascade_of
from hostobjects.css.computed import Style
from hostobjects.dom.namespaces import SVG
from hostobjects.dom.shadow import is_slot
from hostobjects.dom.world import Watcher
from hostobjects.layout.box import Box
from hostobjects.layout.scrollers import scroll_position

if TYPE_CHECKING:
    from hostobjects.dom.character_data import CharacterData
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node


class Rect(NamedTuple):
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0


class Boxes:
    """The boxes of one document, good for as long as its sheets and viewport stay the same."""

    def __init__(self, cascade: Cascade) -> None:
        self.cascade, self.sheets_stamp = cascade, cascade.sheets_stamp
        self.by_element: dict[Node | None, Box] = {}

    def box_for(self, style: Style, parent: Box | None) -> Box:
        box = self.by_element.get(style.element)
        if box is None or box.parent is not parent or box.declared != style.declared:
            self.forget(style.element)
            box = self.by_element[style.element] = Box(self, style, parent)
        return box

    def child_box(self, parent: Box, element: Element) -> Box | None:
        box = self.by_element.get(element)
        if box is not None and box.parent is parent:
            return box
        style = self.cascade.style_of(element)
        if style is None or not makes_box(style):
            return None
        box = self.by_element[element] = Box(self, style, parent)
        return box

    def forget(self, element: Node) -> None:
        """The boxes below go with it: they no longer have the right parent."""
        self.by_element.pop(element, None)
        self.reflow(element.parent_node, element)

    def reflow(self, parent: Any, child: Node | None, keep_child: bool = False) -> None:
        if parent is not None and parent.shadow is not None:
            self.by_element.pop(parent, None)
            parent, child, keep_child = parent.parent_node, parent, False
        box = self.by_element.get(parent.host if parent is not None and parent.is_shadow_root else parent)
        if box is not None and is_slot(box.element):
            child = None
        while box is not None and box.unplace(child, keep_child):
            child, keep_child, box = box.element, False, box.parent


class _Measurements(Watcher):
    """Departure: a change that restyles only siblings leaves their old sizes in place until they are asked for."""

    def __init__(self) -> None:
        self.by_document: dict[Document, Boxes] = {}

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        if parent.is_connected and (boxes := self.by_document.get(parent.node_document)):
            boxes.reflow(parent, nodes[0].previous_sibling, keep_child=True)

    def removing(self, node: Node) -> None:
        if node.is_connected and (boxes := self.by_document.get(node.node_document)):
            boxes.forget(node)

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if old != new:
            self.removing(element)

    def data_replaced(self, node: CharacterData, old: str, offset: int, removed: int, added: int) -> None:
        self.removing(node)


def makes_box(style: Style) -> bool:
    element, parent = style.element, style.parent
    if element.local_name == "noscript" or ("display" in style.declared and style.value("display") == "none"):
        return False
    if parent is None or parent.element.local_name != "details" or "open" in parent.element.attrs:
        return True
    return element.local_name == "summary"


def rendered_styles(element: Element) -> list[Style]:
    """The styles of the element and its ancestors, or nothing if it is not rendered."""
    style = cascade_of(element.node_document).style_of(element) if element.is_connected else None
    styles = []
    while style is not None:
        if not makes_box(style):
            return []
        styles.append(style)
        style = style.parent
    return styles


def is_rendered(element: Element) -> bool:
    return bool(rendered_styles(element))


def box_of(element: Element) -> Box | None:
    if not (styles := rendered_styles(element)) or styles[0].value("display") == "contents":
        return None
    document, cascade = element.node_document, styles[0].cascade
    known = document.world.watcher(_Measurements).by_document
    if document not in known or known[document].sheets_stamp != cascade.sheets_stamp:
        known[document] = Boxes(cascade)
    box = None
    for style in reversed(styles):
        box = known[document].box_for(style, box)
    return box


def rect_of(element: Element) -> Rect:
    """The border box, from the corner of the viewport. Transforms are not applied."""
    if (box := box_of(element)) is None:
        return Rect()
    drawing = box
    if element.namespace == SVG and element.local_name != "svg" and hasattr(element, "bounding_box"):
        while drawing.element.local_name != "svg" and drawing.parent is not None:
            drawing = drawing.parent
        x, y, *size = element.bounding_box()
    else:
        x, y, *size = 0, 0, *box.size()
    left, top = drawing.origin()
    x, y = x + left, y + top
    while box is not None and box.position != "fixed":
        box = box.parent
        left, top = scroll_position(element.node_document if box is None else box.element)
        x, y = x - left, y - top
    return Rect(x, y, *size)
