"""The descendants that a search need test at all: those with a certain name, class or attribute.

A document that is searched often gets an index. It is never patched: a change only casts doubt on the names of the
elements that it touched, and a search for a doubtful name walks the tree as it would have anyway.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.dom.node import ELEMENT

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node

# An index costs about as much as three walks, and pays off less on a page that keeps changing.
_FIRST_PATIENCE, _MOST_PATIENCE = 3, 24
_WALKED_FOR_A_DOUBT = 8
"""Noting a moved element takes as long as walking this many, so a great change drops the index instead."""
_NAMES_OF: tuple[Callable[[Element], Iterable[str]], ...] = (
    lambda element: (element.local_name,),
    lambda element: element.attrs["class"].split() if "class" in element.attrs else (),
    lambda element: element.attrs,
)


class Needs(NamedTuple):
    """An element must have one of these, in exactly this case. A class must pass `is_indexable`."""

    local_names: Collection[str] = ()
    classes: Collection[str] = ()
    attributes: Collection[str] = ()


def is_indexable(class_name: str) -> bool:
    """The index splits classes at any white space, which is quicker than at ASCII's alone."""
    return class_name.split() == [class_name]


def shortlist(root: Node, needs: Needs | None) -> Iterable[Element]:
    """In tree order, and perhaps with some that lack the needs. The tree must not change meanwhile."""
    document = root.node_document
    if root is not document or needs is None:
        return _walk(root, needs, None)
    index = document.search_index = document.search_index or SearchIndex(document)
    found = index.having(needs)
    return _walk(root, needs, index) if found is None else found


def _walk(root: Node, needs: Needs | None, index: SearchIndex | None) -> Iterator[Element]:
    """Spelled out, as the hottest loop that scripts can start."""
    local_names, classes, keys = needs or Needs()
    only_class = next(iter(classes)) if len(classes) == 1 else None
    attributes = {*keys, "class"} if len(classes) > 1 else set(keys)
    node: Any = root.first_child
    while node is not None:
        if node.node_type == ELEMENT:
            if (
                needs is None
                or (only_class and only_class in node.attrs.get("class", ""))
                or (local_names and node.local_name in local_names)
                or (attributes and not attributes.isdisjoint(node.attrs))
            ):
                yield node
            if (following := node.first_child) is not None:
                node = following
                continue
        while (following := node.next_sibling) is None:
            if (node := node.parent_node) is root:
                break
        node = following
    if index is not None:
        index.whole_walks += 1


class SearchIndex:
    def __init__(self, document: Document) -> None:
        self._document, self._world = document, document.world
        self._elements: list[Element] | None = None
        # These two follow the fields of Needs.
        self._tables: dict[int, dict[str, list[Element]]] = {}
        self._doubtful = set[str](), set[str](), set[str]()
        self._versions = -1, -1
        self._patience = _FIRST_PATIENCE
        self.whole_walks = 0

    def having(self, needs: Needs) -> Iterable[Element] | None:
        self._catch_up()
        if self._elements is None or not all(map(set.isdisjoint, self._doubtful, needs)):
            if self.whole_walks < self._patience:
                return None
            self.whole_walks, self._patience = 0, min(2 * self._patience, _MOST_PATIENCE)
            self._elements = list(_walk(self._document, None, None))
            self._tables, self._doubtful = {}, (set(), set(), set())
        lists = [
            found
            for field, names in enumerate(needs)
            for name in names
            if (found := self._table(field, self._elements).get(name))
        ]
        if len(lists) < 2:
            return lists[0] if lists else ()
        # Many would take longer to merge than a search for the first of them takes to walk.
        return None if sum(map(len, lists)) > 1000 else filter(set().union(*lists).__contains__, self._elements)

    def _table(self, field: int, elements: list[Element]) -> dict[str, list[Element]]:
        if field not in self._tables:
            names_of = _NAMES_OF[field]
            table = self._tables[field] = defaultdict(list)
            for element in elements:
                for name in names_of(element):
                    found = table[name]
                    if not found or found[-1] is not element:
                        found.append(element)
        return self._tables[field]

    def _catch_up(self) -> None:
        world, (tree_version, attribute_version) = self._world, self._versions
        self._versions = world.tree_version, world.attribute_version
        if self._elements is None or self._versions == (tree_version, attribute_version):
            return
        moved, edits = world.moves_since(tree_version, self._document), world.edits_since(attribute_version)
        if moved is None or edits is None:
            self._elements = None
            return
        for count, element in enumerate(moved):
            if count * _WALKED_FOR_A_DOUBT > len(self._elements):
                self._elements = None
                return
            for doubtful, names_of in zip(self._doubtful, _NAMES_OF, strict=True):
                doubtful.update(names_of(element))
        _, classes, attributes = self._doubtful
        for _version, element, key in edits:
            attributes.add(key)
            if key == "class":
                classes.update(element.attrs.get(key, "").split())
