"""What scripts can do with an element's attributes. https://dom.spec.whatwg.org/#interface-element"""

from __future__ import annotations

from hostobjects.dom.attr import Attr, NamedNodeMap, attr_node, remove_attr_node, set_attr_node
from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.names import ATTRIBUTE_NAME, checked_name, split_qualified_name
from hostobjects.dom.token_list import DOMTokenList
from hostobjects.idl import UNDEFINED, Partial, Undefined, attribute, put_forwards, same_object, unscopable

members = Partial("Element")


def _reflect(key: str) -> property:
    def read(self: Element) -> str:
        return self.attrs.get(key, "")

    def write(self: Element, value: str) -> None:
        self.set_attr(key, value)

    return attribute(unscopable(read) if key == "slot" else read, write)


members.attributes(id=_reflect("id"), class_name=_reflect("class"), slot=_reflect("slot"))


@members.getter
@put_forwards("value")
@same_object
def class_list(self: Element) -> DOMTokenList:
    return DOMTokenList(self, "class")


@members.getter
@put_forwards("value")
@same_object
def part(self: Element) -> DOMTokenList:
    return DOMTokenList(self, "part")


@members.getter
@same_object
def attributes(self: Element) -> NamedNodeMap:
    return NamedNodeMap(self)


@members.method
def has_attributes(self: Element) -> bool:
    return bool(self.attrs)


@members.method
def get_attribute_names(self: Element) -> list[str]:
    return [self.attr_name(key).qualified for key in self.attrs] if self.attr_names else list(self.attrs)


# A lower-case name is its own key unless the element has attributes in namespaces: the hottest calls save a frame.
@members.method
def get_attribute(self: Element, name: str) -> str | None:
    return self.attrs.get(name if name.islower() and not self.attr_names else self.key_by_name(name))


@members.method
def set_attribute(self: Element, name: str, value: str) -> None:
    checked_name(name, ATTRIBUTE_NAME)
    self.set_attr(name if name.islower() and not self.attr_names else self.key_by_name(name), value)


@members.method
def has_attribute(self: Element, name: str) -> bool:
    return self.key_by_name(name) in self.attrs


@members.method
def remove_attribute(self: Element, name: str) -> None:
    self.remove_attr(self.key_by_name(name))


@members.method
def toggle_attribute(self: Element, name: str, force: bool | Undefined = UNDEFINED) -> bool:
    key = self.key_by_name(checked_name(name, ATTRIBUTE_NAME))
    wanted = key not in self.attrs if force is UNDEFINED else force
    if not wanted:
        self.remove_attr(key)
    elif key not in self.attrs:
        self.set_attr(key, "")
    return wanted


@members.method
def get_attribute_ns(self: Element, namespace: str | None, local_name: str) -> str | None:
    key = self.key_by_namespace(namespace, local_name)
    return None if key is None else self.attrs[key]


@members.method
def set_attribute_ns(self: Element, namespace: str | None, name: str, value: str) -> None:
    parts = AttributeName(*split_qualified_name(namespace, name, ATTRIBUTE_NAME))
    self.set_attr(self.key_by_namespace(namespace, parts.local_name) or self.reserve_key(parts), value)


@members.method
def has_attribute_ns(self: Element, namespace: str | None, local_name: str) -> bool:
    return self.key_by_namespace(namespace, local_name) is not None


@members.method
def remove_attribute_ns(self: Element, namespace: str | None, local_name: str) -> None:
    if (key := self.key_by_namespace(namespace, local_name)) is not None:
        self.remove_attr(key)


@members.method
def get_attribute_node(self: Element, name: str) -> Attr | None:
    return attr_node(self, self.key_by_name(name))


@members.method
def get_attribute_node_ns(self: Element, namespace: str | None, local_name: str) -> Attr | None:
    return attr_node(self, self.key_by_namespace(namespace, local_name))


@members.method
def set_attribute_node(self: Element, attr: Attr) -> Attr | None:
    return set_attr_node(self, attr)


@members.method
def set_attribute_node_ns(self: Element, attr: Attr) -> Attr | None:
    return set_attr_node(self, attr)


@members.method
def remove_attribute_node(self: Element, attr: Attr) -> Attr:
    return remove_attr_node(self, attr)
