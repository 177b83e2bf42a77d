"""The part of a selector that an element's lineage decides: the names and attributes of it and its ancestors.

Elements of one lineage get the same answer from that part, now and after any change elsewhere in the tree.
"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.node import ELEMENT
from hostobjects.selectors.model import Complex, Compound, Simple

_LOGICAL = frozenset(["is", "where", "not"])


class Lineages:
    """Gives each lineage a number. The `style` attribute is left out, since scripts change it all the time."""

    def __init__(self) -> None:
        self.numbers: dict[object, int] = {}
        self.by_element: dict[object, int] = {}
        """To be cleared whenever the tree changes."""

    def number_of(self, node: Any) -> object:
        chain = []
        while node is not None and node.node_type == ELEMENT and node not in self.by_element:
            chain.append(node)
            node = node.parent_node
        number = self.by_element.get(node, node)
        for element in reversed(chain):
            attributes = tuple(item for item in element.attrs.items() if item[0] != "style")
            lineage = number, element.local_name, element.namespace, attributes
            number = self.by_element[element] = self.numbers.setdefault(lineage, len(self.numbers))
        return number


def lineal_part(selector: Complex) -> Complex:
    """What must match for the selector to match. It is the selector itself if the lineage decides all of it."""
    if selector.lineal is None:
        selector.lineal = selector if _is_lineal(selector) else _trimmed(selector)
    return selector.lineal


def _trimmed(selector: Complex) -> Complex:
    kept: list[Compound] = []
    for compound in reversed(selector.compounds):
        simples = list(filter(_is_lineal_simple, compound.simples))
        if kept and not simples:  # it may be `:host`, which is not an element of the tree
            break
        kept.insert(0, Compound(compound.combinator, simples))
        if compound.combinator in ("+", "~"):
            break
    return Complex(kept)


def _is_lineal(selector: Complex) -> bool:
    return all(
        compound.combinator not in ("+", "~") and all(map(_is_lineal_simple, compound.simples))
        for compound in selector.compounds
    )


def _is_lineal_simple(simple: Simple) -> bool:
    if simple.kind == "pseudo-class":
        return simple.name in _LOGICAL and all(map(_is_lineal, simple.selectors or ()))
    return simple.kind != "attribute" or simple.name.lower() != "style"
