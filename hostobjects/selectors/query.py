"""Finding elements by selector. https://dom.spec.whatwg.org/#scope-match-a-selectors-string"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from hostobjects.dom.collections import NodeList
from hostobjects.dom.node import ELEMENT
from hostobjects.idl import DOMException, Partial
from hostobjects.selectors.matcher import compile_list
from hostobjects.selectors.model import Complex, Compound, Simple
from hostobjects.selectors.states import Context, Test, parent_element

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node

_PLAIN = re.compile(r"([#.]?)([A-Za-z_][-\w]*)", re.ASCII)

parents = Partial("Document", "DocumentFragment", "Element")
elements = Partial("Element")


@lru_cache(maxsize=1024)
def _compile(text: str) -> tuple[Test, str | None]:
    """The test, and the id that every match must have, if there is one."""
    if plain := _PLAIN.fullmatch(text):
        simple = Simple("id" if plain[1] == "#" else "class" if plain[1] else "type", plain[2])
        selectors = [Complex([Compound("", [simple])])]
    else:
        from hostobjects.css.syntax import Invalid
        from hostobjects.selectors.parser import SelectorParser, selector_tokens

        try:
            selectors = SelectorParser().parse(selector_tokens(text))
        except Invalid:
            raise DOMException(f"'{text[:200]}' is not a valid selector.", "SyntaxError") from None
    ids = [simple.name for simple in selectors[0].compounds[-1].simples if simple.kind == "id"]
    return compile_list(selectors), ids[0] if ids and len(selectors) == 1 else None


def _find(root: Node, selectors: str, only_first: bool) -> list[Element]:
    test, wanted_id = _compile(selectors)
    document = root.node_document
    context = Context(document, root)
    if wanted_id is not None and root.is_connected and not context.quirks:
        candidates = document.ids.get(wanted_id, ())
        if len(candidates) < 2:
            return [each for each in candidates if root in each.ancestors() and test(each, context)]
    found = []
    # The walk is spelled out: a generator would double the cost of the hottest loop that scripts can start.
    node: Any = root.first_child
    while node is not None:
        if node.node_type == ELEMENT:
            if test(node, context):
                found.append(node)
                if only_first:
                    break
            if node.first_child is not None:
                node = node.first_child
                continue
        while node.next_sibling is None:
            node = node.parent_node
            if node is root:
                return found
        node = node.next_sibling
    return found


def query_all(root: Node, selectors: str) -> list[Element]:
    return _find(root, selectors, only_first=False)


def query_first(root: Node, selectors: str) -> Element | None:
    found = _find(root, selectors, only_first=True)
    return found[0] if found else None


@parents.method
def query_selector(root: Node, selectors: str) -> Element | None:
    return query_first(root, selectors)


@parents.method
def query_selector_all(root: Node, selectors: str) -> NodeList:
    found: list[Any] = query_all(root, selectors)
    return NodeList(found)


@elements.method
def matches(element: Element, selectors: str) -> bool:
    return bool(_compile(selectors)[0](element, Context(element.node_document, element)))


@elements.method
def webkit_matches_selector(element: Element, selectors: str) -> bool:
    return matches(element, selectors)


@elements.method
def closest(element: Element, selectors: str) -> Element | None:
    test, context = _compile(selectors)[0], Context(element.node_document, element)
    candidate: Element | None = element
    while candidate is not None and not test(candidate, context):
        candidate = parent_element(candidate)
    return candidate
