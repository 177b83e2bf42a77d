"""Scroll positions and the sizes that bound them. https://drafts.csswg.org/cssom-view/#scrolling"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from hostobjects.css.viewport import viewport_of
from hostobjects.events.dispatch import fire
from hostobjects.layout.box import AXES
from hostobjects.layout.boxes import box_of, rect_of
from hostobjects.layout.scrollers import scroll_position

if TYPE_CHECKING:
    from hostobjects.dom.element import Element


def client_size(scroller: Any, axis: int) -> float:
    if scroller is scroller.node_document:
        return 0 if scroller.window is None else viewport_of(scroller)[axis]
    box = box_of(scroller)
    if box is None or box.is_inline:
        return 0
    return float(box.extent(AXES[axis]) - box.border[1 - axis] - box.border[3 - axis])


def scroll_size(scroller: Any, axis: int) -> float:
    element = scroller.root_element if scroller is scroller.node_document else scroller
    box = element and box_of(element)
    content = 0 if box is None or box.is_inline else box.content(AXES[axis]) + sum(box.padding[1 - axis :: 2])
    return max(client_size(scroller, axis), content)


def _can_scroll(scroller: Any) -> bool:
    if scroller is scroller.node_document:
        return True
    box = box_of(scroller)
    return box is not None and any(box.declared.get(f"overflow-{a}") in ("auto", "scroll", "hidden") for a in "xy")


def scroll_to(scroller: Any, left: float | None, top: float | None) -> None:
    """None leaves an axis as it is."""
    old, window = scroll_position(scroller), scroller.node_document.window
    new = list(old)
    for axis, wanted in enumerate((left, top)):
        if wanted is not None and 0 < wanted < math.inf and _can_scroll(scroller):
            new[axis] = round(min(wanted, scroll_size(scroller, axis) - client_size(scroller, axis)))
        elif wanted is not None:
            new[axis] = 0
    if window is None or tuple(new) == old:
        return
    scroller.scroll_position = tuple(new)

    def notify() -> None:
        scroller.has_pending_scroll = False
        for type in "scroll", "scrollend":
            fire(scroller, type, bubbles=scroller is scroller.node_document)

    # One event a frame, so that a handler that scrolls again cannot spin.
    if not getattr(scroller, "has_pending_scroll", False):
        scroller.has_pending_scroll = True
        window.agent.set_timer(window, 16, notify)


def scroll_into_view(element: Element, block: str) -> None:
    """Departure: only vertically. https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view"""
    box = box_of(element)
    while box is not None:
        box = box.parent
        scroller = element.node_document if box is None else box.element
        if _can_scroll(scroller):
            rect = rect_of(element)
            to_start = rect.y - (0 if box is None else rect_of(box.element).y + box.border[0])
            to_end = to_start + rect.height - client_size(scroller, 1)
            nearest = sorted((to_start, 0, to_end))[1]
            distance = {"start": to_start, "end": to_end, "center": (to_start + to_end) / 2}.get(block, nearest)
            scroll_to(scroller, None, scroll_position(scroller)[1] + distance)
