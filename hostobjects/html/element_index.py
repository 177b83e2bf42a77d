"""Elements by the value of an attribute, so that a look-up for each of many elements searches the tree once."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from hostobjects.dom.collections import Search
from hostobjects.dom.node import Node
from hostobjects.html.element import HTMLElement


class ElementIndex:
    def __init__(self, root: Node, tags: Collection[str], key: str) -> None:
        self._root, self._tags, self._key = root, tags, key
        # The search's one result is the whole table, built again when such an element moves or its attribute changes.
        self._search = Search(root, lambda: [self._build()], tags, [key])

    def _build(self) -> dict[str, list[HTMLElement]]:
        table: dict[str, list[HTMLElement]] = {}
        for each in self._root, *self._root.descendants():
            if isinstance(each, HTMLElement) and each.local_name in self._tags and self._key in each.attrs:
                table.setdefault(each.attrs[self._key], []).append(each)
        return table

    def get(self, value: str) -> list[Any]:
        """In tree order."""
        return list(self._search.current()[0].get(value, ()))
