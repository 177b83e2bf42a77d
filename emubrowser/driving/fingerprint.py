"""What a page shows, reduced to a number, to tell whether turning it brought anything new."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from emubrowser.driving.labels import href_of, is_code, is_ordinary_link
from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.element import Element
from hostobjects.dom.shadow import flat_children
from hostobjects.dom.world import Watcher
from hostobjects.html.visibility import inline_style

if TYPE_CHECKING:
    from emubrowser.driving.targets import Targets
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node

_TICKS_OF_A_CLOCK, _TICK_MS = 4, 500
_PAGE_NUMBERING = re.compile(r"\d+|[?#].*", re.DOTALL)


class Fingerprint:
    def __init__(self, targets: Targets) -> None:
        self._parts = [part for frame in targets.frames() for part in _parts_of(frame.document)]

    def without(self, clocks: Collection[Node]) -> int:
        return hash(tuple(text for holder, text in self._parts if holder not in clocks))


def _parts_of(document: Document) -> Iterator[tuple[Node, str]]:
    """Text, pictures and links, but not the pager's own links, which can count on past the last page."""
    here = _PAGE_NUMBERING.sub("", document.url)
    holders: list[Node] = [document]
    while holders:
        for node in flat_children(holder := holders.pop()):
            if isinstance(node, Text):
                yield holder, node.data
            elif isinstance(node, Element) and not _is_unseen(node):
                holders.append(node)
                if node.local_name == "img":
                    yield holder, node.attrs.get("src", "")
                elif is_ordinary_link(node) and (url := document.resolve_url(href_of(node) or "")):
                    yield holder, "" if _PAGE_NUMBERING.sub("", url) == here else url


def _is_unseen(element: Element) -> bool:
    attrs = element.attrs
    is_hidden = "hidden" in attrs or ("style" in attrs and inline_style(element, "display") == "none")
    return is_hidden or is_code(element) or element.local_name == "head"


class Clocks(Watcher):
    """Finds the elements whose text keeps changing by itself."""

    def __init__(self) -> None:
        self.found: set[Node] = set()
        self._ticks: defaultdict[Node, set[float]] = defaultdict(set)

    def start_counting(self) -> None:
        self._ticks.clear()
        self.found = {each for each in self.found if each.node_document.window is not None}

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        if isinstance(nodes[0], Text):
            self._note(parent)

    def data_replaced(self, node: CharacterData, old: str, offset: int, removed: int, added: int) -> None:
        if node.parent_node is not None:
            self._note(node.parent_node)

    def _note(self, holder: Node) -> None:
        if holder.is_connected and (agent := holder.node_document.world.agent) is not None:
            (ticks := self._ticks[holder]).add(agent.now() // _TICK_MS)
            if len(ticks) >= _TICKS_OF_A_CLOCK:
                self.found.add(holder)
