"""Attributes as nodes, made only when a script asks. https://dom.spec.whatwg.org/#interface-attr"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.node import ATTRIBUTE, Node
from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    PlatformObject,
    Readonly,
    UnsignedLong,
    attribute,
    interface,
    method,
)
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.dom.document import Document


@interface()
class Attr(Node):
    """While it has an element, the value is in the element's `attrs`."""

    node_type = ATTRIBUTE
    namespace_uri: Readonly[str | None]
    prefix: Readonly[str | None]
    local_name: Readonly[str]
    name: Readonly[str]
    owner_element: Readonly[Element | None] = None
    specified: Readonly[bool] = True
    key = ""

    def __init__(self, document: Document, parts: AttributeName, value: str = "") -> None:
        super().__init__(document)
        self.parts, self.name, self._value = parts, parts.qualified, value
        self.namespace_uri, self.prefix, self.local_name = parts

    @attribute
    def value(self) -> str:
        return self._value if self.owner_element is None else self.owner_element.attrs[self.key]

    @value.setter
    def value(self, value: str) -> None:
        if self.owner_element is None:
            self._value = value
        else:
            self.owner_element.set_attr(self.key, value)

    def attach(self, element: Element, key: str) -> None:
        if element.attr_nodes is None:
            element.attr_nodes = {}
        element.attr_nodes[key] = self
        self.owner_element, self.key, self.node_document = element, key, element.node_document

    def detach(self, value: str) -> None:
        self.owner_element, self._value = None, value


def attr_node(element: Element, key: str | None) -> Attr | None:
    if key is None or key not in element.attrs:
        return None
    if element.attr_nodes and key in element.attr_nodes:
        return element.attr_nodes[key]
    attr = Attr(element.node_document, element.attr_name(key))
    attr.attach(element, key)
    return attr


def set_attr_node(element: Element, attr: Attr) -> Attr | None:
    """Give the Attr that it replaces. https://dom.spec.whatwg.org/#concept-element-attributes-set"""
    if attr.owner_element is element:
        return attr
    if attr.owner_element is not None:
        raise DOMException("the attribute belongs to another element", "InUseAttributeError")
    value, key = attr.value, element.reserve_key(attr.parts)
    if (old := attr_node(element, key)) is not None:
        old.detach(old.value)
    attr.attach(element, key)
    element.set_attr(key, value)
    return old


def remove_attr_node(element: Element, attr: Attr | None) -> Attr:
    if attr is None or attr.owner_element is not element:
        raise DOMException("the element has no such attribute", "NotFoundError")
    element.remove_attr(attr.key)
    return attr


@interface()
class NamedNodeMap(PlatformObject):
    def __init__(self, element: Element) -> None:
        self._element = element

    @attribute
    def length(self) -> int:
        return len(self._element.attrs)

    @method
    def item(self, index: UnsignedLong) -> Attr | None:
        attrs = self._element.attrs
        return attr_node(self._element, list(attrs)[index]) if index < len(attrs) else None

    @method
    def get_named_item(self, name: str) -> Attr | None:
        return attr_node(self._element, self._element.key_by_name(name))

    @method
    def get_named_item_ns(self, namespace: str | None, local_name: str) -> Attr | None:
        return attr_node(self._element, self._element.key_by_namespace(namespace, local_name))

    @method
    def set_named_item(self, attr: Attr) -> Attr | None:
        return set_attr_node(self._element, attr)

    @method
    def set_named_item_ns(self, attr: Attr) -> Attr | None:
        return set_attr_node(self._element, attr)

    @method
    def remove_named_item(self, name: str) -> Attr:
        return remove_attr_node(self._element, self.get_named_item(name))

    @method
    def remove_named_item_ns(self, namespace: str | None, local_name: str) -> Attr:
        return remove_attr_node(self._element, self.get_named_item_ns(namespace, local_name))

    def indexed_length(self) -> int:
        return len(self._element.attrs)

    def indexed_item(self, index: int) -> Attr | None:
        return self.item(index)

    def named_keys(self) -> list[str]:
        element = self._element
        names = dict.fromkeys(element.attr_name(key).qualified for key in element.attrs)
        return [name for name in names if not element.ignores_case or name == ascii_lower(name)]

    def named_value(self, name: str) -> object:
        is_supported = not self._element.ignores_case or name == ascii_lower(name)
        return (is_supported and self.get_named_item(name)) or UNDEFINED
