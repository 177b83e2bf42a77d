"""https://w3c.github.io/IndexedDB/#database-interface"""

from __future__ import annotations

from typing import Literal, TypedDict

from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import DOMException, Readonly, attribute, interface, method
from hostobjects.indexeddb.keys import check_key_path
from hostobjects.indexeddb.object_store import IDBObjectStore
from hostobjects.indexeddb.records import Database, Store, relist
from hostobjects.indexeddb.transaction import IDBTransaction
from hostobjects.window.location import DOMStringList
from hostobjects.window.scope import GlobalScope


class IDBObjectStoreParameters(TypedDict, total=False):
    key_path: list[str] | str | None
    auto_increment: bool


class IDBTransactionOptions(TypedDict, total=False):
    durability: Literal["default", "strict", "relaxed"]


@interface(exposed="all")
class IDBDatabase(EventTarget):
    name: Readonly[str]
    version: Readonly[float]
    event_handlers = handlers("abort", "close", "error", "versionchange")

    upgrade: IDBTransaction | None = None
    is_closing = False
    unfinished = 0
    """How many transactions keep it from closing."""

    def __init__(self, scope: GlobalScope, database: Database) -> None:
        self.scope, self.database, self.name, self.version = scope, database, database.name, database.version
        database.connections.append(self)
        scope.after_shut_down.append(self._abandon)

    @attribute
    def object_store_names(self) -> DOMStringList:
        return DOMStringList(sorted(self.database.stores))

    @method
    def transaction(
        self,
        names: list[str] | str,
        mode: Literal["readonly", "readwrite"] = "readonly",
        options: IDBTransactionOptions | None = None,
    ) -> IDBTransaction:
        if self.upgrade is not None or self.is_closing:
            raise DOMException("the connection is being upgraded or closed", "InvalidStateError")
        wanted = {self._store(name).name for name in ([names] if isinstance(names, str) else names)}
        if not wanted:
            raise DOMException("a transaction needs an object store", "InvalidAccessError")
        return IDBTransaction(self, wanted, mode, (options or {}).get("durability", "default"))

    @method
    def create_object_store(self, name: str, options: IDBObjectStoreParameters | None = None) -> IDBObjectStore:
        upgrade, options = self.active_upgrade(), options or {}
        path, auto_increment = options.get("key_path"), options.get("auto_increment", False)
        check_key_path("" if path is None else path)
        if auto_increment and (path == "" or isinstance(path, list)):
            raise DOMException("a generated key needs a single, non-empty key path", "InvalidAccessError")
        relist(self.database, Store(name, path, auto_increment), name, upgrade.undo)
        return upgrade.object_store(name)

    @method
    def delete_object_store(self, name: str) -> None:
        upgrade = self.active_upgrade()
        relist(self.database, self._store(name), None, upgrade.undo)

    @method
    def close(self) -> None:
        self.is_closing = True
        self.close_if_idle()

    def close_if_idle(self) -> None:
        if self.is_closing and not self.unfinished and self in self.database.connections:
            self.database.connection_closed(self)

    def active_upgrade(self) -> IDBTransaction:
        if self.upgrade is None:
            raise DOMException("the database is not being upgraded", "InvalidStateError")
        self.upgrade.check_active()
        return self.upgrade

    def _store(self, name: str) -> Store:
        if name not in self.database.stores:
            raise DOMException(f"there is no object store {name!r}", "NotFoundError")
        return self.database.stores[name]

    def _abandon(self) -> None:
        """The scope's tasks will never run, so its transactions end here. Those that only had to commit do."""
        for transaction in [each for each in self.database.transactions if each.db is self]:
            transaction.abandon()
        self.close()
