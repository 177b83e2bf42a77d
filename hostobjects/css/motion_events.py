"""The events of CSS transitions and animations. Departure: computed styles show the final values all along."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import cycle, groupby, pairwise
from typing import TYPE_CHECKING

from hostobjects.css.cascade import cascade_of
from hostobjects.css.computed import Style
from hostobjects.css.properties import PHYSICAL, SHORTHANDS, canonical_name
from hostobjects.css.shorthands import items_of
from hostobjects.events.animation import AnimationEvent, TransitionEvent
from hostobjects.events.dispatch import dispatch
from hostobjects.events.handler_names import MOTION_TYPES
from hostobjects.html.attached import attached
from hostobjects.layout.boxes import is_rendered, rendered_styles

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.world import Restyle
    from hostobjects.host import Cancellable

_EARLIER_STYLES = 3
_SHORTEST_ITERATION = 0.016
_LEGACY_TYPES = {type[6:].lower(): type for type in MOTION_TYPES if type.startswith("webkit")}
_INTERPOLABLE = re.compile(r"\d|currentcolor")
_FROM_NONE = frozenset(["backdrop-filter", "box-shadow", "filter", "rotate", "scale", "transform", "translate"])

History = list[Style | None]
"""An element's style at each moment that counts, oldest first. None stands for not being rendered."""


def update_motions(elements: list[Element], restyles: list[Restyle]) -> None:
    for element in elements:
        (cascade := cascade_of(element.node_document)).style_of(element)  # which finds the sheets
        cascade.load_sheets()
    histories = {element: [_style(element)] for element in elements}
    moving = [element for element, (style,) in histories.items() if style and _may_move(style)]
    if moving:
        _add_earlier_styles({element: histories[element] for element in moving}, restyles)
    for element, history in histories.items():
        attached(element, Motions).update(history)


def _style(element: Element) -> Style | None:
    return next(iter(rendered_styles(element)), None)


def _may_move(style: Style) -> bool:
    return not style.declared.keys().isdisjoint(["transition-duration", "transition-delay", "animation-name"])


def _add_earlier_styles(histories: dict[Element, History], restyles: list[Restyle]) -> None:
    """Take the changes back for a moment, as far as each point at which a script read a style."""
    present = {element: element.attrs for element, *_ in restyles}
    try:
        for element, attrs in present.items():
            element.attrs = dict(attrs)
        for _, (_, changes) in zip(range(_EARLIER_STYLES), groupby(reversed(restyles), lambda r: r[3]), strict=False):
            for element, key, old, _ in changes:
                if old is None:
                    element.attrs.pop(key, None)
                else:
                    element.attrs[key] = old
                element.node_document.world.note_edit(element, key)
            for element, history in histories.items():
                history.insert(0, _style(element))
    finally:
        for element, attrs in present.items():
            element.attrs = attrs
        for element, key, *_ in restyles:
            element.node_document.world.note_edit(element, key)


def _numbers(style: Style, name: str) -> Iterator[float]:
    """Times are in seconds. A list that is too short repeats."""
    found = (re.fullmatch(r"(-?[\d.]+(?:e[-+]?\d+)?|inf)(?:s|inite)?", each) for each in items_of(style.value(name)))
    return cycle([float(each[1]) if each else 0 for each in found])


def _transition_timings(style: Style, names: set[str]) -> dict[str, tuple[float, float]]:
    """The delay and duration for those properties that have any."""
    timings = {}
    listed = items_of(style.value("transition-property"))
    for item, delay, duration in zip(
        listed, _numbers(style, "transition-delay"), _numbers(style, "transition-duration"), strict=False
    ):
        name = canonical_name(item) or item
        for each in names if name == "all" else SHORTHANDS.get(name, [name]):
            timings[PHYSICAL.get(each, each)] = delay, duration
    return {name: timing for name, timing in timings.items() if sum(timing) > 0}


