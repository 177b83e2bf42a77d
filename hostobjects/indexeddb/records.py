"""What a database holds. Every change leaves the steps that undo it, which is how a transaction aborts."""

from __future__ import annotations

import math
from bisect import bisect_left, insort
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hostobjects.host import Realm, Steps
from hostobjects.idl import DOMException
from hostobjects.indexeddb.keys import HIGHEST, LOWEST, NUMBER, IDBKeyRange, Key, KeyPath, inject_key, keys_at

if TYPE_CHECKING:
    from hostobjects.indexeddb.connection import IDBDatabase
    from hostobjects.indexeddb.transaction import IDBTransaction

Entry = tuple[Key, Key]
"""A key and a primary key, which in an object store are the same."""
Undo = list[Steps]

_LARGEST_GENERATED_KEY = 2**53


class Table:
    """The sorted entries of an object store or an index."""

    is_deleted = False

    def __init__(self, name: str, key_path: KeyPath | None) -> None:
        self.name, self.key_path = name, key_path
        self.entries: list[Entry] = []

    def span(self, keys: IDBKeyRange) -> range:
        """The positions of the entries in the range."""
        return range(
            bisect_left(self.entries, (keys.low, HIGHEST if keys.lower_open else LOWEST)),
            bisect_left(self.entries, (keys.high, LOWEST if keys.upper_open else HIGHEST)),
        )

    def holds(self, key: Key) -> bool:
        return bisect_left(self.entries, (key, LOWEST)) < bisect_left(self.entries, (key, HIGHEST))


class Index(Table):
    key_path: KeyPath

    def __init__(self, name: str, key_path: KeyPath, unique: bool, multi_entry: bool) -> None:
        super().__init__(name, key_path)
        self.unique, self.multi_entry = unique, multi_entry

    def keys_of(self, realm: Realm, value: object) -> set[Key]:
        keys = set(filter(None, keys_at(realm, value, self.key_path, self.multi_entry)))
        if self.unique and any(map(self.holds, keys)):
            raise DOMException(f"the index {self.name!r} has that key already", "ConstraintError")
        return keys


class Record(NamedTuple):
    value: object
    """A structured clone that no script holds."""
    keys: dict[Table, set[Key]]


class Store(Table):
    last_number = 0

    def __init__(self, name: str, key_path: KeyPath | None, auto_increment: bool) -> None:
        super().__init__(name, key_path)
        self.auto_increment = auto_increment
        self.records: dict[Key, Record] = {}
        self.indexes: dict[str, Index] = {}
        self.filled_indexes: list[Index] = []
        """Those that writes keep up. It follows `indexes` in the order of the transaction's requests."""

    def write(self, realm: Realm, value: object, key: Key | None, overwrite: bool, undo: Undo) -> Key:
        """https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store"""
        if key is None:
            if self.last_number >= _LARGEST_GENERATED_KEY:
                raise DOMException("the key generator has run out", "ConstraintError")
            key = NUMBER, float(self.last_number + 1)
            if self.key_path is not None:
                inject_key(realm, value, self.key_path, key[1])
        if key in self.records:
            if not overwrite:
                raise DOMException("the object store has that key already", "ConstraintError")
            self.delete(key, undo)
        self._add(
            key, Record(value, {self: {key}, **{each: each.keys_of(realm, value) for each in self.filled_indexes}})
        )
        undo.append(partial(self._remove, key))
        if self.auto_increment and key[0] == NUMBER and key[1] > self.last_number:
            assign(self, "last_number", math.floor(min(key[1], _LARGEST_GENERATED_KEY)), undo)
        return key

    def delete(self, key: Key, undo: Undo) -> None:
        undo.append(partial(self._add, key, self._remove(key)))

    def fill(self, realm: Realm, index: Index, undo: Undo) -> None:
        for primary, record in self.records.items():
            record.keys[index] = index.keys_of(realm, record.value)
            for key in record.keys[index]:
                insort(index.entries, (key, primary))
        assign(self, "filled_indexes", [*self.filled_indexes, index], undo)

    def _add(self, primary: Key, record: Record) -> None:
        self.records[primary] = record
        for table, keys in record.keys.items():
            for key in keys:
                insort(table.entries, (key, primary))

    def _remove(self, primary: Key) -> Record:
        record = self.records.pop(primary)
        for table, keys in record.keys.items():
            for key in keys:
                del table.entries[bisect_left(table.entries, (key, primary))]
        return record


class Database:
    version = 0

    def __init__(self, name: str) -> None:
        self.name = name
        self.stores: dict[str, Store] = {}
        self.connections: list[IDBDatabase] = []
        self.transactions: dict[IDBTransaction, None] = {}
        """The unfinished ones, oldest first."""
        self.waiting: list[Steps] = []
        """Steps to run, and forget, when a connection closes."""

    def connection_closed(self, connection: IDBDatabase) -> None:
        self.connections.remove(connection)
        waiting, self.waiting = self.waiting, []
        for steps in waiting:
            steps()


def assign(owner: object, name: str, value: object, undo: Undo) -> None:
    undo.append(partial(setattr, owner, name, getattr(owner, name)))
    setattr(owner, name, value)


def relist(owner: Database | Store, table: Table, name: str | None, undo: Undo) -> None:
    """Add a store to its database or an index to its store, rename it, or with no name delete it."""
    field = "stores" if isinstance(owner, Database) else "indexes"
    tables = {key: other for key, other in getattr(owner, field).items() if other is not table}
    if name in tables:
        raise DOMException(f"the name {name!r} is taken", "ConstraintError")
    table.is_deleted = len(tables) == len(getattr(owner, field))
    assign(table, "is_deleted", name is None, undo)
    if name is not None:
        assign(table, "name", name, undo)
        tables[name] = table
    assign(owner, field, tables, undo)
