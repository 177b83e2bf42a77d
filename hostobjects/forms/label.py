"""https://html.spec.whatwg.org/multipage/forms.html#the-label-element"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.collections import LiveNodeList
from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id, in_tree_order
from hostobjects.dom.node import Node
from hostobjects.html.attached import attached
from hostobjects.html.element import HTMLElement
from hostobjects.html.element_index import ElementIndex
from hostobjects.html.focus import focus
from hostobjects.html.reflection import reflect_string
from hostobjects.idl import attribute, interface

if TYPE_CHECKING:
    from hostobjects.events.event import Event
    from hostobjects.forms.form import HTMLFormElement

_INTERACTIVE = frozenset(["button", "details", "embed", "iframe", "input", "label", "select", "textarea"])
_INTERACTIVE_WITH = {"a": "href", "audio": "controls", "video": "controls", "img": "usemap", "object": "usemap"}


def is_labelable(element: Element) -> bool:
    if not isinstance(element, HTMLElement):
        return False
    control = element.form_control
    return element.local_name in ("meter", "progress") if control is None else control.is_labelable


def _labels_by_target(root: Node) -> ElementIndex:
    return ElementIndex(root, ["label"], "for")


def _label_list(element: HTMLElement) -> LiveNodeList:
    def find() -> list[HTMLLabelElement]:
        naming = attached(element.root(), _labels_by_target).get(element.attrs.get("id", ""))
        candidates = {each for each in (*naming, *element.ancestors()) if isinstance(each, HTMLLabelElement)}
        return in_tree_order(each for each in candidates if each.control is element)

    return LiveNodeList(element, find)


def labels_of(element: HTMLElement) -> LiveNodeList:
    return attached(element, _label_list)


def _is_interactive(node: Node) -> bool:
    if not isinstance(node, HTMLElement) or (node.local_name == "input" and not is_labelable(node)):
        return False
    return node.local_name in _INTERACTIVE or _INTERACTIVE_WITH.get(node.local_name) in node.attrs


@interface(tags="label")
class HTMLLabelElement(HTMLElement):
    _is_forwarding = False

    html_for = reflect_string("for")

    @attribute
    def control(self) -> Element | None:
        if "for" not in self.attrs:
            return next(filter(is_labelable, self.descendant_elements()), None)
        target = element_by_id(self.root(), self.attrs["for"])
        return target if target is not None and is_labelable(target) else None

    @attribute
    def form(self) -> HTMLFormElement | None:
        return getattr(getattr(self.control, "form_control", None), "form", None)

    @property
    def has_activation_behavior(self) -> bool:
        return True

    def activate(self, event: Event) -> None:
        control, node = self.control, event.target
        if not isinstance(control, HTMLElement) or control.is_disabled or self._is_forwarding:
            return
        while isinstance(node, Node) and node is not self:
            if node is control or _is_interactive(node):
                return
            node = node.parent_node
        self._is_forwarding = True
        try:
            focus(control)
            control.synthesize_click(event)
        finally:
            self._is_forwarding = False
