"""A live list of rows that follows single insertions and removals, so `insertRow(rows.length)` searches nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from hostobjects.dom.collections import Search
from hostobjects.dom.element import Element
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import Node

_PARTS = frozenset(["tr", "thead", "tbody", "tfoot"])
_MOST_PATCHES = 8


class RowSearch(Search):
    def __init__(self, root: Node, find: Callable[[], Iterable[Element]]) -> None:
        super().__init__(root, self._search, keys=())
        self._find_rows = find
        self._members: set[Node] = set()

    def _search(self) -> list[Element]:
        rows = list(self._find_rows())
        self._members = set(rows)
        return rows

    def _absorb(self, moved: Iterable[Element], edited: Iterable[Element]) -> bool:
        rows, members = self._nodes, self._members
        assert rows is not None
        parts = list(dict.fromkeys(each for each in moved if each.local_name in _PARTS and each.namespace == HTML))
        if len(parts) > _MOST_PATCHES or any(each.local_name != "tr" for each in parts):
            return False
        for row in members.intersection(parts):
            members.remove(row)
            rows.pop(-1 if rows[-1] is row else rows.index(row))
        for row in parts:
            if (previous := row.previous_sibling) in members:
                rows.insert(len(rows) if rows[-1] is previous else rows.index(previous) + 1, row)
            elif row.next_sibling in members:
                rows.insert(rows.index(row.next_sibling), row)
            elif row.parent_node is None:
                continue
            else:
                return False
            members.add(row)
        return True
