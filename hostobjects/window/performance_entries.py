"""https://w3c.github.io/performance-timeline/#the-performanceentry-interface"""

from __future__ import annotations

from hostobjects.idl import PlatformObject, Readonly, interface, method
from hostobjects.idl.members import script_name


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


class EntryList(PlatformObject):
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
