"""Find the declarations of an element. https://drafts.csswg.org/css-cascade-5/#cascading"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.css.block import shared_block
from hostobjects.css.computed import Style
from hostobjects.css.declaration import inline_block
from hostobjects.css.hints import hinted_style
from hostobjects.css.media import media_matches
from hostobjects.css.precedence import INLINE_LAYER, Match, merge
from hostobjects.css.rule_index import ACROSS_SHADOW, Layer, keys_of
from hostobjects.css.sheet import CSSStyleSheet
from hostobjects.css.sheet_set import Registration, sheet_set
from hostobjects.css.viewport import Viewport, viewport_of
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import ELEMENT
from hostobjects.dom.shadow import assigned_slot, flat_parent
from hostobjects.dom.world import World
from hostobjects.infra import split_on_whitespace
from hostobjects.selectors.lineage import Lineages, lineal_part
from hostobjects.selectors.matcher import compile_complex, compile_list, may_match_host
from hostobjects.selectors.model import Complex
from hostobjects.selectors.states import Context

if TYPE_CHECKING:
    from hostobjects.css.descriptor_rules import CSSPropertyRule
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node

_MOST_LINEAGES = 20_000


class _Candidates(NamedTuple):
    """The rules that may match the elements of one lineage."""

    certain: list[Match]
    doubtful: list[tuple[Match, Complex]]
    is_volatile: bool


class _Shared(NamedTuple):
    """What the elements of one lineage have in common, for as long as the sheets stay the same."""

    defaults: _Candidates
    authored: _Candidates
    merged: dict[tuple[Match, ...], dict[str, str]]
    """By the doubtful rules that matched."""


class _TreeSheets:
    """The sheets in force in one document or shadow tree."""

    def __init__(self, sheets: list[CSSStyleSheet], viewport: Viewport) -> None:
        sheets = [sheet for sheet in sheets if media_matches(sheet.media.text, viewport)]
        self.indexes = [sheet.index(viewport) for sheet in sheets if sheet.request is None]
        self.unloaded = [sheet for sheet in sheets if sheet.request is not None]
        mentions: dict[Layer, int] = {(): -1}
        self.registered: dict[str, CSSPropertyRule] = {}
        for index in self.indexes:
            self.unloaded += index.unloaded
            self.registered |= index.registered
            for layer in index.layers:
                mentions.setdefault(layer, len(mentions))

        def strength(layer: Layer) -> list[int]:
            return [mentions[layer[: depth + 1]] for depth in range(len(layer))] + [len(mentions)]

        self.layer_ranks = {layer: rank for rank, layer in enumerate(sorted(mentions, key=strength))}


@cache
def _user_agent_sheets() -> _TreeSheets:
    with open(os.path.join(os.path.dirname(__file__), "user_agent.css"), encoding="utf-8") as file:
        return _TreeSheets([CSSStyleSheet(HTMLDocument(World()), file.read())], Viewport(0, 0))


def cascade_of(document: Document) -> Cascade:
    """The document's cascade, having forgotten what is out of date."""
    sheets = sheet_set(document)
    if sheets.cascade is None:
        sheets.cascade = Cascade(document)
    sheets.cascade.refresh()
    document.world.style_reads += 1
    return sheets.cascade


