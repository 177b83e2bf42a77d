"""https://w3c.github.io/IntersectionObserver/

Departure: nobody scrolls, so every rendered target counts as fully in view, and lazy content loads.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, TypedDict

from hostobjects.css.shorthands import with_omitted_sides
from hostobjects.css.viewport import viewport_of
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.idl import (
    Callback,
    Current,
    DOMException,
    Double,
    PlatformObject,
    RangeError,
    Readonly,
    attribute,
    constructor,
    interface,
    method,
    same_object,
)
from hostobjects.layout.boxes import Rect, rect_of, rendered_styles
from hostobjects.layout.geometry import DOMRectReadOnly
from hostobjects.layout.observers import Observations, Observer

if TYPE_CHECKING:
    from hostobjects.window.window import Window

MAX_GENEROUS_ROUNDS = 20
"""After targets came into view in this many frames, one is in view only if its box is. That ends endless scrolling."""
MAX_ROUNDS = 40
"""After this many, none is: what a page adds may have no height here, and so never push the target out of view."""

_MARGIN = re.compile(r"([-+]?(?:[0-9]*\.)?[0-9]+(?:e[-+]?[0-9]+)?)(px|%)", re.IGNORECASE)


class IntersectionObserverInit(TypedDict, total=False):
    root: Element | Document | None
    root_margin: str
    threshold: list[Double] | Double


def _margins(text: str) -> list[tuple[float, str]]:
    matches = [_MARGIN.fullmatch(word) for word in text.split() or ["0px"]]
    margins = [(float(match[1]), match[2].lower()) for match in matches if match]
    if len(margins) != len(matches) or len(margins) > 4:
        raise DOMException("rootMargin must be specified in pixels or percent.", "SyntaxError")
    return with_omitted_sides(margins, 4)


@interface()
class IntersectionObserver(Observer):
    root: Readonly[Element | Document | None]
    thresholds: Readonly[list[float]]

    def __init__(self, window: Window, callback: Callback, options: IntersectionObserverInit) -> None:
        super().__init__(window, callback)
        self.root = options.get("root")
        self._margins = _margins(options.get("root_margin", ""))
        threshold = options.get("threshold", 0)
        self.thresholds = (sorted(threshold) if isinstance(threshold, list) else [threshold]) or [0]
        if self.thresholds[0] < 0 or self.thresholds[-1] > 1:
            raise RangeError("Threshold values must be numbers between 0 and 1")

    @classmethod
    @constructor
    def construct(
        cls, scope: Current[Window], callback: Callback, options: IntersectionObserverInit | None = None
    ) -> IntersectionObserver:
        return cls(scope, callback, options or {})

    @attribute
    def root_margin(self) -> str:
        return " ".join(f"{amount:g}{unit}" for amount, unit in self._margins)

    @method
    def observe(self, target: Element) -> None:
        self.start(target)

    @method
    def take_records(self) -> list[IntersectionObserverEntry]:
        """Entries are delivered as soon as they are made, so none is ever queued."""
        return []

    def root_bounds(self) -> Rect:
        root = self.root or self.window.document
        x, y, width, height = rect_of(root) if isinstance(root, Element) else Rect(0, 0, *viewport_of(root))
        top, right, bottom, left = (
            amount * whole / 100 if unit == "%" else amount
            for (amount, unit), whole in zip(self._margins, (height, width) * 2, strict=True)
        )
        return Rect(x - left, y - top, width + left + right, height + top + bottom)

    def _sees(self, target: Element, is_generous: bool) -> bool:
        styles = rendered_styles(target)
        if not styles or (isinstance(self.root, Element) and all(s.element is not self.root for s in styles[1:])):
            return False
        if is_generous:
            return True
        rect, bounds = rect_of(target), self.root_bounds()
        return rect.y <= bounds.y + bounds.height and bounds.y <= rect.y + rect.height

    def update(self, observations: Observations) -> bool:
        is_generous = observations.rounds_with_intersections < MAX_GENEROUS_ROUNDS
        has_rounds_left = observations.rounds_with_intersections < MAX_ROUNDS
        entries = []
        for target, was_seen in self.targets.items():
            # Departure: a target that has been seen leaves only with its removal, which keeps long lists cheap.
            is_seen = target.is_connected if was_seen else has_rounds_left and self._sees(target, is_generous)
            if is_seen != was_seen:
                self.targets[target] = is_seen
                entries.append(IntersectionObserverEntry(self, target, is_seen))
        self.deliver(entries)
        return any(entry.is_intersecting for entry in entries)


@interface()
class IntersectionObserverEntry(PlatformObject):
    """Its rectangles are measured when first read, since most callbacks never read them."""

    time: Readonly[float]
    target: Readonly[Element]
    is_intersecting: Readonly[bool]
    intersection_ratio: Readonly[float]

    def __init__(self, observer: IntersectionObserver, target: Element, is_intersecting: bool) -> None:
        self._observer, self.target = observer, target
        self.is_intersecting, self.intersection_ratio = is_intersecting, float(is_intersecting)
        self.time = observer.window.agent.now() - observer.window.time_origin

    @attribute
    @same_object
    def root_bounds(self) -> DOMRectReadOnly:
        return DOMRectReadOnly(*self._observer.root_bounds())

    @attribute
    @same_object
    def bounding_client_rect(self) -> DOMRectReadOnly:
        return DOMRectReadOnly(*rect_of(self.target))

    @attribute
    @same_object
    def intersection_rect(self) -> DOMRectReadOnly:
        return DOMRectReadOnly(*rect_of(self.target)) if self.is_intersecting else DOMRectReadOnly()
