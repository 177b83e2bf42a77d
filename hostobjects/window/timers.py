"""Timers, animation frames and idle callbacks. https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TypedDict

from hostobjects.host import Cancellable
from hostobjects.idl import (
    Callback,
    Partial,
    PlatformObject,
    Readonly,
    UnsignedLong,
    interface,
    method,
    replaceable,
    same_object,
)
from hostobjects.idl.catalog import interface_named
from hostobjects.window.scope import GlobalScope

FRAME_MS = 1000 / 60
_IDLE_PERIOD_MS = 50
_UNSEEN_FRAMES, _UNSEEN_FRAME_MS = 5, 500


class Timers:
    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope
        self._numbers = count(1)
        self._active: dict[int, Cancellable] = {}
        self._nesting = 0

    def start(self, steps: Callable[[], object], delay: int, repeat: bool = False, number: int = 0) -> int:
        """https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps"""
        number, nesting = number or next(self._numbers), self._nesting + 1

        def run() -> None:
            self._nesting = nesting
            try:
                steps()
                if self._active.pop(number, None) and repeat:
                    self.start(steps, delay, repeat, number)
            finally:
                self._nesting = 0

        self._active[number] = self._scope.agent.set_timer(self._scope, max(delay, 4 if nesting > 6 else 0), run)
        return number

    def cancel(self, number: int) -> None:
        if timer := self._active.pop(number, None):
            timer.cancel()


class AnimationFrames:
    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope
        self._numbers = count(1)
        self._is_scheduled = False
        self._unseen_frames = 0
        self._dom_version = 0
        self.callbacks: dict[int, Callback] = {}

    def request(self, callback: Callback) -> int:
        self.callbacks[number := next(self._numbers)] = callback
        if not self._is_scheduled:
            self._is_scheduled = True
            self._scope.agent.set_timer(self._scope, self._next_delay(), self._run)
        return number

    def _next_delay(self) -> float:
        """An animation that only paints a canvas is seen by nobody, so it slows down as in a hidden tab."""
        world, earlier = self._scope.agent.world, self._dom_version
        self._dom_version = world.tree_version + world.attribute_version + world.data_version
        is_unseen = self._scope.has_canvas_context and self._dom_version == earlier
        self._unseen_frames = self._unseen_frames + 1 if is_unseen else 0
        return _UNSEEN_FRAME_MS if self._unseen_frames > _UNSEEN_FRAMES else FRAME_MS

    def _run(self) -> None:
        self._is_scheduled = False
        time = round(self._scope.agent.now() - self._scope.time_origin, 1)
        for number in list(self.callbacks):
            if callback := self.callbacks.pop(number, None):
                callback.realm.invoke(callback, time)


@interface()
class IdleDeadline(PlatformObject):
    did_timeout: Readonly[bool] = False

    def __init__(self, scope: GlobalScope) -> None:
        self._agent = scope.agent
        self._end = scope.agent.now() + _IDLE_PERIOD_MS

    @method
    def time_remaining(self) -> float:
        return max(0.0, self._end - self._agent.now())


class IdleRequestOptions(TypedDict, total=False):
    timeout: UnsignedLong


@same_object
def _timers(scope: GlobalScope) -> Timers:
    return Timers(scope)


@same_object
def _idle_callbacks(scope: GlobalScope) -> Timers:
    return Timers(scope)


@same_object
def _animation_frames(scope: GlobalScope) -> AnimationFrames:
    return AnimationFrames(scope)


def _steps(scope: GlobalScope, handler: Callback | str, arguments: tuple[object, ...]) -> Callable[[], object]:
    if not isinstance(handler, str):
        return partial(handler.realm.invoke, handler, *arguments, this=scope)

    return partial(scope.realm.run_script, partial(scope.realm.evaluate, handler, scope.url))


scope = Partial("Window", "WorkerGlobalScope")


@scope.getter
@replaceable
@same_object
def scheduler(self: GlobalScope) -> object:
    return interface_named("Scheduler")(self)


@scope.method
def set_timeout(self: GlobalScope, handler: Callback | str, timeout: int = 0, *arguments: object) -> int:
    return _timers(self).start(_steps(self, handler, arguments), timeout)


@scope.method
def set_interval(self: GlobalScope, handler: Callback | str, timeout: int = 0, *arguments: object) -> int:
    return _timers(self).start(_steps(self, handler, arguments), timeout, repeat=True)


@scope.method
def clear_timeout(self: GlobalScope, number: int = 0) -> None:
    _timers(self).cancel(number)


@scope.method
def clear_interval(self: GlobalScope, number: int = 0) -> None:
    _timers(self).cancel(number)


window = Partial("Window")


@window.method
def request_animation_frame(self: GlobalScope, callback: Callback) -> int:
    return _animation_frames(self).request(callback)


@window.method
def cancel_animation_frame(self: GlobalScope, number: UnsignedLong) -> None:
    _animation_frames(self).callbacks.pop(number, None)


@window.method
def webkit_request_animation_frame(self: GlobalScope, callback: Callback) -> int:
    return request_animation_frame(self, callback)


@window.method
def webkit_cancel_animation_frame(self: GlobalScope, number: UnsignedLong) -> None:
    cancel_animation_frame(self, number)


@window.method
def request_idle_callback(self: GlobalScope, callback: Callback, options: IdleRequestOptions | None = None) -> int:
    return _idle_callbacks(self).start(lambda: callback.realm.invoke(callback, IdleDeadline(self)), 1)


@window.method
def cancel_idle_callback(self: GlobalScope, number: UnsignedLong) -> None:
    _idle_callbacks(self).cancel(number)
