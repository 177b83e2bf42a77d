"""https://html.spec.whatwg.org/multipage/popover.html#the-popover-attribute"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.html import focus
from hostobjects.html.attached import attached
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import set_or_remove
from hostobjects.html.top_layer import TopLayer, popover_kind
from hostobjects.idl import UNDEFINED, DOMException, Partial, Undefined

_element = Partial("HTMLElement")


class PopoverOptions(TypedDict, total=False):
    source: HTMLElement
    force: bool


@_element.getter
def popover(self: HTMLElement) -> str | None:
    return popover_kind(self)


@_element.setter
def set_popover(self: HTMLElement, value: str | None) -> None:
    set_or_remove(self, "popover", value)


def _can_change(element: HTMLElement, opening: bool) -> bool:
    """https://html.spec.whatwg.org/multipage/popover.html#check-popover-validity"""
    if "popover" not in element.attrs:
        raise DOMException("the element has no popover attribute", "NotSupportedError")
    if element.is_popover_open == opening:
        return False
    if not element.is_connected or element.node_document.window is None or getattr(element, "is_modal", False):
        raise DOMException("a popover must be in a shown document, and no modal dialog", "InvalidStateError")
    return True


@_element.method
def show_popover(self: HTMLElement, options: PopoverOptions | None = None) -> None:
    from hostobjects.html.toggling import before_toggle

    if not (_can_change(self, True) and before_toggle(self, True) and _can_change(self, True)):
        return
    layer = attached(self.node_document, TopLayer)
    if popover_kind(self) == "auto":
        layer.hide_popovers_outside(self, options.get("source") if options else None)
    if _can_change(self, True):
        layer.show_popover(self)
        if target := self if "autofocus" in self.attrs else focus.focus_delegate(self, only_autofocus=True):
            focus.focus(target)


@_element.method
def hide_popover(self: HTMLElement) -> None:
    if _can_change(self, False):
        attached(self.node_document, TopLayer).hide_popover(self)


@_element.method
def toggle_popover(self: HTMLElement, options: PopoverOptions | bool | Undefined = UNDEFINED) -> bool:
    given = options if isinstance(options, dict) else None
    force = options if isinstance(options, bool) else (given or {}).get("force", not self.is_popover_open)
    if force:
        show_popover(self, given)
    else:
        hide_popover(self)
    return self.is_popover_open
