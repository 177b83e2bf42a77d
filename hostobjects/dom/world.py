"""State that all the documents of one page share, so that nodes can move between them."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hostobjects.idl import Terminated

if TYPE_CHECKING:
    from hostobjects.dom.character_data import CharacterData
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node
    from hostobjects.host import Agent


class Watcher:
    """The one mutation hook. Observers, ranges, slots and the like each add a watcher when a page first uses them."""

    def removing(self, node: Node) -> None:
        """`node` is about to leave its parent."""

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        """`nodes` have just become consecutive children of `parent`."""

    def children_changed(
        self, parent: Node, added: Sequence[Node], removed: Sequence[Node], previous: Node | None, next: Node | None
    ) -> None:
        """One whole operation, as a mutation record describes it."""

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None: ...

    def data_replaced(self, node: CharacterData, old: str, offset: int, removed: int, added: int) -> None:
        """The offset and the counts are in UTF-16 code units."""


class World:
    def __init__(self, agent: Agent | None = None, max_nodes: int = sys.maxsize) -> None:
        self.agent = agent
        self.watchers: list[Watcher] = []
        # Caches compare these counters instead of being told of changes.
        self.tree_version = 0
        self.attribute_version = 0
        self.data_version = 0
        self.max_nodes = self.nodes_left = max_nodes

    def refuse_node(self) -> None:
        raise Terminated("max_nodes", f"the page made more than {self.max_nodes} nodes; raise it with --max-nodes")
