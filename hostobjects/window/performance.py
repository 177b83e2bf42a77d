"""The page's clock and its own marks. https://w3c.github.io/hr-time/ and https://w3c.github.io/user-timing/"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    DOMException,
    Double,
    Partial,
    Readonly,
    attribute,
    interface,
    method,
    replaceable,
    same_object,
)
from hostobjects.window.navigation_timing import PerformanceNavigation, PerformanceNavigationTiming, PerformanceTiming
from hostobjects.window.performance_entries import EntryList, PerformanceEntry, PerformanceMark, PerformanceMeasure
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.window.performance_observer import PerformanceObserver

_MOST_ENTRIES = 100_000


class MarkOptions(TypedDict, total=False):
    detail: object
    start_time: Double


class MeasureOptions(TypedDict, total=False):
    detail: object
    start: str | Double
    end: str | Double
    duration: Double


@interface(exposed="all")
class Performance(EventTarget, EntryList):
    time_origin: Readonly[float]

    def __init__(self, scope: GlobalScope) -> None:
        self.scope, self.time_origin = scope, scope.time_origin
        self.entries = [PerformanceNavigationTiming(scope)] if scope.exposure == "window" else []
        self.observers: list[PerformanceObserver] = []

    @method
    def now(self) -> float:
        return self.scope.agent.now() - self.time_origin

    @attribute
    @same_object
    def timing(self) -> PerformanceTiming:
        return PerformanceTiming(self.scope)

    @attribute
    @same_object
    def navigation(self) -> PerformanceNavigation:
        return PerformanceNavigation(self.scope.navigation_type)

    @method
    def mark(self, name: str, options: MarkOptions | None = None) -> PerformanceEntry:
        options = options or {}
        return self._add(PerformanceMark(name, options.get("start_time", self.now()), 0, options.get("detail")))

    @method
    def measure(self, name: str, start: MeasureOptions | str = "", end: str = "") -> PerformanceEntry:
        options = MeasureOptions(start=start or 0) if isinstance(start, str) else start
        last, length = end or options.get("end"), options.get("duration")
        began = self._time_of(options.get("start", 0))
        ended = self._time_of(last) if last is not None else self.now() if length is None else began + length
        if length is not None and "start" not in options:
            began = ended - length
        return self._add(PerformanceMeasure(name, began, ended - began, options.get("detail")))

    @method
    def clear_marks(self, name: str | None = None) -> None:
        self._clear("mark", name)

    @method
    def clear_measures(self, name: str | None = None) -> None:
        self._clear("measure", name)

    @method
    def clear_resource_timings(self) -> None:
        self._clear("resource", None)

    @method
    def to_json(self) -> object:
        return {"timeOrigin": self.time_origin}

    def _clear(self, type: str, name: str | None) -> None:
        self.entries = [entry for entry in self.entries if entry.entry_type != type or name not in (None, entry.name)]

    def _add(self, entry: PerformanceEntry) -> PerformanceEntry:
        if len(self.entries) < _MOST_ENTRIES:
            self.entries.append(entry)
        for observer in self.observers:
            observer.offer(entry)
        return entry

    def _time_of(self, mark: str | float) -> float:
        if not isinstance(mark, str):
            return mark
        for entry in reversed(self.entries):
            if entry.name == mark and entry.entry_type == "mark":
                return entry.start_time
        if time := self.timing.read(mark):
            return max(0.0, time - self.time_origin)
        raise DOMException(f"The mark '{mark}' does not exist.", "SyntaxError")


scope = Partial("Window", "WorkerGlobalScope")


@scope.getter
@replaceable
@same_object
def performance(self: GlobalScope) -> Performance:
    return Performance(self)
