"""Tell form-associated custom elements when their form owner or their disabled state changes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from hostobjects.custom_elements.internals import control_of
from hostobjects.custom_elements.reactions import Reactions, elements_of
from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.dom.world import Watcher
from hostobjects.forms.owner import form_owner, note_attributes


def associate(element: Any) -> None:
    element.form_control = control_of(element)
    world = element.node_document.world
    world.note_edit(element, "form")
    world.watcher(_FormWatcher).track(element)


class _FormWatcher(Watcher):
    # An element hears of its form before it hears that it is connected.
    runs_first = True

    def __init__(self) -> None:
        self._last_told: dict[Element, tuple[Element | None, bool]] = {}
        self._naming_a_form: dict[Element, None] = {}

    def track(self, element: Element) -> None:
        self._last_told[element] = None, False
        self.attribute_changed(element, "form", None, element.attrs.get("form"))

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        moved = [element for node in nodes for element in elements_of(node)]
        names = {element.local_name for element in moved}
        self._review(elements_of(parent) if "legend" in names else moved)
        if any("id" in element.attrs for element in moved):
            self._review(self._naming_a_form)

    def removed(self, node: Node, parent: Node) -> None:
        self._review(elements_of(node))
        self.inserted(parent, (node,))

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if key in ("id", "name", "form") and element in self._last_told:
            note_attributes(element)
            if "form" in element.attrs:
                self._naming_a_form[element] = None
        if key in ("form", "disabled"):
            self._review(elements_of(element) if element.local_name == "fieldset" else (element,))
        elif key == "id":
            self._review(self._naming_a_form)

    def _review(self, elements: Iterable[Element]) -> None:
        for element in elements:
            if element not in self._last_told:
                continue
            old_owner, was_disabled = self._last_told[element]
            owner, is_disabled = self._last_told[element] = form_owner(element), control_of(element).is_switched_off
            reactions = element.node_document.world.watcher(Reactions)
            if owner is not old_owner:
                reactions.enqueue_callback(element, "formAssociatedCallback", owner)
            if is_disabled != was_disabled:
                reactions.enqueue_callback(element, "formDisabledCallback", is_disabled)
