"""Axes, each in its own direction, and node tests. https://www.w3.org/TR/1999/REC-xpath-19991116/#axes"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from hostobjects.dom import lookup
from hostobjects.dom.namespaces import HTML, XMLNS
from hostobjects.dom.node import ATTRIBUTE, CDATA, COMMENT, ELEMENT, PROCESSING_INSTRUCTION, TEXT
from hostobjects.infra import ascii_lower
from hostobjects.xpath.values import AttributeItem, Item, name_of

Axis: TypeAlias = Callable[[Item], Iterable[Item]]
Test: TypeAlias = Callable[[Item], bool]


def _chain_of(item: Item, link: str) -> Iterator[Item]:
    while item is not None:
        yield item
        item = getattr(item, link)


def _descendants(item: Item) -> Iterable[Item]:
    return () if item.first_child is None else item.descendants()


def _following(item: Item) -> Iterator[Item]:
    node = lookup.following(item.parent_node) if type(item) is AttributeItem else lookup.following(item, None, True)
    while node is not None:
        yield node
        node = lookup.following(node)


def _preceding(item: Item) -> Iterator[Item]:
    node = item.parent_node if type(item) is AttributeItem else item
    ancestor = node.parent_node
    while (node := lookup.preceding(node)) is not None:
        if node is ancestor:
            ancestor = node.parent_node
        else:
            yield node


def _attributes(item: Item) -> list[Item]:
    if item.node_type != ELEMENT:
        return []
    names = item.attr_names or {}
    return [AttributeItem(item, key) for key in item.attrs if key not in names or names[key].namespace != XMLNS]


AXES: dict[str, Axis] = {
    "ancestor": lambda item: _chain_of(item.parent_node, "parent_node"),
    "ancestor-or-self": lambda item: _chain_of(item, "parent_node"),
    "attribute": _attributes,
    "child": lambda item: _chain_of(item.first_child, "next_sibling"),
    "descendant": _descendants,
    "descendant-or-self": lambda item: chain([item], _descendants(item)),
    "following": _following,
    "following-sibling": lambda item: _chain_of(item.next_sibling, "next_sibling"),
    # Departure: as in every browser, there are no namespace nodes.
    "namespace": lambda item: (),
    "parent": lambda item: () if item.parent_node is None else (item.parent_node,),
    "preceding": _preceding,
    "preceding-sibling": lambda item: _chain_of(item.previous_sibling, "previous_sibling"),
    "self": lambda item: (item,),
}
REVERSE_AXES = frozenset(["ancestor", "ancestor-or-self", "preceding", "preceding-sibling"])

TYPE_TESTS: dict[str, Test] = {
    "node": lambda item: True,
    "text": lambda item: item.node_type in (TEXT, CDATA),
    "comment": lambda item: item.node_type == COMMENT,
    "processing-instruction": lambda item: item.node_type == PROCESSING_INSTRUCTION,
}


def target_test(target: str) -> Test:
    return lambda item: item.node_type == PROCESSING_INSTRUCTION and item.target == target


def name_test(axis: str, namespace: str | None, name: str) -> Test:
    """https://html.spec.whatwg.org/multipage/infrastructure.html#interactions-with-xpath-and-xslt"""
    kind = ATTRIBUTE if axis == "attribute" else ELEMENT
    if name == "*":
        return lambda item: item.node_type == kind and (namespace is None or name_of(item).namespace == namespace)
    lower_name = ascii_lower(name)

    def element_matches(item: Item) -> bool:
        if item.node_type != ELEMENT or (item.local_name != name and item.local_name != lower_name):
            return False
        if not item.node_document.is_html:
            return bool(item.local_name == name and item.namespace == namespace)
        if item.namespace == HTML:
            return namespace in (None, HTML)
        return namespace is not None and item.local_name == name and item.namespace == namespace

    def attribute_matches(item: Item) -> bool:
        owner, found = item.parent_node, name_of(item)
        ignores_case = namespace is None and owner.namespace == HTML and owner.node_document.is_html
        return found.local_name == (lower_name if ignores_case else name) and found.namespace == namespace

    return element_matches if kind == ELEMENT else attribute_matches
