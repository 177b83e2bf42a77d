"""What an animation animates, and for how long. https://drafts.csswg.org/web-animations-1/#animation-effects"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from hostobjects.idl import Double, PlatformObject, ScriptObject, Writable, constructor, interface, method
from hostobjects.idl.members import script_name

if TYPE_CHECKING:
    from hostobjects.css.animation import Animation
    from hostobjects.dom.element import Element

_DEFAULT_TIMING = {
    "delay": 0, "direction": "normal", "duration": "auto", "easing": "linear", "end_delay": 0, "fill": "auto",
    "iteration_start": 0, "iterations": 1,
}  # fmt: skip


class EffectOptions(TypedDict, total=False):
    delay: Double
    direction: Literal["normal", "reverse", "alternate", "alternate-reverse"]
    duration: float | str
    easing: str
    end_delay: Double
    fill: Literal["none", "forwards", "backwards", "both", "auto"]
    id: str
    iteration_start: Double
    iterations: float


@interface()
class AnimationEffect(PlatformObject):
    animation: Animation | None = None

    def __init__(self, options: EffectOptions | float) -> None:
        self.timing: dict[str, Any] = dict(_DEFAULT_TIMING)
        self.update_timing(options if isinstance(options, dict) else {"duration": options})

    @property
    def duration(self) -> float:
        return 0 if self.timing["duration"] == "auto" else float(self.timing["duration"])

    @property
    def active_duration(self) -> float:
        return self.duration and self.timing["iterations"] and self.duration * float(self.timing["iterations"])

    @property
    def end_time(self) -> float:
        return max(0, float(self.timing["delay"] + self.active_duration + self.timing["end_delay"]))

    @method
    def get_timing(self) -> dict[str, object]:
        return {script_name(key): value for key, value in self.timing.items()}

    @method
    def get_computed_timing(self) -> dict[str, object]:
        """Departure: it has no `progress` or `currentIteration`."""
        return self.get_timing() | {
            "duration": self.duration,
            "fill": self.timing["fill"].replace("auto", "none"),
            "activeDuration": self.active_duration,
            "endTime": self.end_time,
            "localTime": None if self.animation is None else self.animation.current_time,
        }

    @method
    def update_timing(self, timing: EffectOptions | None = None) -> None:
        given: dict[str, Any] = {key: value for key, value in (timing or {}).items() if key in _DEFAULT_TIMING}
        for key in "duration", "iterations", "iteration_start":
            value = given.get(key, "auto")
            if value != "auto" and (isinstance(value, str) or value < 0 or math.isnan(value)):
                raise TypeError(f"{script_name(key)} must be a number that is not negative.")
        self.timing |= given
        if self.animation is not None:
            self.animation.seek(self.animation.current_time)


@interface()
class KeyframeEffect(AnimationEffect):
    """Departure: nothing is painted, so the keyframes are not read, and computed styles do not show them."""

    target: Writable[Element | None]

    @constructor
    def __init__(
        self, target: Element | None, keyframes: ScriptObject | None, options: EffectOptions | float = 0
    ) -> None:
        super().__init__(options)
        self.target = target
