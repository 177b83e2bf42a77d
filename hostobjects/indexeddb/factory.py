"""Opening and deleting databases. https://w3c.github.io/IndexedDB/#factory-interface"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial

from hostobjects import urls
from hostobjects.events.dispatch import dispatch
from hostobjects.host import Agent, Steps
from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Promise,
    interface,
    method,
    same_object,
)
from hostobjects.indexeddb.connection import IDBDatabase
from hostobjects.indexeddb.keys import to_key
from hostobjects.indexeddb.records import Database, assign
from hostobjects.indexeddb.request import IDBOpenDBRequest, IDBVersionChangeEvent
from hostobjects.indexeddb.transaction import IDBTransaction
from hostobjects.window.scope import GlobalScope


class _ConnectionQueue:
    """The requests for one database take turns. https://w3c.github.io/IndexedDB/#connection-queue"""

    def __init__(self, name: str) -> None:
        self.database = Database(name)
        self._turns: deque[tuple[GlobalScope, Steps]] = deque()

    def join(self, scope: GlobalScope, steps: Steps) -> None:
        self._turns.append((scope, steps))
        scope.after_shut_down.append(partial(self.end_turn, scope))
        if len(self._turns) == 1:
            scope.agent.queue_task(scope, steps)

    def end_turn(self, scope: GlobalScope) -> None:
        if self._turns and self._turns[0][0] is scope:
            self._turns.popleft()
            while self._turns and self._turns[0][0].is_closed:
                self._turns.popleft()
            if self._turns:
                scope.agent.queue_task(*self._turns[0])


@same_object
def _queues_by_origin(agent: Agent) -> dict[str, dict[str, _ConnectionQueue]]:
    return {}


@interface(exposed="all")
class IDBFactory(PlatformObject):
    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope

    @method
    def open(self, name: str, version: EnforcedUnsignedLongLong | None = None) -> IDBOpenDBRequest:
        if version == 0:
            raise TypeError("the version must not be 0")
        return self._request(name, partial(self._open, version))

    @method
    def delete_database(self, name: str) -> IDBOpenDBRequest:
        return self._request(name, self._delete)

    @method
    def databases(self) -> Promise:
        promise, found = self._scope.realm.promise(), [queue.database for queue in self._queues().values()]
        listing = [{"name": each.name, "version": each.version} for each in found if each.version]
        self._queue(partial(promise.resolve, listing))
        return promise

    @method
    def cmp(self, first: object, second: object) -> int:
        one, other = to_key(self._scope.realm, first), to_key(self._scope.realm, second)
        return (one > other) - (one < other)

    def _queue(self, steps: Steps) -> None:
        self._scope.agent.queue_task(self._scope, steps)

    def _queues(self) -> dict[str, _ConnectionQueue]:
        if (origin := self._scope.security_origin) == urls.OPAQUE_ORIGIN:
            raise DOMException("IndexedDB is disabled in documents without an origin", "SecurityError")
        return _queues_by_origin(self._scope.agent).setdefault(origin, {})

    def _request(self, name: str, steps: Callable[[_ConnectionQueue, IDBOpenDBRequest], None]) -> IDBOpenDBRequest:
        queue, request = self._queues().setdefault(name, _ConnectionQueue(name)), IDBOpenDBRequest()
        queue.join(self._scope, partial(steps, queue, request))
        return request

    def _answer(self, queue: _ConnectionQueue, request: IDBOpenDBRequest, outcome: IDBDatabase | DOMException) -> None:
        dispatch(request, request.failed(outcome) if isinstance(outcome, DOMException) else request.succeeded(outcome))
        queue.end_turn(self._scope)

    def _open(self, version: int | None, queue: _ConnectionQueue, request: IDBOpenDBRequest) -> None:
        """https://w3c.github.io/IndexedDB/#open-a-database-connection"""
        database = queue.database
        version = version or database.version or 1
        if version < database.version:
            self._answer(queue, request, DOMException(f"the database is at version {database.version}", "VersionError"))
        elif version == database.version:
            self._answer(queue, request, IDBDatabase(self._scope, database))
        else:
            self._when_alone(database, request, version, partial(self._upgrade, version, queue, request))

    def _upgrade(self, version: int, queue: _ConnectionQueue, request: IDBOpenDBRequest) -> None:
        """https://w3c.github.io/IndexedDB/#upgrade-a-database"""
        database = queue.database
        event = IDBVersionChangeEvent("upgradeneeded", old_version=database.version, new_version=version)
        connection = IDBDatabase(self._scope, database)
        request.transaction = connection.upgrade = upgrade = IDBTransaction(connection, None, "versionchange")
        for owner in database, connection:
            assign(owner, "version", version, upgrade.undo)

        def answer() -> None:
            if upgrade.was_aborted or connection.is_closing:
                connection.close()
                self._answer(queue, request, DOMException("the upgrade was aborted", "AbortError"))
            else:
                self._answer(queue, request, connection)

        def ended() -> None:
            request.transaction = None
            self._queue(answer)

        upgrade.upgrade_ended = ended
        request.succeeded(connection)
        upgrade.notify(request, event)

    def _delete(self, queue: _ConnectionQueue, request: IDBOpenDBRequest) -> None:
        """https://w3c.github.io/IndexedDB/#delete-a-database"""

        def delete() -> None:
            old, queue.database = queue.database, Database(queue.database.name)
            request.succeeded(UNDEFINED)
            dispatch(request, IDBVersionChangeEvent("success", old_version=old.version))
            queue.end_turn(self._scope)

        self._when_alone(queue.database, request, None, delete)

    def _when_alone(self, database: Database, request: IDBOpenDBRequest, version: int | None, steps: Steps) -> None:
        """Ask the other connections to close, and run `steps` once they have."""

        def wait() -> None:
            if database.connections:
                database.waiting.append(wait)
            else:
                self._queue(steps)

        event = partial(IDBVersionChangeEvent, old_version=database.version, new_version=version)
        for connection in list(database.connections):
            if not connection.is_closing:
                dispatch(connection, event("versionchange"))
        if not all(connection.is_closing for connection in database.connections):
            dispatch(request, event("blocked"))
        wait()
