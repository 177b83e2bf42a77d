"""A document's open popovers and modal dialogs. https://html.spec.whatwg.org/multipage/popover.html"""

from __future__ import annotations

from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.dom.shadow import flat_parent
from hostobjects.dom.world import Watcher
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import keyword_of, note_state_change

_POPOVER_KINDS = {None: None, "": "auto", "auto": "auto", "hint": "hint"}


def popover_kind(element: Element) -> str | None:
    return _POPOVER_KINDS.get(keyword_of(element, "popover"), "manual")


def is_inside(node: Node | None, ancestor: Node) -> bool:
    while node is not None and node is not ancestor:
        node = flat_parent(node)
    return node is not None


class TopLayer(Watcher):
    def __init__(self, document: Document) -> None:
        self._watchers = document.world.watchers
        self.modal_dialogs: list[Element] = []
        self.popovers: dict[HTMLElement, str | None] = {}
        """In the order in which they opened, each with its kind."""

    def show_popover(self, popover: HTMLElement) -> None:
        from hostobjects.html.toggling import queue_toggle

        if self not in self._watchers:
            self._watchers.append(self)
        self.popovers[popover] = popover_kind(popover)
        self._set_open(popover, True)
        queue_toggle(popover, True)

    def hide_popover(self, popover: HTMLElement) -> None:
        from hostobjects.html.toggling import before_toggle, queue_toggle

        kind = self.popovers.pop(popover, "closed")
        if kind == "closed":
            return
        if kind != "manual":
            for other, other_kind in reversed(list(self.popovers.items())):
                if other_kind != "manual" and is_inside(other, popover):
                    self.hide_popover(other)
        before_toggle(popover, False)
        self._set_open(popover, False)
        queue_toggle(popover, False)

    def hide_popovers_outside(self, *nodes: Node | None) -> None:
        """Close the automatic popovers above the topmost one that holds any of the nodes."""
        for popover, kind in reversed(list(self.popovers.items())):
            if kind != "manual":
                if any(is_inside(node, popover) for node in nodes):
                    return
                self.hide_popover(popover)

    def _set_open(self, popover: HTMLElement, is_open: bool) -> None:
        popover.is_popover_open = is_open
        note_state_change(popover)

    def removing(self, node: Node) -> None:
        if node.node_document.world.is_moving:
            return
        for popover in [each for each in self.popovers if is_inside(each, node)]:
            del self.popovers[popover]
            self._set_open(popover, False)

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if (
            key == "popover"
            and isinstance(element, HTMLElement)
            and self.popovers.get(element) != popover_kind(element)
        ):
            self.hide_popover(element)
