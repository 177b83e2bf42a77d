"""https://dom.spec.whatwg.org/#aborting-ongoing-activities"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.events.dispatch import fire
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Readonly,
    Thrown,
    constructor,
    interface,
    method,
    named,
)

if TYPE_CHECKING:
    from hostobjects.window.scope import GlobalScope


@interface(exposed="all")
class AbortSignal(EventTarget):
    aborted: Readonly[bool] = False
    reason: Readonly[object] = UNDEFINED
    event_handlers = handlers("abort")

    def __init__(self) -> None:
        self._steps: list[Callable[[], object]] = []
        self._dependents: list[AbortSignal] = []
        self._sources: list[AbortSignal] | None = None

    @classmethod
    @method
    @named("abort")
    def already_aborted(cls, reason: object = UNDEFINED) -> AbortSignal:
        signal = AbortSignal()
        signal.signal_abort(reason)
        return signal

    @classmethod
    @method
    def timeout(cls, scope: Current[GlobalScope], milliseconds: EnforcedUnsignedLongLong) -> AbortSignal:
        signal = AbortSignal()
        reason = DOMException("signal timed out", "TimeoutError")
        scope.agent.set_timer(scope, milliseconds, lambda: signal.signal_abort(reason))
        return signal

    @classmethod
    @method
    def any(cls, signals: list[AbortSignal]) -> AbortSignal:
        """https://dom.spec.whatwg.org/#create-a-dependent-abort-signal"""
        for each in signals:
            if each.aborted:
                return cls.already_aborted(each.reason)
        signal = AbortSignal()
        sources = (source for each in signals for source in ([each] if each._sources is None else each._sources))
        signal._sources = list(dict.fromkeys(sources))
        for source in signal._sources:
            source._dependents.append(signal)
        return signal

    @method
    def throw_if_aborted(self) -> None:
        if self.aborted:
            raise Thrown(self.reason)

    def add_steps(self, steps: Callable[[], object]) -> None:
        if not self.aborted:
            self._steps.append(steps)

    def signal_abort(self, reason: object = UNDEFINED) -> None:
        """https://dom.spec.whatwg.org/#abortsignal-signal-abort"""
        if self.aborted:
            return
        if reason is UNDEFINED:
            reason = DOMException("signal is aborted without reason", "AbortError")
        signals = [self, *(each for each in self._dependents if not each.aborted)]
        for signal in signals:
            signal.aborted, signal.reason = True, reason
        for signal in signals:
            for steps in signal._steps:
                steps()
            signal._steps.clear()
            fire(signal, "abort")


@interface(exposed="all")
class AbortController(PlatformObject):
    signal: Readonly[AbortSignal]

    @constructor
    def __init__(self) -> None:
        self.signal = AbortSignal()

    @method
    def abort(self, reason: object = UNDEFINED) -> None:
        self.signal.signal_abort(reason)
