"""Finding elements by selector. https://dom.spec.whatwg.org/#scope-match-a-selectors-string"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.dom.collections import NodeList
from hostobjects.dom.node import ELEMENT
from hostobjects.idl import DOMException, Partial
from hostobjects.selectors.matcher import compile_list
from hostobjects.selectors.plain import parse_plain
from hostobjects.selectors.states import Context, Test, parent_element

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node

parents = Partial("Document", "DocumentFragment", "Element")
elements = Partial("Element")


class _Query(NamedTuple):
    """The test, and what every match must have. An empty string demands nothing."""

    test: Test
    id: str = ""
    local_name: str = ""
    class_name: str = ""


@lru_cache(maxsize=1024)
def _compile_if_valid(text: str) -> _Query | None:
    if (selectors := parse_plain(text)) is None:
        from hostobjects.css.syntax import Invalid
        from hostobjects.selectors.parser import SelectorParser, selector_tokens

        try:
            selectors = SelectorParser().parse(selector_tokens(text))
        except Invalid:
            return None
    needs = {simple.kind: simple.name for simple in selectors[0].compounds[-1].simples if len(selectors) == 1}
    name = needs.get("type", "")
    return _Query(compile_list(selectors), needs.get("id", ""), name if name.islower() else "", needs.get("class", ""))


def _compile(text: str) -> _Query:
    if (query := _compile_if_valid(text)) is None:
        raise DOMException(f"'{text[:200]}' is not a valid selector.", "SyntaxError")
    return query


def _find(root: Node, selectors: str, only_first: bool) -> list[Element]:
    test, wanted_id, local_name, class_name = _compile(selectors)
    document = root.node_document
    context = Context(document, root)
    if context.quirks:
        class_name = ""
    elif wanted_id and root.is_connected:
        candidates = document.ids.get(wanted_id, ())
        if len(candidates) < 2:
            return [each for each in candidates if root in each.ancestors() and test(each, context)]
    found = []
    # The walk is spelled out: a generator would double the cost of the hottest loop that scripts can start.
    node: Any = root.first_child
    while node is not None:
        if node.node_type == ELEMENT:
            if (
                (not local_name or node.local_name == local_name)
                and (not class_name or class_name in node.attrs.get("class", ""))
                and test(node, context)
            ):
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
    return bool(_compile(selectors).test(element, Context(element.node_document, element)))


@elements.method
def webkit_matches_selector(element: Element, selectors: str) -> bool:
    return matches(element, selectors)


@elements.method
def closest(element: Element, selectors: str) -> Element | None:
    test, context = _compile(selectors).test, Context(element.node_document, element)
    candidate: Element | None = element
    while candidate is not None and not test(candidate, context):
        candidate = parent_element(candidate)
    return candidate
