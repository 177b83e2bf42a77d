"""https://w3c.github.io/IndexedDB/#cursor-interface"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import partial
from typing import TYPE_CHECKING, Literal

from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Readonly,
    interface,
    method,
)
from hostobjects.indexeddb.keys import HIGHEST, LOWEST, IDBKeyRange, Key, keys_at, to_key
from hostobjects.indexeddb.records import Entry
from hostobjects.indexeddb.request import IDBRequest

if TYPE_CHECKING:
    from hostobjects.indexeddb.queries import Source

Direction = Literal["next", "nextunique", "prev", "prevunique"]


@interface(exposed="all")
class IDBCursor(PlatformObject):
    source: Readonly[Source]
    direction: Readonly[str]
    request: Readonly[IDBRequest]
    key: Readonly[object] = UNDEFINED
    primary_key: Readonly[object] = UNDEFINED

    _position: Entry | None = None
    _is_moving = True

    def __init__(self, source: Source, keys: IDBKeyRange, direction: Direction) -> None:
        self.source, self._keys, self.direction, self._realm = source, keys, direction, source.scope.realm
        self._is_forward, self._is_unique = direction.startswith("next"), direction.endswith("unique")
        self.request = source.request(partial(self._iterate, None, 1))

    @method
    def advance(self, count: EnforcedUnsignedLongLong) -> None:
        if count == 0:
            raise TypeError("the count must not be 0")
        self._current()
        self._move(None, count)

    @method
    def continue_(self, key: object = UNDEFINED) -> None:
        here = self._current()
        if key is UNDEFINED:
            self._move(None, 1)
        else:
            target = to_key(self._realm, key)
            self._check_ahead((target, here[1]), here)
            self._move((target, LOWEST if self._is_forward else HIGHEST), 1)

    @method
    def continue_primary_key(self, key: object, primary_key: object) -> None:
        if self.source.table is self.source.store or self._is_unique:
            raise DOMException("the cursor must visit every entry of an index", "InvalidAccessError")
        here, target = self._current(), (to_key(self._realm, key), to_key(self._realm, primary_key))
        self._check_ahead(target, here)
        self._move(target, 1)

    @method
    def update(self, value: object) -> IDBRequest:
        key, copy, path = self._key_to_change(), self._realm.clone(value), self.source.store.key_path
        if path is not None and keys_at(self._realm, copy, path) != [key]:
            raise DOMException("the value's key is not the cursor's", "DataError")
        return self.source.request_write(copy, key, True, self)

    @method
    def delete(self) -> IDBRequest:
        key = self._key_to_change()
        return self.source.request_deletion(IDBKeyRange(self._realm, key, key), self)

    def _key_to_change(self) -> Key:
        self.source.check_writable()
        if not isinstance(self, IDBCursorWithValue):
            raise DOMException("a key cursor cannot change records", "InvalidStateError")
        return self._current()[1]

    def _current(self) -> Entry:
        self.source.check_readable()
        if self._is_moving or self._position is None:
            raise DOMException("the cursor is moving, or has passed its end", "InvalidStateError")
        return self._position

    def _check_ahead(self, target: Entry, here: Entry) -> None:
        if target <= here if self._is_forward else target >= here:
            raise DOMException("the cursor has passed that key", "DataError")

    def _move(self, target: Entry | None, count: int) -> None:
        self._is_moving, self.request.ready_state = True, "pending"
        self.source.transaction.place(self.request, partial(self._iterate, target, count))

    def _following(self, span: range, target: Entry | None) -> Entry | None:
        entries, here = self.source.table.entries, self._position
        if here and self._is_unique:
            here = here[0], HIGHEST if self._is_forward else LOWEST
        if self._is_forward:
            passed = bisect_left(entries, target) if target else bisect_right(entries, here) if here else 0
            at = max(passed, span.start)
        else:
            end = bisect_right(entries, target) if target else bisect_left(entries, here) if here else len(entries)
            at = min(end, span.stop) - 1
        if at not in span:
            return None
        return entries[bisect_left(entries, (entries[at][0], LOWEST)) if self._is_unique else at]

    def _iterate(self, target: Entry | None, count: int) -> IDBCursor | None:
        """https://w3c.github.io/IndexedDB/#iterate-a-cursor"""
        span = self.source.table.span(self._keys)
        for _ in range(count):
            self._position = self._following(span, target)
            if self._position is None:
                break
        key, primary = self._position or (None, None)
        self.key, self.primary_key = self.source.script_key(key), self.source.script_key(primary)
        if isinstance(self, IDBCursorWithValue):
            self.value = self.source.value_of(primary) if primary else UNDEFINED
        self._is_moving = False
        return self if primary else None


@interface(exposed="all")
class IDBCursorWithValue(IDBCursor):
    value: Readonly[object] = UNDEFINED
