"""https://html.spec.whatwg.org/multipage/form-elements.html#the-fieldset-element"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.collections import HTMLCollection
from hostobjects.forms.control import ListedElement
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_bool, reflect_string
from hostobjects.idl import Readonly, attribute, interface, same_object

if TYPE_CHECKING:
    from hostobjects.forms.form import HTMLFormElement


@interface(tags="fieldset")
class HTMLFieldSetElement(ListedElement):
    is_submittable = False
    type: Readonly[str] = "fieldset"

    disabled = reflect_bool("disabled")

    def _listed(self) -> list[HTMLElement]:
        return [each for each in self.descendants() if isinstance(each, HTMLElement) and each.form_control is not None]

    @attribute
    @same_object
    def elements(self) -> HTMLCollection:
        return HTMLCollection(self, self._listed)

    @property
    def is_valid(self) -> bool:
        return all(each.is_valid is not False for each in self._listed() if each.local_name != "fieldset")


@interface(tags="legend")
class HTMLLegendElement(HTMLElement):
    align = reflect_string("align")

    @attribute
    def form(self) -> HTMLFormElement | None:
        return self.parent_node.form if isinstance(self.parent_node, HTMLFieldSetElement) else None
