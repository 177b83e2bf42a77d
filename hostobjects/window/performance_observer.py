"""https://w3c.github.io/performance-timeline/#the-performanceobserver-interface"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.idl import Callback, Current, PlatformObject, constructor, interface, method
from hostobjects.idl.members import static_attribute
from hostobjects.window.performance import performance
from hostobjects.window.performance_entries import EntryList, PerformanceEntry
from hostobjects.window.scope import GlobalScope


class ObserverInit(TypedDict, total=False):
    entry_types: list[str]
    type: str
    buffered: bool


@interface(exposed="all")
class PerformanceObserverEntryList(EntryList):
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
