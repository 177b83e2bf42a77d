"""The clock and events of the animations that scripts start. https://drafts.csswg.org/web-animations-1/#animations"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from hostobjects.css.animation_effects import AnimationEffect
from hostobjects.events.dispatch import fire
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import Current, DOMException, Double, Promise, Writable, attribute, constructor, interface, method

if TYPE_CHECKING:
    from hostobjects.host import Cancellable
    from hostobjects.window.window import Window

_FRAME_MS = 16


def animations_in(window: Window) -> dict[Animation, None]:
    """Those that are playing, paused, or finished but filling."""
    animations: dict[Animation, None] = vars(window).setdefault("animations", {})
    return animations


@interface()
class Animation(EventTarget):
    """Departure: it starts at once, without a pending state."""

    id: Writable[str] = ""
    event_handlers = handlers("finish", "cancel")

    def __init__(self, window: Window, effect: AnimationEffect | None) -> None:
        self._window = window
        self._time: float | None = None
        """The current time as it was at `_since`; None while idle."""
        self._since, self._rate = 0.0, 1.0
        self._is_paused = self._has_finished = False
        self._timer: Cancellable | None = None
        self._finished: Promise | None = None
        self.effect = effect

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window], effect: AnimationEffect | None = None) -> Animation:
        return cls(scope, effect)

    @property
    def _end(self) -> float:
        return 0 if self._effect is None else self._effect.end_time

    def _now(self) -> float:
        return self._window.agent.now() - self._window.time_origin

    def _remaining(self, time: float | None) -> float:
        if time is None or self._is_paused or self._rate == 0:
            return math.inf
        return ((self._end if self._rate > 0 else 0) - time) / self._rate

    def seek(self, time: float | None) -> None:
        self._time, self._since = time, self._now()
        if self._timer is not None:
            self._timer.cancel()
        remaining = self._remaining(time)
        if self._has_finished and remaining > 0:
            self._has_finished, self._finished = False, None
        if time is not None and not self._has_finished:
            animations_in(self._window)[self] = None
            if remaining < math.inf:
                self._timer = self._window.agent.set_timer(self._window, max(remaining, _FRAME_MS), self._complete)

    def _complete(self) -> None:
        self._has_finished = True
        if self._effect is None or self._effect.timing["fill"] not in ("forwards", "both"):
            animations_in(self._window).pop(self, None)
        self.finished.resolve(self)
        self._notify("finish")

    def _notify(self, type: str) -> None:
        self._window.agent.queue_task(self._window, lambda: fire(self, type))

    @attribute
    def effect(self) -> AnimationEffect | None:
        return self._effect

    @effect.setter
    def effect(self, effect: AnimationEffect | None) -> None:
        time = self.current_time
        self._effect: AnimationEffect | None = effect
        if effect is not None:
            effect.animation = self
        self.seek(time)

    @attribute
    def current_time(self) -> float | None:
        if self._time is None or self._is_paused:
            return self._time
        return self._time + self._rate * min(self._now() - self._since, max(0, self._remaining(self._time)))

    @current_time.setter
    def current_time(self, time: Double | None) -> None:
        self._is_paused = self._is_paused or self._time is None
        self.seek(time)

    @attribute
    def start_time(self) -> float | None:
        return None if self._time is None or self._is_paused else self._since - self._time / (self._rate or 1)

    @start_time.setter
    def start_time(self, time: Double | None) -> None:
        current = self.current_time if time is None else (self._now() - time) * self._rate
        self._is_paused = time is None
        self.seek(current)

    @attribute
    def playback_rate(self) -> float:
        return self._rate

    @playback_rate.setter
    def playback_rate(self, rate: Double) -> None:
        time, self._rate = self.current_time, rate
        self.seek(time)

    @attribute
    def play_state(self) -> str:
        if self._time is None:
            return "idle"
        is_over = self._has_finished or self._remaining(self.current_time) <= 0
        return "paused" if self._is_paused else "finished" if is_over else "running"

    @attribute
    def pending(self) -> bool:
        return False

    @attribute
    def ready(self) -> Promise:
        return self._window.realm.resolved(self)

    @attribute
    def finished(self) -> Promise:
        if self._finished is None:
            self._finished = self._window.realm.promise()
        return self._finished

    def _limit(self, at_end: bool) -> float:
        if at_end and self._end == math.inf:
            raise DOMException("an endless animation has no end to go to", "InvalidStateError")
        return self._end if at_end else 0

    @method
    def play(self) -> None:
        time, self._is_paused = self.current_time, False
        self.seek(self._limit(self._rate < 0) if time is None or self._remaining(time) <= 0 else time)

    @method
    def pause(self) -> None:
        time, self._is_paused = self.current_time, True
        self.seek(time or 0)

    @method
    def reverse(self) -> None:
        self.playback_rate = -self._rate
        self.play()

    @method
    def update_playback_rate(self, rate: Double) -> None:
        self.playback_rate = rate

    @method
    def finish(self) -> None:
        time, self._is_paused = self._limit(self._rate > 0), False
        had_finished, self._has_finished = self._has_finished, True
        self.seek(time)
        if not had_finished:
            self._complete()

    @method
    def cancel(self) -> None:
        if self._time is None:
            return
        if self._finished is not None:
            self._finished.then(lambda _: None, lambda _: None)  # The spec marks the rejection as handled.
            self._finished.reject(DOMException("The user aborted a request.", "AbortError"))
        self._finished, self._is_paused = None, False
        self.seek(None)
        animations_in(self._window).pop(self, None)
        self._notify("cancel")
