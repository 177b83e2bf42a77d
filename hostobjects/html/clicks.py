"""https://html.spec.whatwg.org/multipage/webappapis.html#fire-a-synthetic-pointer-event"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.events.dispatch import dispatch
from hostobjects.events.ui import PointerEvent


def fire_click(element: Element) -> None:
    view = element.node_document.window
    click = PointerEvent("click", bubbles=True, cancelable=True, composed=True, view=view, pointer_id=-1)
    dispatch(element, click, trusted=False)
