"""The ways to read that object stores and indexes share. https://w3c.github.io/IndexedDB/#index-interface"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.host import Steps
from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Readonly,
    attribute,
    interface,
    method,
    same_object,
)
from hostobjects.indexeddb.cursor import Direction, IDBCursor, IDBCursorWithValue
from hostobjects.indexeddb.keys import IDBKeyRange, Key, from_key, to_range
from hostobjects.indexeddb.records import Index, Store, Table, relist
from hostobjects.indexeddb.request import IDBRequest

if TYPE_CHECKING:
    from hostobjects.indexeddb.object_store import IDBObjectStore
    from hostobjects.indexeddb.transaction import IDBTransaction
    from hostobjects.window.scope import GlobalScope


class Source(PlatformObject):
    """A table, as one transaction sees it."""

    def __init__(self, transaction: IDBTransaction, store: Store, table: Table) -> None:
        self.transaction, self.store, self.table = transaction, store, table
        self.scope: GlobalScope = transaction.scope

    @attribute
    def name(self) -> str:
        return self.table.name

    @name.setter
    def name(self, value: str) -> None:
        self.check_upgrading()
        owner = self.transaction.db.database if self.table is self.store else self.store
        relist(owner, self.table, value, self.transaction.undo)

    @attribute
    @same_object
    def key_path(self) -> object:
        return self._held(self.table.key_path)

    @method
    def get(self, query: object) -> IDBRequest:
        return self._first(query, self.value_of)

    @method
    def get_key(self, query: object) -> IDBRequest:
        return self._first(query, self.script_key)

    @method
    def get_all(self, query: object = None, count: EnforcedUnsignedLongLong = 0) -> IDBRequest:
        return self._all(query, count, self.value_of)

    @method
    def get_all_keys(self, query: object = None, count: EnforcedUnsignedLongLong = 0) -> IDBRequest:
        return self._all(query, count, self.script_key)

    @method
    def count(self, query: object = None) -> IDBRequest:
        self.check_readable()
        keys = to_range(self.scope, query, is_optional=True)
        return self.request(lambda: len(self.table.span(keys)))

    @method
    def open_cursor(self, query: object = None, direction: Direction = "next") -> IDBRequest:
        self.check_readable()
        return IDBCursorWithValue(self, to_range(self.scope, query, is_optional=True), direction).request

    @method
    def open_key_cursor(self, query: object = None, direction: Direction = "next") -> IDBRequest:
        self.check_readable()
        return IDBCursor(self, to_range(self.scope, query, is_optional=True), direction).request

    def check_present(self) -> None:
        if self.store.is_deleted or self.table.is_deleted:
            raise DOMException(f"{self.table.name!r} has been deleted", "InvalidStateError")

    def check_readable(self) -> None:
        self.check_present()
        self.transaction.check_active()

    def check_writable(self) -> None:
        self.check_readable()
        if self.transaction.mode == "readonly":
            raise DOMException("the transaction is read-only", "ReadOnlyError")

    def check_upgrading(self) -> None:
        if self.transaction.mode != "versionchange":
            raise DOMException("the database is not being upgraded", "InvalidStateError")
        self.check_readable()

    def request(self, operation: Steps, source: object = None) -> IDBRequest:
        self.transaction.place(request := IDBRequest(source or self, self.transaction), operation)
        return request

    def request_write(self, copy: object, key: Key | None, overwrite: bool, source: object = None) -> IDBRequest:
        realm, undo = self.scope.realm, self.transaction.undo
        return self.request(lambda: self.script_key(self.store.write(realm, copy, key, overwrite, undo)), source)

    def request_deletion(self, keys: IDBKeyRange, source: object = None) -> IDBRequest:
        def delete() -> object:
            for at in reversed(self.store.span(keys)):
                self.store.delete(self.store.entries[at][1], self.transaction.undo)
            return UNDEFINED

        return self.request(delete, source)

    def value_of(self, primary: Key) -> object:
        return self.scope.realm.clone(self.store.records[primary].value)

    def script_key(self, key: Key | None) -> object:
        return self._held(from_key(self.scope.realm, key))

    def _held(self, value: object) -> object:
        """A list or bytes would become a new object each time that a script read it."""
        return self.scope.realm.intrinsic("Object").call(value) if isinstance(value, list | bytes) else value

    def _first(self, query: object, read: Callable[[Key], object]) -> IDBRequest:
        self.check_readable()
        keys, table = to_range(self.scope, query), self.table
        return self.request(lambda: read(table.entries[span[0]][1]) if (span := table.span(keys)) else UNDEFINED)

    def _all(self, query: object, count: int, read: Callable[[Key], object]) -> IDBRequest:
        self.check_readable()
        keys, table = to_range(self.scope, query, is_optional=True), self.table
        return self.request(
            lambda: self._held([read(table.entries[at][1]) for at in table.span(keys)[: count or None]])
        )


@interface(exposed="all")
class IDBIndex(Source):
    object_store: Readonly[IDBObjectStore]
    unique: Readonly[bool]
    multi_entry: Readonly[bool]

    def __init__(self, object_store: IDBObjectStore, index: Index) -> None:
        super().__init__(object_store.transaction, object_store.store, index)
        self.object_store, self.unique, self.multi_entry = object_store, index.unique, index.multi_entry
