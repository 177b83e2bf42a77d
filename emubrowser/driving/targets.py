"""From a target, a CSS selector or an XPath, to the element that it means, in the page or one of its frames."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from emubrowser.driving.findings import FrameChoice, FrameInfo
from emubrowser.driving.waiting import run_until
from emubrowser.errors import ActionError, UsageError
from hostobjects.dom.element import Element
from hostobjects.dom.mutation import shadow_including_subtree
from hostobjects.idl import DOMException
from hostobjects.selectors.query import query_all

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent
    from emubrowser.loading.frame import Frame
    from hostobjects.dom.document import Document

_XPATH = re.compile(r"xpath=|(?=\s*(?:\(*\s*\.{0,2}/|id\())")
_MOST_CHECKED_FOR_VISIBILITY = 200


def is_visible(element: Element, may_fetch: bool = True) -> bool:
    """Without `may_fetch`, only the style sheets that the page already has count."""
    from hostobjects.css.cascade import cascade_of
    from hostobjects.layout import measures

    if may_fetch:
        (cascade := cascade_of(element.node_document)).style_of(element)  # which finds the sheets
        cascade.load_sheets()
    return measures.is_visible(element, by_opacity=False, by_visibility=True)


def preferring_visible(elements: list[Element]) -> Element:
    """Styles cost time, so they are consulted only if there is a choice."""
    choice = elements[:_MOST_CHECKED_FOR_VISIBILITY] if len(elements) > 1 else []
    return next(filter(is_visible, choice), elements[0])


_STATES: dict[str, Callable[[list[Element]], bool]] = {
    "attached": bool,
    "detached": lambda matches: not matches,
    "visible": lambda matches: any(map(is_visible, matches)),
    "hidden": lambda matches: not any(map(is_visible, matches)),
}


class Targets:
    def __init__(self, agent: PageAgent) -> None:
        self._agent = agent

    def frames(self, choice: FrameChoice = None) -> list[Frame]:
        frames = list(self._agent.top.subtree())
        if choice is None:
            return frames
        wanted = choice.number if isinstance(choice, FrameInfo) else choice
        for number, frame in enumerate(frames):
            if wanted in (number, frame.name):
                return [frame]
        raise ActionError(f"the page has no frame {wanted!r}")

    def frame_infos(self) -> list[FrameInfo]:
        numbers: dict[Frame | None, int] = {frame: number for number, frame in enumerate(self.frames())}
        return [
            FrameInfo(numbers[each], each.name, each.document.url, numbers.get(each.parent)) for each in self.frames()
        ]

    def matches(self, target: str, frame: FrameChoice = None) -> list[Element]:
        """Those of the first frame that has any."""
        return next(filter(None, (_matches_in(each.document, target) for each in self.frames(frame))), [])

    def find(self, target: str, frame: FrameChoice = None) -> Element:
        """If nothing matches yet, the page's later timers get their chance."""
        if not (matches := self.matches(target, frame)):
            if not run_until(self._agent, self._watching(target, frame, bool), in_real_time=False):
                raise ActionError(f"nothing matches {target}")
            matches = self.matches(target, frame)
        return preferring_visible(matches)

    def wait_for(self, target: str, frame: FrameChoice, state: str) -> None:
        if state not in _STATES:
            raise UsageError(f"the state must be one of {', '.join(_STATES)}, not {state!r}")
        if not run_until(self._agent, self._watching(target, frame, _STATES[state])):
            raise ActionError(
                f"nothing ever matched {target}" if state == "attached" else f"{target} was never {state}"
            )

    def _watching(self, target: str, frame: FrameChoice, test: Callable[[list[Element]], bool]) -> Callable[[], bool]:
        """A condition that looks again only after a change."""
        world = self._agent.world
        seen: object = None
        holds = False

        def check() -> bool:
            nonlocal seen, holds
            if seen != (versions := (world.tree_version, world.attribute_version, world.data_version)):
                seen, holds = versions, test(self.matches(target, frame))
            return holds

        return check


def _matches_in(document: Document, target: str) -> list[Element]:
    if not isinstance(target, str):
        raise UsageError(f"a target must be a CSS selector or an XPath, not {target!r}")
    if prefix := _XPATH.match(target):
        from emubrowser.loading.node_paths import nodes_at

        try:
            nodes = nodes_at(target[prefix.end() :], document)
        except DOMException as error:
            raise UsageError(f"{target!r} is not an XPath to elements: {error.message}") from None
        holders = (node if isinstance(node, Element) else node.parent_node for node in nodes)
        return [each for each in holders if isinstance(each, Element)]
    try:
        return list(_selected(document, target.removeprefix("css=")))
    except DOMException:
        raise UsageError(f"{target!r} is not a CSS selector; an XPath starts with / or xpath=") from None


def _selected(document: Document, selector: str) -> Iterator[Element]:
    yield from query_all(document, selector)
    for node in shadow_including_subtree(document) if document.world.has_shadow_trees else ():
        if node.is_shadow_root:
            yield from query_all(node, selector)
