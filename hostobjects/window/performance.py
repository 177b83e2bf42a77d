"""The page's clock and its own marks. https://w3c.github.io/hr-time/ and https://w3c.github.io/user-timing/"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    Callback,
    Current,
    DOMException,
    Double,
    Partial,
    PlatformObject,
    Readonly,
    attribute,
    constructor,
    interface,
    method,
    replaceable,
    same_object,
)
from hostobjects.idl.members import script_name, static_attribute
from hostobjects.window.scope import GlobalScope

_MOST_ENTRIES = 100_000
_MILESTONES = [
    "navigation_start",
    "fetch_start",
    "domain_lookup_start",
    "domain_lookup_end",
    "connect_start",
    "connect_end",
    "request_start",
    "response_start",
    "response_end",
    "dom_loading",
]
_LATER_MILESTONES = [
    "dom_interactive",
    "dom_content_loaded_event_start",
    "dom_content_loaded_event_end",
    "dom_complete",
    "load_event_start",
    "load_event_end",
    "redirect_start",
    "redirect_end",
    "unload_event_start",
    "unload_event_end",
    "secure_connection_start",
]
_NAVIGATION_MILESTONES = _MILESTONES[1:-1] + _LATER_MILESTONES


class MarkOptions(TypedDict, total=False):
    detail: object
    start_time: Double


class MeasureOptions(TypedDict, total=False):
    detail: object
    start: str | Double
    end: str | Double
    duration: Double


class ObserverInit(TypedDict, total=False):
    entry_types: list[str]
    type: str
    buffered: bool


@interface(exposed="all")
class PerformanceEntry(PlatformObject):
    name: Readonly[str]
    entry_type: Readonly[str]
    start_time: Readonly[float]
    duration: Readonly[float]

    def __init__(self, name: str, start_time: float, duration: float = 0, detail: object = None) -> None:
        self.name, self.start_time, self.duration, self.detail = name, start_time, duration, detail

    @method
    def to_json(self) -> object:
        return self.basics()

    def basics(self) -> dict[str, object]:
        return {script_name(key): getattr(self, key) for key in ("name", "entry_type", "start_time", "duration")}


@interface(exposed="all")
class PerformanceMark(PerformanceEntry):
    entry_type = "mark"
    detail: Readonly[object]


@interface(exposed="all")
class PerformanceMeasure(PerformanceEntry):
    entry_type = "measure"
    detail: Readonly[object]


class _EntryList(PlatformObject):
    entries: list[PerformanceEntry]

    @method
    def get_entries(self) -> list[PerformanceEntry]:
        return sorted(self.entries, key=lambda entry: entry.start_time)

    @method
    def get_entries_by_type(self, type: str) -> list[PerformanceEntry]:
        return [entry for entry in self.get_entries() if entry.entry_type == type]

    @method
    def get_entries_by_name(self, name: str, type: str | None = None) -> list[PerformanceEntry]:
        return [entry for entry in self.get_entries() if entry.name == name and type in (None, entry.entry_type)]


@interface()
class PerformanceTiming(PlatformObject):
    """The document arrives at its time origin. The loader sets the later milestones."""

    def __init__(self, scope: GlobalScope) -> None:
        self.times = dict.fromkeys(map(script_name, _MILESTONES), int(scope.time_origin))
        self._scope = scope

    def read(self, name: str) -> float:
        return self.times.get(name) or int(self._scope.milestones.get(name, 0))

    @method
    def to_json(self) -> object:
        return {name: self.read(name) for name in map(script_name, _MILESTONES + _LATER_MILESTONES)}


def _milestone(name: str) -> property:
    def read(self: PerformanceTiming | PerformanceNavigationTiming) -> float:
        return self.read(name)

    return attribute(read)


timing_milestones = Partial("PerformanceTiming")
timing_milestones.attributes(**{key: _milestone(script_name(key)) for key in _MILESTONES + _LATER_MILESTONES})


@interface()
class PerformanceNavigationTiming(PerformanceEntry):
    """https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming"""

    entry_type, start_time = "navigation", 0
    initiator_type: Readonly[str] = "navigation"
    redirect_count: Readonly[int] = 0
    type: Readonly[str]

    def __init__(self, scope: GlobalScope) -> None:
        self._scope, self.name = scope, scope.url
        self.type = ("navigate", "reload", "back_forward")[scope.navigation_type]

    @property
    def duration(self) -> float:  # type: ignore[override]
        return self.read("loadEventEnd")

    def read(self, name: str) -> float:
        return self._scope.milestones.get(name, self._scope.time_origin) - self._scope.time_origin

    @method
    def to_json(self) -> object:
        times = {name: self.read(name) for name in map(script_name, _NAVIGATION_MILESTONES)}
        return {**self.basics(), "type": self.type, **times}


navigation_milestones = Partial("PerformanceNavigationTiming")
navigation_milestones.attributes(**{key: _milestone(script_name(key)) for key in _NAVIGATION_MILESTONES})


@interface()
class PerformanceNavigation(PlatformObject):
    TYPE_NAVIGATE, TYPE_RELOAD, TYPE_BACK_FORWARD = range(3)
    type: Readonly[int]
    redirect_count: Readonly[int] = 0

    def __init__(self, type: int) -> None:
        self.type = type


@interface(exposed="all")
class Performance(EventTarget, _EntryList):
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


@interface(exposed="all")
class PerformanceObserverEntryList(_EntryList):
    def __init__(self, entries: list[PerformanceEntry]) -> None:
        self.entries = entries


@interface(exposed="all")
class PerformanceObserver(PlatformObject):
    @constructor
    def __init__(self, scope: Current[GlobalScope], callback: Callback) -> None:
        self._performance, self._callback = performance(scope), callback
        self._types: set[str] = set()
        self._records: list[PerformanceEntry] = []

    @staticmethod
    @static_attribute
    def supported_entry_types() -> list[str]:
        return ["mark", "measure", "navigation"]

    @method
    def observe(self, options: ObserverInit) -> None:
        self._types |= {*options.get("entry_types", ()), options.get("type", "")}
        if self not in self._performance.observers:
            self._performance.observers.append(self)
        for entry in self._performance.entries if options.get("buffered") else ():
            self.offer(entry)

    @method
    def disconnect(self) -> None:
        self._types, self._records = set(), []

    @method
    def take_records(self) -> list[PerformanceEntry]:
        records, self._records = self._records, []
        return records

    def offer(self, entry: PerformanceEntry) -> None:
        if entry.entry_type in self._types:
            self._records.append(entry)
            if len(self._records) == 1:
                self._performance.scope.agent.queue_task(self._performance.scope, self._deliver)

    def _deliver(self) -> None:
        if records := self.take_records():
            self._callback.realm.invoke(self._callback, PerformanceObserverEntryList(records), self, this=self)


scope = Partial("Window", "WorkerGlobalScope")


@scope.getter
@replaceable
@same_object
def performance(self: GlobalScope) -> Performance:
    return Performance(self)
