"""XPath's data model and the conversions between its four types."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias, cast

from hostobjects.dom.attr import Attr, attr_node
from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.lookup import in_tree_order
from hostobjects.dom.node import ATTRIBUTE, DOCUMENT, ELEMENT, FRAGMENT, Node

Item: TypeAlias = Any
"""A Node or an AttributeItem."""
Value: TypeAlias = list[Item] | str | float | bool
Evaluate: TypeAlias = Callable[[Item, int, int], Any]
"""From the context node, position and size to a Value."""

NUMBER = r"[0-9]++(?:\.[0-9]*+)?|\.[0-9]++"
_NUMERIC = re.compile(rf"[ \t\r\n]*+-?(?:{NUMBER})[ \t\r\n]*+")


class _OwnerAndKey(NamedTuple):
    parent_node: Element
    key: str


class AttributeItem(_OwnerAndKey):
    """Stands for an Attr, so that testing an attribute makes no node."""

    node_type = ATTRIBUTE
    first_child = last_child = previous_sibling = next_sibling = None

    @property
    def value(self) -> str:
        return self.parent_node.attrs[self.key]


@dataclass(frozen=True, slots=True)
class Expression:
    evaluate: Evaluate
    kind: type
    """list, str, float or bool: XPath 1.0 knows each type before it evaluates."""
    uses_position: bool = False
    constant: float | None = None

    def to(self, wanted: type) -> Evaluate:
        evaluate, convert = self.evaluate, _CONVERSIONS[wanted]
        return evaluate if self.kind is wanted else lambda item, position, size: convert(evaluate(item, position, size))

    def value_at(self, context: Node) -> list[Node] | str | float | bool:
        item: Item = context
        if isinstance(context, Attr) and context.owner_element is not None:
            item = AttributeItem(context.owner_element, context.key)
        value: Any = self.evaluate(item, 1, 1)
        if isinstance(value, list):
            value = [attr_node(*each) if type(each) is AttributeItem else each for each in value]
        return cast("Value", value)


def name_of(item: Item) -> AttributeName:
    if type(item) is AttributeItem:
        return item.parent_node.attr_name(item.key)
    if isinstance(item, Attr):
        return item.parts
    if item.node_type == ELEMENT:
        return AttributeName(item.namespace, item.prefix, item.local_name)
    return AttributeName(None, None, getattr(item, "target", ""))


def string_value(item: Item) -> str:
    if item.node_type in (ELEMENT, DOCUMENT, FRAGMENT):
        text: str = item.descendant_text()
    else:
        text = item.value if item.node_type == ATTRIBUTE else getattr(item, "data", "")
    return text


def in_document_order(items: list[Item]) -> list[Item]:
    """Without duplicates."""
    attributes = {item for item in items if type(item) is AttributeItem}
    if not attributes:
        return in_tree_order(items)
    wanted, owners = set(items), {item.parent_node for item in attributes}
    ordered: list[Item] = []
    for node in in_tree_order(wanted - attributes | owners):
        if node in wanted:
            ordered.append(node)
        if node in owners:
            ordered += [item for key in node.attrs if (item := AttributeItem(node, key)) in attributes]
    return ordered


def to_string(value: Value) -> str:
    if isinstance(value, list):
        return string_value(value[0]) if value else ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return value
    return format(Decimal(repr(value + 0.0)), "f").removesuffix(".0")


def to_number(value: Value) -> float:
    if isinstance(value, list):
        value = to_string(value)
    return math.nan if isinstance(value, str) and not _NUMERIC.fullmatch(value) else float(value)


def to_boolean(value: Value) -> bool:
    return bool(value) and not (isinstance(value, float) and math.isnan(value))


def to_nodes(value: Value) -> list[Item]:
    if not isinstance(value, list):
        raise TypeError("the XPath expression does not give a node-set")
    return value


_CONVERSIONS: dict[type, Callable[[Value], Value]] = {
    str: to_string,
    float: to_number,
    bool: to_boolean,
    list: to_nodes,
    object: lambda value: value,
}
