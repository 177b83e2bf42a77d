"""An element's claims on the pointer and the screen.

https://w3c.github.io/pointerevents/#pointer-capture and https://fullscreen.spec.whatwg.org/#api
"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.idl import DOMException, Partial, Promise

_MOUSE = 1

_element = Partial("Element")
_document = Partial("Document")


@_element.method
def release_pointer_capture(self: Element, pointer: int) -> None:
    if pointer != _MOUSE:
        raise DOMException(f"there is no pointer {pointer}", "NotFoundError")


@_element.method
def set_pointer_capture(self: Element, pointer: int) -> None:
    """Only a pointer whose button is held can be captured, and the mouse never stays pressed."""
    release_pointer_capture(self, pointer)
    if not self.is_connected:
        raise DOMException("the element is not in a document", "InvalidStateError")


@_element.method
def has_pointer_capture(self: Element, pointer: int) -> bool:
    return False


@_element.method
def request_fullscreen(self: Element) -> Promise:
    raise TypeError("fullscreen is not supported")


@_document.getter
def fullscreen_enabled(self: Node) -> bool:
    return False


@_document.getter
def fullscreen_element(self: Node) -> Element | None:
    return None


@_document.method
def exit_fullscreen(self: Node) -> Promise:
    raise TypeError("no element is fullscreen")
