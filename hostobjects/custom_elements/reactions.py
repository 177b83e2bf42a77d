"""Upgrades and lifecycle callbacks. https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from hostobjects.custom_elements.definition import Definition, definition_for
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.mutation import shadow_including_subtree
from hostobjects.dom.node import ELEMENT, Node
from hostobjects.dom.world import Watcher
from hostobjects.idl import DOMException, Thrown

_MOVED = "connectedMoveCallback"


def _hears_of_move(element: Element) -> bool:
    definition = element.custom_definition
    return element.node_document.world.is_moving and definition is not None and _MOVED in definition.callbacks


class Reactions(Watcher):
    """Each member that a script calls gets its own queue of elements, which is worked off as the member returns."""

    def __init__(self) -> None:
        self._by_element: dict[Element, deque[Callable[[], object]]] = {}
        self._elements: list[Element] = []

    def enqueue_callback(self, element: Element, name: str, *arguments: object) -> None:
        definition = element.custom_definition
        if definition is not None and (callback := definition.callbacks.get(name)) is not None:
            self._enqueue(element, lambda: callback.realm.invoke(callback, *arguments, this=element))

    def enqueue_upgrade(self, element: Element, definition: Definition) -> None:
        self._enqueue(element, lambda: self.upgrade(element, definition))

    def try_upgrade(self, element: Element) -> None:
        if element.custom_state is None and (element.is_value is not None or "-" in element.local_name):
            definition = definition_for(element.node_document, element.namespace, element.local_name, element.is_value)
            if definition is not None:
                self.enqueue_upgrade(element, definition)

    def _enqueue(self, element: Element, reaction: Callable[[], object]) -> None:
        if not self._elements and (agent := element.node_document.world.agent) is not None:
            agent.before_return.append(self.run)
        self._elements.append(element)
        self._by_element.setdefault(element, deque()).append(reaction)

    def run(self) -> None:
        elements, self._elements = self._elements, []
        for element in elements:
            while reactions := self._by_element.get(element):
                reactions.popleft()()
            self._by_element.pop(element, None)

    def upgrade(self, element: Element, definition: Definition) -> None:
        """https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element"""
        if element.custom_state is not None:
            return
        element.custom_definition, element.custom_state = definition, "failed"
        # These wait behind the running upgrade, so they go to the element's queue alone.
        elements, self._elements = self._elements, [element]
        for key, value in element.attrs.items():
            self._enqueue_attribute_change(element, key, None, value)
        if element.is_connected:
            self.enqueue_callback(element, "connectedCallback")
        self._elements = elements
        definition.construction_stack.append(element)
        try:
            if "shadow" in definition.disabled_features and element.shadow is not None:
                raise Thrown(DOMException("the element has a shadow root, which is disabled", "NotSupportedError"))
            element.custom_state = "precustomized"
            if definition.construct() is not element:
                raise type_error(definition, "a custom element's constructor must return the element being upgraded")
        except Thrown as thrown:
            element.custom_definition, element.custom_state = None, "failed"
            self._by_element.pop(element, None)
            definition.constructor.realm.scope.report_exception(thrown.value)
            return
        finally:
            definition.construction_stack.pop()
        become_custom(element, definition)

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        for node in nodes if parent.is_connected else ():
            for element in elements_of(node):
                if element.custom_state == "custom":
                    self.enqueue_callback(element, _MOVED if _hears_of_move(element) else "connectedCallback")
                else:
                    self.try_upgrade(element)

    def removed(self, node: Node, parent: Node) -> None:
        for element in elements_of(node) if parent.is_connected else ():
            if element.custom_state == "custom" and not _hears_of_move(element):
                self.enqueue_callback(element, "disconnectedCallback")

    def adopted(self, nodes: Sequence[Node], old_document: Document) -> None:
        for node in nodes:
            if isinstance(node, Element) and node.custom_state == "custom":
                self.enqueue_callback(node, "adoptedCallback", old_document, node.node_document)

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if element.custom_state == "custom":
            self._enqueue_attribute_change(element, key, old, new)

    def _enqueue_attribute_change(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        namespace, _, name = element.attr_name(key)
        if element.custom_definition is not None and name in element.custom_definition.observed_attributes:
            self.enqueue_callback(element, "attributeChangedCallback", name, old, new, namespace)


def become_custom(element: Element, definition: Definition) -> None:
    element.custom_definition, element.custom_state = definition, "custom"
    element.node_document.world.note_edit(element, ":state")
    if definition.is_form_associated:
        from hostobjects.custom_elements.form_association import associate

        associate(element)


def elements_of(root: Node) -> Iterable[Element]:
    """The shadow-including inclusive descendants that are elements."""
    nodes: Iterable[Any] = (
        (root,) if root.first_child is None and root.shadow is None else shadow_including_subtree(root)
    )
    return [node for node in nodes if node.node_type == ELEMENT]


def type_error(definition: Definition, message: str) -> Thrown:
    return Thrown(definition.constructor.realm.intrinsic("TypeError").construct(message))