def _can_interpolate(name: str, *values: str) -> bool:
    return name == "visibility" or all(
        _INTERPOLABLE.search(value) or (value == "none" and name in _FROM_NONE) for value in values
    )


def _animation_names(style: Style | None) -> list[str]:
    return [name.strip('"') for name in items_of(style.value("animation-name"))] if style else []


class Motions:
    """What is under way on one element."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._timers: dict[tuple[str, str], Cancellable] = {}
        """For the next event of each, by "transition" and a property, or "animation" and a name."""
        self._animations: set[str] = set()
        """Those that have started, finished or not."""

    def update(self, history: History) -> None:
        self._update_animations(history)
        if history[-1] is None:
            for key in list(self._timers):
                self._cancel(*key)
        for before, after in pairwise(history):
            if before is not None and after is not None:
                self._start_transitions(before, after)

    def _start_transitions(self, before: Style, after: Style) -> None:
        """https://drafts.csswg.org/css-transitions/#starting"""
        names = {
            name for name in (*before.declared, *after.declared) if not name.startswith(("--", "transition", "anim"))
        }
        timings = _transition_timings(after, names)
        for name in sorted(names):
            if (name in timings or ("transition", name) in self._timers) and before.value(name) != after.value(name):
                self._cancel("transition", name)
                if name in timings and _can_interpolate(name, before.value(name), after.value(name)):
                    self._fire("transition", name, "run", 0)
                    self._begin("transition", name, *timings[name], 1)

    def _update_animations(self, history: History) -> None:
        """https://drafts.csswg.org/css-animations/#animations"""
        for name in sorted(self._animations):
            if not all(name in _animation_names(each) for each in history):
                self._animations.remove(name)
                self._cancel("animation", name)
        if (style := history[-1]) is None or "animation-name" not in style.declared:
            return
        timings = (_numbers(style, f"animation-{each}") for each in ("delay", "duration", "iteration-count"))
        states = cycle(items_of(style.value("animation-play-state")))
        for name, state, *timing in zip(_animation_names(style), states, *timings, strict=False):
            if name not in self._animations and state == "running" and style.cascade.has_keyframes(name):
                self._animations.add(name)
                self._begin("animation", name, *timing)

    def _begin(self, kind: str, name: str, delay: float, duration: float, count: float) -> None:
        end = duration and duration * count

        def reach(phase: str, elapsed: float) -> None:
            del self._timers[kind, name]
            if not is_rendered(self._element):
                self._animations.clear()
                return
            if phase != "end":
                step = max(duration, _SHORTEST_ITERATION)
                following = min(end, (math.floor(round(elapsed / step, 6)) + 1) * step)
                steps = partial(reach, "end" if following > end - 1e-6 else "iteration", following)
                self._wait(kind, name, following - elapsed, steps)
            self._fire(kind, name, phase, elapsed)

        self._wait(kind, name, max(delay, 0), partial(reach, "start", min(max(-delay, 0), end)))

    def _wait(self, kind: str, name: str, seconds: float, steps: partial[None]) -> None:
        if (window := self._element.node_document.window) is not None:
            self._timers[kind, name] = window.agent.set_timer(window, seconds * 1000, steps)

    def _cancel(self, kind: str, name: str) -> None:
        if timer := self._timers.pop((kind, name), None):
            timer.cancel()
            self._fire(kind, name, "cancel", 0)

    def _fire(self, kind: str, name: str, phase: str, elapsed: float) -> None:
        element, type = self._element, kind + phase
        path = [element, *element.ancestors(), element.node_document.window or element]
        types = type, _LEGACY_TYPES.get(type, type)
        type = next((each for node in path for each in types if node.is_listening(each)), type)
        event = (
            TransitionEvent(type, bubbles=True, elapsed_time=round(elapsed, 6), property_name=name)
            if kind == "transition"
            else AnimationEvent(type, bubbles=True, elapsed_time=round(elapsed, 6), animation_name=name)
        )
        dispatch(element, event)
