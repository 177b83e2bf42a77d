"""https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmlallcollection"""

from __future__ import annotations

import re

from hostobjects.dom.collections import DescendantSearch, HTMLCollection
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.lookup import in_tree_order
from hostobjects.dom.namespaces import HTML
from hostobjects.html.element_index import ElementIndex
from hostobjects.idl import UNDEFINED, PlatformObject, Undefined, attribute, interface, method

_NAMEABLE = frozenset(
    ["a", "button", "embed", "form", "frame", "frameset", "iframe", "img", "input", "map", "meta", "object", "select",
     "textarea"]
)  # fmt: skip


def _names_of(element: Element) -> tuple[str | None, str | None]:
    is_nameable = element.local_name in _NAMEABLE and element.namespace == HTML
    return element.attrs.get("id"), element.attrs.get("name") if is_nameable else None


@interface(falsy=True)
class HTMLAllCollection(PlatformObject):
    def __init__(self, document: Document) -> None:
        self.root = document
        self.items = DescendantSearch(document, lambda element: True).current
        self._by_name = ElementIndex(document, _NAMEABLE, "name")

    @attribute
    def length(self) -> int:
        return len(self.items())

    def indexed_length(self) -> int:
        return self.length

    def indexed_item(self, index: int) -> Element | None:
        elements = self.items()
        return elements[index] if index < len(elements) else None

    def _elements_named(self, name: str) -> list[Element]:
        by_id = [each for each in self.root.ids.get(name, ()) if each.root() is self.root]
        return in_tree_order({*by_id, *self._by_name.get(name)}) if name else []

    @method
    def named_item(self, name: str) -> Element | HTMLCollection | None:
        if len(found := self._elements_named(name)) > 1:
            return HTMLCollection(self.root, lambda: self._elements_named(name))
        return found[0] if found else None

    def named_keys(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.items() for name in _names_of(each) if name))

    def named_value(self, name: str) -> Element | HTMLCollection | Undefined:
        found = self.named_item(name)
        return UNDEFINED if found is None else found

    @method
    def item(self, name_or_index: str | Undefined = UNDEFINED) -> Element | HTMLCollection | None:
        if name_or_index is UNDEFINED:
            return None
        is_index = re.fullmatch("0|[1-9][0-9]{0,9}", name_or_index) and int(name_or_index) < 2**32 - 1
        return self.indexed_item(int(name_or_index)) if is_index else self.named_item(name_or_index)

    def legacy_call(self, name_or_index: str | Undefined = UNDEFINED) -> Element | HTMLCollection | None:
        return self.item(name_or_index)
