"""https://w3c.github.io/IndexedDB/#transaction-lifecycle"""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.event import Event
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.host import Steps
from hostobjects.html.attached import attached
from hostobjects.idl import DOMException, Readonly, attribute, interface, method
from hostobjects.indexeddb.object_store import IDBObjectStore
from hostobjects.indexeddb.records import Store, Undo
from hostobjects.indexeddb.request import IDBRequest
from hostobjects.window.location import DOMStringList

if TYPE_CHECKING:
    from hostobjects.indexeddb.connection import IDBDatabase
    from hostobjects.window.scope import GlobalScope

_STEPS_PER_TASK = 32


class _DatabaseTasks:
    """Steps share a task, since a long chain of tasks uses up the page's time."""

    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope
        self._steps: deque[Steps] = deque()
        self._is_scheduled = False

    def add(self, steps: Steps) -> None:
        self._steps.append(steps)
        self._schedule()

    def _schedule(self) -> None:
        if self._steps and not self._is_scheduled:
            self._is_scheduled = True
            self._scope.agent.queue_task(self._scope, self._run)

    def _run(self) -> None:
        try:
            for _ in range(_STEPS_PER_TASK):
                if not self._steps or self._scope.is_closed:
                    break
                self._steps.popleft()()
                self._scope.agent.run_microtasks()
        finally:
            self._is_scheduled = False
            self._schedule()


@interface(exposed="all")
class IDBTransaction(EventTarget):
    """Transactions that share a store take turns, even if they only read.

    Departure: a new transaction stays active through the tasks that were queued before it.
    """

    db: Readonly[IDBDatabase]
    mode: Readonly[str]
    durability: Readonly[str]
    error: Readonly[DOMException | None] = None
    event_handlers = handlers("abort", "complete", "error")

    state = "active"
    was_aborted = False
    upgrade_ended: Steps | None = None
    _is_started = False

    def __init__(self, db: IDBDatabase, names: set[str] | None, mode: str, durability: str = "default") -> None:
        """With no `names`, its scope is the whole database."""
        self.db, self._names, self.mode, self.durability, self.scope = db, names, mode, durability, db.scope
        self.undo: Undo = []
        self._pending: deque[tuple[IDBRequest | None, Steps]] = deque()
        self._handles: dict[Store, IDBObjectStore] = {}
        db.database.transactions[self] = None
        db.unfinished += 1
        self._queue(self._deactivate)

    @attribute
    def object_store_names(self) -> DOMStringList:
        return DOMStringList(sorted(self._names or self.db.database.stores))

    @method
    def object_store(self, name: str) -> IDBObjectStore:
        self.check_unfinished()
        if name not in (self._names or self.db.database.stores):
            raise DOMException(f"the transaction has no object store {name!r}", "NotFoundError")
        store = self.db.database.stores[name]
        return self._handles.setdefault(store, IDBObjectStore(self, store))

    @method
    def commit(self) -> None:
        if self.state != "active":
            raise DOMException("the transaction is not active", "InvalidStateError")
        self.state = "committing"

    @method
    def abort(self) -> None:
        if self.state == "committing":
            raise DOMException("the transaction is committing", "InvalidStateError")
        self.check_unfinished()
        self.fail(None)

    def event_parent(self, event: Event) -> EventTarget | None:
        return self.db

    def check_unfinished(self) -> None:
        if self.state == "finished":
            raise DOMException("the transaction has finished", "InvalidStateError")

    def check_active(self) -> None:
        if self.state != "active":
            raise DOMException("the transaction is not active", "TransactionInactiveError")

    def place(self, request: IDBRequest | None, operation: Steps) -> None:
        """Run `operation` in its turn. Without a request, its failure aborts the transaction."""
        self._pending.append((request, operation))

    def notify(self, request: IDBRequest, event: Event) -> None:
        """https://w3c.github.io/IndexedDB/#fire-success-event and the error event after it."""
        if self.state == "inactive":
            self.state = "active"
        reported = self.scope.exceptions_reported
        is_uncancelled = dispatch(request, event)
        if self.state == "active":
            self.state = "inactive"
            if self.scope.exceptions_reported > reported:
                self.fail(DOMException("an event listener threw an exception", "AbortError"))
        if self.state != "finished" and event.type == "error" and is_uncancelled:
            self.fail(request.error)

    def fail(self, error: DOMException | None) -> None:
        """https://w3c.github.io/IndexedDB/#abort-a-transaction"""
        self._roll_back(0)
        self.state, self.error, self.was_aborted = "finished", error, True
        for request, _ in self._pending:
            if request is not None:
                self._queue(partial(self._cancel, request))
        self._queue(partial(self._end, "abort"))

    def abandon(self) -> None:
        if self.state != "finished" and self._pending:
            self.fail(None)
        self._release()

    def _release(self) -> None:
        """Let later transactions start, and the connection close."""
        transactions = self.db.database.transactions
        del transactions[self]
        self.db.unfinished -= 1
        for other in transactions:
            other._start_if_free()
            if self._names and other._names and self._names <= other._names:
                break  # whatever else waited for this one now waits for that one
        if self.upgrade_ended:
            self.upgrade_ended()
        self.db.close_if_idle()

    def _queue(self, steps: Steps) -> None:
        attached(self.scope, _DatabaseTasks).add(steps)

    def _deactivate(self) -> None:
        if self.state == "active":
            self.state = "inactive"
        self._start_if_free()

    def _overlaps(self, other: IDBTransaction) -> bool:
        return not (self._names and other._names and self._names.isdisjoint(other._names))

    def _start_if_free(self) -> None:
        if self._is_started:
            return
        for other in self.db.database.transactions:
            if other is self:
                self._is_started = True
                self._queue(self._step)
                return
            if self._overlaps(other):
                return

    def _step(self) -> None:
        if self.state == "finished":
            return
        if not self._pending:
            self.state = "finished"
            self._end("complete")
            return
        (request, operation), mark = self._pending.popleft(), len(self.undo)
        try:
            result = operation()
        except DOMException as error:
            self._roll_back(mark)
            if request is None:
                self.fail(error)
            else:
                self.notify(request, request.failed(error))
        else:
            if request is not None:
                self.notify(request, request.succeeded(result))
        self._queue(self._step)

    def _roll_back(self, mark: int) -> None:
        while len(self.undo) > mark:
            self.undo.pop()()

    def _cancel(self, request: IDBRequest) -> None:
        dispatch(request, request.failed(DOMException("the transaction was aborted", "AbortError")))

    def _end(self, type: str) -> None:
        if self.db.upgrade is self:
            self.db.upgrade = None
        fire(self, type, bubbles=type == "abort")
        if not self.scope.is_closed:
            self._release()
