"""https://dom.spec.whatwg.org/#interface-xpathresult, with the behaviour of https://www.w3.org/TR/DOM-Level-3-XPath/"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.node import DOCTYPE, FRAGMENT, Node
from hostobjects.dom.world import World
from hostobjects.idl import (
    DOMException,
    PlatformObject,
    Readonly,
    UnsignedLong,
    UnsignedShort,
    attribute,
    interface,
    method,
)
from hostobjects.xpath.values import Expression, Value, to_boolean, to_nodes, to_number, to_string


@interface()
class XPathExpression(PlatformObject):
    def __init__(self, expression: Expression) -> None:
        self._expression = expression

    @method
    def evaluate(self, context: Node, type: UnsignedShort = 0, result: object = None) -> XPathResult:
        """`result` may be reused, but need not be."""
        if context.node_type in (DOCTYPE, FRAGMENT):
            raise DOMException("a doctype or fragment cannot be the context node", "NotSupportedError")
        return XPathResult(self._expression.value_at(context), type, context.node_document.world)


@interface()
class XPathResult(PlatformObject):
    ANY_TYPE, NUMBER_TYPE, STRING_TYPE, BOOLEAN_TYPE, UNORDERED_NODE_ITERATOR_TYPE = range(5)
    ORDERED_NODE_ITERATOR_TYPE, UNORDERED_NODE_SNAPSHOT_TYPE, ORDERED_NODE_SNAPSHOT_TYPE = range(5, 8)
    ANY_UNORDERED_NODE_TYPE, FIRST_ORDERED_NODE_TYPE = 8, 9

    result_type: Readonly[int]

    def __init__(self, value: Value, wanted: int, world: World) -> None:
        if not self.ANY_TYPE < wanted <= self.FIRST_ORDERED_NODE_TYPE:
            wanted = _NATURAL_TYPES[type(value)]
        self.result_type = wanted
        self._value = _CONVERSIONS.get(wanted, to_nodes)(value)
        self._world = world
        self._version = self._current_version()
        self._next = 0

    @attribute
    def number_value(self) -> float:
        return float(self._as("a number", self.NUMBER_TYPE))

    @attribute
    def string_value(self) -> str:
        return str(self._as("a string", self.STRING_TYPE))

    @attribute
    def boolean_value(self) -> bool:
        return bool(self._as("a boolean", self.BOOLEAN_TYPE))

    @attribute
    def single_node_value(self) -> Node | None:
        return _at(self._as("a single node", self.ANY_UNORDERED_NODE_TYPE, self.FIRST_ORDERED_NODE_TYPE), 0)

    @attribute
    def invalid_iterator_state(self) -> bool:
        return self.result_type in _ITERATORS and self._version != self._current_version()

    @attribute
    def snapshot_length(self) -> int:
        return len(self._as("a snapshot", *_SNAPSHOTS))

    @method
    def iterate_next(self) -> Node | None:
        nodes = self._as("an iterator", *_ITERATORS)
        if self.invalid_iterator_state:
            raise DOMException("the document has changed since the result was made", "InvalidStateError")
        self._next += 1
        return _at(nodes, self._next - 1)

    @method
    def snapshot_item(self, index: UnsignedLong) -> Node | None:
        return _at(self._as("a snapshot", *_SNAPSHOTS), index)

    def _as(self, description: str, *types: int) -> Any:
        if self.result_type not in types:
            raise TypeError(f"the XPath result is not {description}")
        return self._value

    def _current_version(self) -> tuple[int, int]:
        return self._world.tree_version, self._world.attribute_version


def _at(nodes: list[Node], index: int) -> Node | None:
    return nodes[index] if index < len(nodes) else None


_ITERATORS = XPathResult.UNORDERED_NODE_ITERATOR_TYPE, XPathResult.ORDERED_NODE_ITERATOR_TYPE
_SNAPSHOTS = XPathResult.UNORDERED_NODE_SNAPSHOT_TYPE, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE
_NATURAL_TYPES: dict[type, int] = {
    float: XPathResult.NUMBER_TYPE,
    str: XPathResult.STRING_TYPE,
    bool: XPathResult.BOOLEAN_TYPE,
    list: XPathResult.UNORDERED_NODE_ITERATOR_TYPE,
}
_CONVERSIONS: dict[int, Any] = {
    XPathResult.NUMBER_TYPE: to_number,
    XPathResult.STRING_TYPE: to_string,
    XPathResult.BOOLEAN_TYPE: to_boolean,
}
