"""https://w3c.github.io/IndexedDB/#object-store-interface"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, TypedDict

from hostobjects.idl import UNDEFINED, DOMException, Readonly, attribute, interface, method
from hostobjects.indexeddb.keys import IDBKeyRange, Key, check_key_path, inject_key, keys_at, to_key, to_range
from hostobjects.indexeddb.queries import IDBIndex, Source
from hostobjects.indexeddb.records import Index, Store, assign, relist
from hostobjects.indexeddb.request import IDBRequest
from hostobjects.window.location import DOMStringList

if TYPE_CHECKING:
    from hostobjects.indexeddb.transaction import IDBTransaction


class IDBIndexParameters(TypedDict, total=False):
    unique: bool
    multi_entry: bool


@interface(exposed="all")
class IDBObjectStore(Source):
    transaction: Readonly[IDBTransaction]
    auto_increment: Readonly[bool]

    def __init__(self, transaction: IDBTransaction, store: Store) -> None:
        super().__init__(transaction, store, store)
        self.auto_increment = store.auto_increment
        self._handles: dict[Index, IDBIndex] = {}

    @attribute
    def index_names(self) -> DOMStringList:
        return DOMStringList([] if self.store.is_deleted else sorted(self.store.indexes))

    @method
    def put(self, value: object, key: object = UNDEFINED) -> IDBRequest:
        return self.request_write(*self._record(value, key), overwrite=True)

    @method
    def add(self, value: object, key: object = UNDEFINED) -> IDBRequest:
        return self.request_write(*self._record(value, key), overwrite=False)

    @method
    def delete(self, query: object) -> IDBRequest:
        self.check_writable()
        return self.request_deletion(to_range(self.scope, query))

    @method
    def clear(self) -> IDBRequest:
        self.check_writable()
        return self.request_deletion(IDBKeyRange(self.scope.realm))

    @method
    def index(self, name: str) -> IDBIndex:
        self.check_present()
        self.transaction.check_unfinished()
        index = self._index(name)
        return self._handles.setdefault(index, IDBIndex(self, index))

    @method
    def create_index(self, name: str, key_path: list[str] | str, options: IDBIndexParameters | None = None) -> IDBIndex:
        self.check_upgrading()
        check_key_path(key_path)
        options = options or {}
        index = Index(name, key_path, options.get("unique", False), options.get("multi_entry", False))
        if index.multi_entry and isinstance(key_path, list):
            raise DOMException("a multi-entry index needs a single key path", "InvalidAccessError")
        relist(self.store, index, name, self.transaction.undo)
        self.transaction.place(None, partial(self.store.fill, self.scope.realm, index, self.transaction.undo))
        return self.index(name)

    @method
    def delete_index(self, name: str) -> None:
        self.check_upgrading()
        store, index, undo = self.store, self._index(name), self.transaction.undo
        relist(store, index, None, undo)
        self.transaction.place(
            None, lambda: assign(store, "filled_indexes", [i for i in store.filled_indexes if i is not index], undo)
        )

    def _index(self, name: str) -> Index:
        if name not in self.store.indexes:
            raise DOMException(f"there is no index {name!r}", "NotFoundError")
        return self.store.indexes[name]

    def _record(self, value: object, key: object) -> tuple[object, Key | None]:
        """A copy of the value, and its key unless that is to be generated. https://w3c.github.io/IndexedDB/#add-or-put"""
        self.check_writable()
        realm, path = self.scope.realm, self.store.key_path
        if path is None:
            found = None if key is UNDEFINED and self.auto_increment else to_key(realm, key)
            return realm.clone(value), found
        if key is not UNDEFINED:
            raise DOMException("the object store takes its keys from its values", "DataError")
        copy = realm.clone(value)
        keys = keys_at(realm, copy, path)
        if keys and keys[0]:
            return copy, keys[0]
        if not keys and self.auto_increment and inject_key(realm, copy, path, UNDEFINED):
            return copy, None
        raise DOMException(f"the value has no valid key at {path!r}", "DataError")
