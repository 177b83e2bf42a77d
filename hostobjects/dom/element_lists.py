"""The `getElementsBy...` methods. https://dom.spec.whatwg.org/#concept-getelementsbytagname"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from hostobjects.dom.collections import DescendantSearch, HTMLCollection
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.shortlist import Needs, is_indexable
from hostobjects.idl import Partial
from hostobjects.infra import ascii_lower, split_on_whitespace

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node

members = Partial("Document", "Element")


def _collection(
    root: Node,
    query: tuple[object, ...],
    test: Callable[[Element], bool],
    keys: Collection[str] = (),
    needs: Needs | None = None,
) -> HTMLCollection:
    """The same query gives the same collection, which keeps its list."""
    if root.collections is None:
        root.collections = {}
    if query not in root.collections:
        root.collections[query] = HTMLCollection(root, DescendantSearch(root, test, keys, needs))
    return root.collections[query]


@members.method
def get_elements_by_tag_name(self: Node, name: str) -> HTMLCollection:
    html_name = ascii_lower(name) if self.node_document.is_html else name

    def has_name(element: Element) -> bool:
        own_name = element.local_name if element.prefix is None else element.qualified_name
        return own_name == (html_name if element.namespace == HTML else name)

    needs = None if name == "*" or ":" in name else Needs({name, html_name})
    return _collection(self, ("tag", name, html_name), bool if name == "*" else has_name, (), needs)


@members.method
def get_elements_by_tag_name_ns(self: Node, namespace: str | None, local_name: str) -> HTMLCollection:
    def has_name(element: Element) -> bool:
        return local_name in ("*", element.local_name) and (namespace or None) in ("*", element.namespace)

    return _collection(self, ("namespace", namespace, local_name), has_name)


@members.method
def get_elements_by_class_name(self: Node, names: str) -> HTMLCollection:
    ignores_case = self.node_document.mode == "quirks"
    wanted = split_on_whitespace(ascii_lower(names) if ignores_case else names)

    def has_classes(element: Element) -> bool:
        text = element.attrs.get("class")
        if not text or not wanted:
            return False
        if ignores_case:
            text = ascii_lower(text)
        return wanted[0] in text and set(split_on_whitespace(text)).issuperset(wanted)

    is_exact = wanted and not ignores_case and is_indexable(wanted[0])
    needs = Needs(classes=wanted[:1]) if is_exact else Needs(attributes=["class"])
    return _collection(self, ("class", names, ignores_case), has_classes, ("class",), needs)
