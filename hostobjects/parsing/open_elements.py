"""https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements

An HTML element goes by its local name, and a foreign one by "svg " or "math " and its name in lower case.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hostobjects.dom.element import Element


def name_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


MATHML_TEXT_POINTS = frozenset(f"math {name}" for name in ("mi", "mo", "mn", "ms", "mtext"))
SVG_HTML_POINTS = frozenset(["svg foreignobject", "svg desc", "svg title"])
_FOREIGN_BOUNDARIES = MATHML_TEXT_POINTS | SVG_HTML_POINTS | {"math annotation-xml"}

SCOPE = name_set("applet caption html table td th marquee object select template") | _FOREIGN_BOUNDARIES
LIST_ITEM_SCOPE = SCOPE | {"ol", "ul"}
BUTTON_SCOPE = SCOPE | {"button"}
TABLE_SCOPE = name_set("html table template")
SPECIAL = SCOPE | name_set(
    """address area article aside base basefont bgsound blockquote body br button center col colgroup dd details dir div
    dl dt embed fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr iframe img
    input keygen li link listing main menu meta nav noembed noframes noscript ol p param plaintext pre script search
    section source style summary tbody textarea tfoot thead title tr track ul wbr xmp"""
)
HEADINGS = name_set("h1 h2 h3 h4 h5 h6")
_IMPLIED_END = name_set("dd dt li optgroup option p rb rp rt rtc")
_SHORT_SCAN = 64


class OpenElements:
    """Indexed by name and by element, so that no question takes longer on a deep stack."""

    def __init__(self) -> None:
        self.elements: list[Element] = []
        self.names: list[str] = []
        self.depths: defaultdict[str, list[int]] = defaultdict(list)
        self.depth_of: dict[Element, int] = {}

    def push(self, element: Element, name: str) -> None:
        self.depth_of[element] = depth = len(self.names)
        self.depths[name].append(depth)
        self.elements.append(element)
        self.names.append(name)

    def pop(self) -> None:
        self.depths[self.names.pop()].pop()
        element = self.elements.pop()
        del self.depth_of[element]
        if element.has_tree_steps:
            element.finished_parsing()

    def pop_to_depth(self, depth: int) -> None:
        """Pop the element at `depth` and all that were opened after it."""
        while len(self.names) > depth:
            self.pop()

    def pop_until_current_in(self, names: frozenset[str]) -> None:
        while self.names[-1] not in names:
            self.pop()

    def close(self, name: str, scope: frozenset[str] = SCOPE) -> bool:
        """Pop up to and including the innermost `name`, if that is in scope."""
        if self.names[-1] == name:
            self.pop()
        elif self.in_scope(name, scope):
            self.pop_to_depth(self.depths[name][-1])
        else:
            return False
        return True

    def close_implied(self, but: str = "") -> None:
        while self.names[-1] in _IMPLIED_END and self.names[-1] != but:
            self.pop()

    def innermost(self, names: Iterable[str]) -> int:
        """The depth of the last element with one of these names, or -1."""
        return max([depths[-1] for name in names if (depths := self.depths.get(name))], default=-1)

    def in_scope(self, name: str, scope: frozenset[str] = SCOPE) -> bool:
        depths = self.depths.get(name)
        return self.reaches(depths[-1], scope) if depths else False

    def reaches(self, depth: int, scope: frozenset[str] = SCOPE) -> bool:
        """Whether there is an element at `depth`, and none of `scope` was opened after it."""
        if len(self.names) - depth < _SHORT_SCAN:
            return depth >= 0 and scope.isdisjoint(self.names[depth + 1 :])
        return depth >= 0 and self.innermost(scope) <= depth

    def replace_from(self, depth: int, entries: list[tuple[Element, str]]) -> None:
        dropped = dict.fromkeys(self.elements[depth:])
        for element in dropped:
            self.depths[self.names.pop()].pop()
            del self.depth_of[element]
        del self.elements[depth:]
        for element, name in entries:
            self.push(element, name)
        for element in dropped:
            if element not in self.depth_of:
                element.finished_parsing()

    def entries_from(self, depth: int) -> list[tuple[Element, str]]:
        return list(zip(self.elements[depth:], self.names[depth:], strict=True))

    def remove(self, element: Element) -> None:
        if (depth := self.depth_of.get(element)) is not None:
            self.replace_from(depth, self.entries_from(depth + 1))
