"""A parsed selector. Each part carries its serialization and its specificity."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

ID_WEIGHT, CLASS_WEIGHT, TYPE_WEIGHT = 1 << 32, 1 << 16, 1
ANY_NAMESPACE = "*"


@dataclass(slots=True)
class Simple:
    kind: Literal["type", "id", "class", "attribute", "pseudo-class", "pseudo-element"]
    name: str
    text: str = ""
    specificity: int = 0
    namespace: str | None = ANY_NAMESPACE
    argument: Any = None
    """(operator, value, flag) of an attribute, (a, b) of `nth-*`, or the words of any other function."""
    selectors: SelectorList | None = None


@dataclass(slots=True)
class Compound:
    combinator: str
    """What joins it to the compound on its left: " ", ">", "+" or "~". Only a relative selector starts with one."""
    simples: list[Simple]


@dataclass(slots=True)
class Complex:
    compounds: list[Compound]
    text: str = ""
    specificity: int = 0
    pseudo_elements: list[Simple] = field(default_factory=list)
    """The first pseudo-element and all that follows it."""
    depth: int = 1
    """How deep matching can recurse."""
    test: Callable[..., bool] | None = None
    """The matcher's closure, once compiled."""
    lineal: Complex | None = field(default=None, compare=False, repr=False)
    """What `lineal_part` found."""


SelectorList = list[Complex]


def serialize(selectors: SelectorList) -> str:
    return ", ".join(selector.text for selector in selectors)


def greatest_specificity(selectors: SelectorList) -> int:
    return max((selector.specificity for selector in selectors), default=0)
