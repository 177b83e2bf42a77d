"""Finding elements by selector. https://dom.spec.whatwg.org/#scope-match-a-selectors-string"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.dom.collections import NodeList
from hostobjects.dom.shortlist import Needs, is_indexable, shortlist
from hostobjects.idl import DOMException, Partial
from hostobjects.infra import ascii_lower
from hostobjects.selectors.matcher import compile_list
from hostobjects.selectors.model import SelectorList
from hostobjects.selectors.plain import parse_plain
from hostobjects.selectors.states import Context, Test, parent_element

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node

parents = Partial("Document", "DocumentFragment", "Element")
elements = Partial("Element")


class _Query(NamedTuple):
    test: Test
    id: str
    """What every match must have, unless it is empty."""
    needs: Needs | None


@lru_cache(maxsize=1024)
def _compile_if_valid(text: str, quirks: bool) -> _Query | None:
    if (selectors := parse_plain(text)) is None:
        from hostobjects.css.syntax import Invalid
        from hostobjects.selectors.parser import SelectorParser, selector_tokens

        try:
            selectors = SelectorParser().parse(selector_tokens(text))
        except Invalid:
            return None
    ids = [simple.name for simple in selectors[0].compounds[-1].simples if simple.kind == "id"]
    id = ids[0] if ids and len(selectors) == 1 else ""
    return _Query(compile_list(selectors), id, _needs(selectors, has_exact_classes=not quirks))


def _needs(selectors: SelectorList, has_exact_classes: bool) -> Needs | None:
    """For each selector, the rarest thing that it asks of its subject."""
    local_names, classes, attributes = set(), set(), set()
    for selector in selectors:
        simples = selector.compounds[-1].simples
        asked = {
            simple.kind: simple.name for simple in simples if simple.kind != "attribute" or simple.namespace is None
        }
        if has_exact_classes and is_indexable(asked.get("class", "")):
            classes.add(asked["class"])
        elif name := asked.get("attribute"):
            attributes |= {name, ascii_lower(name)}
        elif name := asked.get("type"):
            local_names |= {name, ascii_lower(name)}
        elif "id" in asked or "class" in asked:
            attributes.add("id" if "id" in asked else "class")
        else:
            return None
    return Needs(local_names, classes, attributes)


def _compile(text: str, context: Context) -> _Query:
    if (query := _compile_if_valid(text, context.quirks)) is None:
        raise DOMException(f"'{text[:200]}' is not a valid selector.", "SyntaxError")
    return query


def _find(root: Node, selectors: str, only_first: bool) -> list[Element]:
    document = root.node_document
    context = Context(document, root)
    test, wanted_id, needs = _compile(selectors, context)
    if wanted_id and root.is_connected and not context.quirks:
        candidates = document.ids.get(wanted_id, ())
        if len(candidates) < 2:
            return [each for each in candidates if root in each.ancestors() and test(each, context)]
    found = []
    for element in shortlist(root, needs):
        if test(element, context):
            found.append(element)
            if only_first:
                break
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
    context = Context(element.node_document, element)
    return bool(_compile(selectors, context).test(element, context))


@elements.method
def webkit_matches_selector(element: Element, selectors: str) -> bool:
    return matches(element, selectors)


@elements.method
def closest(element: Element, selectors: str) -> Element | None:
    context = Context(element.node_document, element)
    test = _compile(selectors, context).test
    candidate: Element | None = element
    while candidate is not None and not test(candidate, context):
        candidate = parent_element(candidate)
    return candidate