class Cascade:
    def __init__(self, document: Document) -> None:
        self.document, self.sheets = document, sheet_set(document)
        self.sheets_stamp: object = None
        self._tree_stamp: object = None
        self._shared_stamp: object = None
        self._lineages = Lineages()
        self._shared: dict[tuple[object, str], _Shared] = {}

    def refresh(self) -> None:
        document, world = self.document, self.document.world
        versions = world.tree_version, world.attribute_version, world.data_version, self.sheets.version
        if self._tree_stamp != (stamp := (*versions, document.focused, document.url)):
            self._tree_stamp = stamp
            self._styles: dict[Node, Style | None] = {}
            self._context = Context(document)
            self.viewport = viewport_of(document)
            if self.sheets_stamp != (self.sheets.version, self.viewport):
                self.sheets_stamp = self.sheets.version, self.viewport
                self._trees: dict[Node, _TreeSheets] = {}
                self.unloaded: list[CSSStyleSheet] = []
            shared_stamp = self.sheets_stamp, document.base_url
            if self._shared_stamp != shared_stamp or len(self._lineages.numbers) > _MOST_LINEAGES:
                self._shared_stamp, self._lineages, self._shared = shared_stamp, Lineages(), {}
            self._lineages.by_element.clear()

    def load_sheets(self) -> None:
        """Fetch the external sheets of every tree that a style has been asked of, and all that they import."""
        while self.unloaded:
            roots = list(self._trees)
            while self.unloaded:
                self.unloaded.pop(0).load()
            self.refresh()
            for root in roots:
                self._tree(root)

    def registered(self, name: str) -> CSSPropertyRule | Registration | None:
        return self.sheets.registered.get(name) or self._tree(self.document).registered.get(name)

    def has_keyframes(self, name: str) -> bool:
        return any(name in index.keyframes for tree in self._trees.values() for index in tree.indexes)

    def style_of(self, element: Element) -> Style | None:
        """None outside the flat tree of a shown document."""
        styles = self._styles
        chain = []
        node: Any = element
        while node is not None and node.node_type == ELEMENT and node not in styles:
            chain.append(node)
            node = flat_parent(node)
        style = styles.get(node)
        is_shown = style is not None or (node is self.document and node.window is not None)
        for each in reversed(chain):
            style = styles[each] = Style(self, each, style, self._declared(each, "")) if is_shown else None
        return style

    def pseudo_style_of(self, element: Element, pseudo: str) -> Style | None:
        style = self.style_of(element)
        return style and Style(self, element, style, self._declared(element, pseudo), pseudo)

    def _tree(self, root: Node) -> _TreeSheets:
        if root not in self._trees:
            tree = self._trees[root] = _TreeSheets(self.sheets.enabled(root), self.viewport)
            self.unloaded += tree.unloaded
        return self._trees[root]

    def _declared(self, element: Element, pseudo: str) -> dict[str, str]:
        has_shadows = self.document.world.has_shadow_trees
        root = element.root() if has_shadows else self.document
        shared = self._shared_by(element, root, pseudo)
        defaults, authored = self._confirmed(shared.defaults, element), self._confirmed(shared.authored, element)
        if has_shadows:
            for tree, accepts, depth in self._across_shadows(element, root, pseudo):
                found = self._candidates(self._tree(tree), [ACROSS_SHADOW], accepts, depth)
                authored += found.certain + self._confirmed(found, element)
        has_style = not pseudo and "style" in element.attrs
        if not has_style and (key := (*defaults, *authored)) in shared.merged:
            return shared.merged[key]
        if has_style:
            authored.append(Match(0, INLINE_LAYER, 0, 0, 0, inline_block(element), self.document.base_url))
        if not pseudo and element.attrs and (hints := hinted_style(element)):
            authored.append(Match(-INLINE_LAYER, 0, 0, 0, 0, shared_block(hints, True), self.document.base_url))
        declared = merge(shared.defaults.certain + defaults, shared.authored.certain + authored)
        if not has_style:
            shared.merged[key] = declared
        return declared

    def _shared_by(self, element: Element, root: Node, pseudo: str) -> _Shared:
        def may_select(selector: Complex) -> bool | None:
            if (selector.pseudo_elements or pseudo) and _pseudo_text(selector, 0) != pseudo:
                return False
            part = lineal_part(selector)
            if not compile_complex(part)(element, self._context):
                return False
            return True if part is selector else None

        if (key := (self._lineages.number_of(element), pseudo)) not in self._shared:
            keys = keys_of(element)
            defaults = self._candidates(_user_agent_sheets(), keys if element.namespace == HTML else [], may_select, 0)
            self._shared[key] = _Shared(defaults, self._candidates(self._tree(root), keys, may_select, 0), {})
        return self._shared[key]

    def _confirmed(self, candidates: _Candidates, element: Element) -> list[Match]:
        if candidates.is_volatile:
            self._tree_stamp = None
        return [match for match, selector in candidates.doubtful if compile_complex(selector)(element, self._context)]

    def _across_shadows(
        self, element: Element, root: Any, pseudo: str
    ) -> Iterator[tuple[Node, Callable[[Complex], bool], int]]:
        """The other trees whose `:host`, `::slotted` or `::part` rules can reach the element."""
        context = self._context

        def reaching(name: str, origin: Node, accepts: Callable[[Any], bool]) -> Callable[[Complex], bool]:
            return lambda selector: (
                bool(selector.pseudo_elements)
                and selector.pseudo_elements[0].name == name
                and _pseudo_text(selector, 1) == pseudo
                and accepts(selector.pseudo_elements[0])
                and compile_complex(selector)(origin, context)
            )

        if (shadow := element.shadow) is not None:
            yield (
                shadow,
                lambda each: (
                    may_match_host(each) and _pseudo_text(each, 0) == pseudo and compile_complex(each)(shadow, context)
                ),
                -(1 << 20),
            )
        slot, depth = assigned_slot(element), -1
        while slot is not None:
            yield slot.root(), reaching("slotted", slot, lambda s: compile_list(s.selectors)(element, context)), depth
            slot, depth = assigned_slot(slot), depth - 1
        if root is not self.document and (parts := set(split_on_whitespace(element.attrs.get("part", "")))):
            yield root.host.root(), reaching("part", root.host, lambda s: parts.issuperset(s.argument)), 1

    def _candidates(
        self, tree: _TreeSheets, keys: list[str], accepts: Callable[[Complex], bool | None], context: int
    ) -> _Candidates:
        """`accepts` gives None to leave a selector in doubt."""
        certain, doubtful, is_volatile = [], [], False
        for position, index in enumerate(tree.indexes):
            entries = {entry.order: entry for key in keys for entry in index.entries.get(key, ())}
            for order, selecting, declaring, layer, may_be_volatile in entries.values():
                is_volatile |= may_be_volatile and keys == [ACROSS_SHADOW]
                for selector in selecting.selectors:
                    if (answer := accepts(selector)) is not False:
                        rank, base_url = tree.layer_ranks[layer], declaring.owner.sheet.base_url
                        match = Match(context, rank, selector.specificity, position, order, declaring.block, base_url)
                        if answer:
                            certain.append(match)
                        else:
                            doubtful.append((match, selector))
                            is_volatile |= may_be_volatile
        return _Candidates(certain, doubtful, is_volatile)


def _pseudo_text(selector: Complex, start: int) -> str:
    return "".join(simple.text for simple in selector.pseudo_elements[start:])
