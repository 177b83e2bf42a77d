"""The events of a mouse, in Chromium's order. https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.dom.shadow import flat_parent
from hostobjects.events.dispatch import dispatch
from hostobjects.events.ui import MouseEvent, PointerEvent
from hostobjects.html import focus
from hostobjects.html.attached import attached
from hostobjects.html.top_layer import TopLayer

Point = tuple[float, float]


def _coordinate(axis: int) -> Any:
    return property(lambda event: event.locate()[axis])


class _PersonsMouseEvent(MouseEvent):
    """Its place is measured only if a listener asks, since that takes the page's styles."""

    locate: Callable[[], Point]
    client_x = screen_x = _coordinate(0)
    client_y = screen_y = _coordinate(1)


class _PersonsPointerEvent(_PersonsMouseEvent, PointerEvent):
    pointer_id, pointer_type = 1, "mouse"


def _centre(element: Element) -> Point:
    from hostobjects.layout.boxes import rect_of

    x, y, width, height = rect_of(element)
    return int(x + width / 2), int(y + height / 2)


def flat_lineage(node: Node | None) -> Iterator[Node]:
    """The node and what holds it, innermost first."""
    while node is not None:
        yield node
        node = flat_parent(node)


class Mouse:
    def __init__(self) -> None:
        self._over: list[Node] = []
        """The lineage of what it was last moved to."""
        self._locate: Callable[[], Point] = lambda: (0, 0)

    def move_to(self, element: Element) -> None:
        self._locate = cache(partial(_centre, element))
        old = [node for node in self._over if node.is_connected and node.node_document.window is not None]
        new = self._over = list(flat_lineage(element))
        if old[:1] != new[:1]:
            self._cross("pointer", old, new)
            self._cross("mouse", old, new)
        self._fire("pointermove", element, button=-1)
        self._fire("mousemove", element, button=-1)

    def click(self, element: Element, times: int = 1, moves_focus: bool = True) -> None:
        lineage = list(flat_lineage(element))
        for count in range(1, times + 1):
            has_mouse_events = self._fire("pointerdown", _innermost_left(lineage), buttons=1, pressure=0.5)
            proceeds = has_mouse_events and self._fire("mousedown", _innermost_left(lineage), buttons=1, detail=count)
            if proceeds and moves_focus:
                _focus_by_mouse(_innermost_left(lineage))
            _dismiss_popovers(element)
            self._fire("pointerup", _innermost_left(lineage))
            if has_mouse_events:
                self._fire("mouseup", _innermost_left(lineage), detail=count)
            self._fire("click", _innermost_left(lineage), detail=count)
        if times == 2:
            self._fire("dblclick", _innermost_left(lineage), detail=2)

    def _cross(self, family: str, old: list[Node], new: list[Node]) -> None:
        shared = set(old) & set(new)
        left, entered = (old[0], new[0]) if shared else (None, None)
        if old:
            self._fire(f"{family}out", old[0], button=-1, related_target=entered)
        for node in old:
            if node not in shared:
                self._fire(f"{family}leave", node, button=-1, related_target=entered)
        self._fire(f"{family}over", new[0], button=-1, related_target=left)
        for node in reversed(new):
            if node not in shared:
                self._fire(f"{family}enter", node, button=-1, related_target=left)

    def _fire(self, type: str, target: Node, **fields: Any) -> bool:
        """A `button` of -1 means that none changed."""
        window, spreads = target.node_document.window, not type.endswith(("enter", "leave"))
        if window is None:
            return False
        is_pointer = type.startswith("pointer")
        fields["is_primary"] = is_pointer
        kind = _PersonsPointerEvent if is_pointer or type == "click" else _PersonsMouseEvent
        event = kind(type, bubbles=spreads, cancelable=spreads, composed=spreads, view=window, **fields)
        event.locate = self._locate
        if event.button == -1 and not is_pointer:
            event.button, event.has_button = 0, False
        return dispatch(target, event)


def _innermost_left(lineage: list[Node]) -> Node:
    """A listener may have removed what was under the mouse."""
    return next(node for node in lineage if node.is_connected or node is lineage[-1])


def _focus_by_mouse(target: Node) -> None:
    for node in flat_lineage(target):
        if isinstance(node, Element) and focus.is_focusable(node):
            focus.focus(node)
            return
    if (focused := target.node_document.focused) is not None:
        focus.blur(focused)


def _dismiss_popovers(element: Element) -> None:
    """https://html.spec.whatwg.org/multipage/popover.html#light-dismiss-open-popovers"""
    if (layer := attached(element.node_document, TopLayer)).popovers:
        names = "popover_target_element", "command_for_element"
        invoked = (getattr(node, name, None) for node in flat_lineage(element) for name in names)
        layer.hide_popovers_outside(element, *invoked)
