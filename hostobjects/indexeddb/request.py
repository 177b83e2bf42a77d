"""https://w3c.github.io/IndexedDB/#request-api"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import UNDEFINED, DOMException, LongLong, Readonly, attribute, interface

if TYPE_CHECKING:
    from hostobjects.indexeddb.transaction import IDBTransaction


@interface(exposed="all")
class IDBRequest(EventTarget):
    source: Readonly[object]
    transaction: Readonly[IDBTransaction | None]
    ready_state: Readonly[str] = "pending"
    event_handlers = handlers("success", "error")

    _result: object = UNDEFINED
    _error: DOMException | None = None

    def __init__(self, source: object = None, transaction: IDBTransaction | None = None) -> None:
        self.source, self.transaction = source, transaction

    @attribute
    def result(self) -> object:
        self._check_done()
        return self._result

    @attribute
    def error(self) -> DOMException | None:
        self._check_done()
        return self._error

    def _check_done(self) -> None:
        if self.ready_state == "pending":
            raise DOMException("the request has not finished", "InvalidStateError")

    def succeeded(self, result: object) -> Event:
        """Set the outcome, and give the event that tells of it."""
        self.ready_state, self._result, self._error = "done", result, None
        return Event("success")

    def failed(self, error: DOMException) -> Event:
        self.ready_state, self._result, self._error = "done", UNDEFINED, error
        return Event("error", bubbles=True, cancelable=True)

    def event_parent(self, event: Event) -> EventTarget | None:
        return self.transaction


@interface(exposed="all")
class IDBOpenDBRequest(IDBRequest):
    event_handlers = handlers("blocked", "upgradeneeded")

    def event_parent(self, event: Event) -> EventTarget | None:
        return None


class IDBVersionChangeEventInit(EventInit, total=False):
    old_version: LongLong
    new_version: LongLong | None


@interface(exposed="all")
class IDBVersionChangeEvent(Event):
    old_version: Readonly[float] = 0
    new_version: Readonly[float | None] = None
    construct = constructor_taking(IDBVersionChangeEventInit)
