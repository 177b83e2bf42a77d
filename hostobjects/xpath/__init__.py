"""XPath 1.0 over the live DOM. https://www.w3.org/TR/1999/REC-xpath-19991116/"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hostobjects.dom.node import Node


def evaluate(
    expression: str, context: Node, resolver: Callable[[str], str | None] | None = None
) -> list[Node] | str | float | bool:
    """Nodes come in document order. `resolver` gives the namespace of a prefix.

    Raises DOMException (SyntaxError, NamespaceError) for a bad expression, and TypeError where a node-set is needed.
    """
    from hostobjects.xpath.parser import parse

    return parse(expression, resolver).value_at(context)
