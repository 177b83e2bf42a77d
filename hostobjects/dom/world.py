"""State that all the documents of one page share, so that nodes can move between them."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

from hostobjects.idl import Terminated

if TYPE_CHECKING:
    from hostobjects.dom.character_data import CharacterData, Text
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node
    from hostobjects.host import Agent

W = TypeVar("W", bound="Watcher")
_JOURNAL_LENGTH = 256
_PARSER_JOURNAL_LENGTH = 4096
_NODES_WALKED_FOR_A_PATCH = 16
"""A new search passes about this many nodes in the time that it takes to patch a list for one."""

Restyle = tuple["Element", str, str | None, int]
"""A change to a connected element: the attribute, its old value, and the world's `style_reads` at the time."""


class Watcher:
    """The one mutation hook. Observers, ranges, slots and the like each add a watcher when a page first uses them."""

    runs_first = False

    def removing(self, node: Node) -> None:
        """`node` is about to leave its parent."""

    def removed(self, node: Node, parent: Node) -> None:
        """`node` has just left `parent`."""

    def adopted(self, nodes: Sequence[Node], old_document: Document) -> None:
        """`nodes`, a whole subtree, now belong to another document."""

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        """`nodes` have just become consecutive children of `parent`."""

    def children_changed(
        self, parent: Node, added: Sequence[Node], removed: Sequence[Node], previous: Node | None, next: Node | None
    ) -> None:
        """One whole operation, as a mutation record describes it."""

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None: ...

    def data_replaced(self, node: CharacterData, old: str, offset: int, removed: int, added: int) -> None:
        """The offset and the counts are in UTF-16 code units."""

    def text_split(self, node: Text, tail: Text, offset: int) -> None:
        """`tail` has been inserted after `node`, which is about to be cut at `offset`."""

    def text_merged(self, node: Text, other: Text, offset: int) -> None:
        """The data of `other`, which is about to be removed, now starts at `offset` in `node`."""


class World:
    has_shadow_trees = False
    style_reads = 0
    is_moving = False
    """Set while `moveBefore` removes and inserts a node, which must keep its state."""

    def __init__(self, agent: Agent | None = None, max_nodes: int = sys.maxsize) -> None:
        self.agent = agent
        self.watchers: list[Watcher] = []
        # Caches compare these counters instead of being told of changes.
        self.tree_version = 0
        self.attribute_version = 0
        self.data_version = 0
        self.max_nodes = self.nodes_left = max_nodes
        # The latest changes, by which a live collection can often tell that it is still right.
        self.recent_moves: deque[tuple[int, int, Sequence[Node]]] = deque([(0, 0, ())], _JOURNAL_LENGTH)
        """(tree version before, tree version after, the nodes inserted or removed)"""
        self.recent_parsed: deque[tuple[int, Element]] = deque(maxlen=_PARSER_JOURNAL_LENGTH)
        """The connected elements that the parser appended, in the gaps between those moves."""
        self.recent_attributes: deque[tuple[int, Element, str]] = deque(maxlen=_JOURNAL_LENGTH)
        self.restyles_of_task: deque[Restyle] = deque(maxlen=_JOURNAL_LENGTH)
        self._watchers_by_class: dict[type, Any] = {}

    def watcher(self, kind: type[W]) -> W:
        """The page's one watcher of this class, added on first use."""
        found: W | None = self._watchers_by_class.get(kind)
        if found is None:
            found = self._watchers_by_class[kind] = kind()
            self.watchers.insert(0 if kind.runs_first else len(self.watchers), found)
        return found

    def note_edit(self, element: Element, key: str) -> None:
        """Tell caches that an attribute changed or, with a key such as ":state", something else that they match."""
        self.attribute_version += 1
        self.recent_attributes.append((self.attribute_version, element, key))

    def note_private_changes(self, since: int) -> None:
        """Every change after this tree version was among new nodes, which no older collection can hold."""
        while self.recent_moves and self.recent_moves[-1][1] > since:
            self.recent_moves.pop()
        self.recent_moves.append((since, self.tree_version, ()))

    def moves_since(self, version: int, root: Node) -> Iterator[Element] | None:
        """The elements that may have entered or left the tree of `root`, oldest first. None if it must be searched."""
        subtrees: dict[Node, int] = {}
        reached, has_gaps = self.tree_version, False
        for before, after, nodes in reversed(self.recent_moves):
            if after <= version:
                break
            has_gaps |= after != reached
            for node in nodes:
                subtrees.setdefault(node, after)
            reached = before
        else:
            if reached > version:
                return None
        changes = [(at, _elements_in(node)) for node, at in subtrees.items()]
        if has_gaps or reached != version:
            if not root.is_connected or (parsed := self._parsed_since(version)) is None:
                return None
            changes += [(at, iter([element])) for at, element in parsed]
        return chain.from_iterable(elements for _, elements in sorted(changes, key=itemgetter(0)))

    def _parsed_since(self, version: int) -> list[tuple[int, Element]] | None:
        if (self.tree_version - version) * _NODES_WALKED_FOR_A_PATCH > self.max_nodes - self.nodes_left:
            return None
        parsed = list(takewhile(lambda entry: entry[0] > version, reversed(self.recent_parsed)))
        return None if len(parsed) == _PARSER_JOURNAL_LENGTH else parsed

    def edits_since(self, version: int) -> list[tuple[int, Element, str]] | None:
        count = self.attribute_version - version
        edits = list(islice(reversed(self.recent_attributes), count))
        return edits if len(edits) == count and (not edits or edits[-1][0] == version + 1) else None

    def refuse_node(self) -> None:
        raise Terminated("max_nodes", f"the page made more than {self.max_nodes} nodes; raise it with --max-nodes")


def _elements_in(root: Any) -> Iterator[Element]:
    if root.node_type == root.ELEMENT_NODE:
        yield root
        yield from root.descendant_elements()
