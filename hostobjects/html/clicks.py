"""https://html.spec.whatwg.org/multipage/webappapis.html#fire-a-synthetic-pointer-event"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.events.dispatch import dispatch
from hostobjects.events.event import Event
from hostobjects.events.ui import PointerEvent


def fire_click(element: Element, cause: Event | None) -> None:
    """A click that stands for a key, or for a click on a label, is as trusted as its cause."""
    view = element.node_document.window
    click = PointerEvent("click", bubbles=True, cancelable=True, composed=True, view=view, pointer_id=-1)
    if isinstance(cause, PointerEvent):
        click.detail, click.pointer_id, click.pointer_type = cause.detail, cause.pointer_id, cause.pointer_type
    dispatch(element, click, trusted=cause is not None and cause.is_trusted)
