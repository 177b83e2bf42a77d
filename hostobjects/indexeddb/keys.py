"""Keys, key paths and key ranges. https://w3c.github.io/IndexedDB/#key-construct"""

from __future__ import annotations

import json
from typing import Any

from hostobjects.host import Realm
from hostobjects.idl import UNDEFINED, Current, DOMException, PlatformObject, Readonly, attribute, interface, method
from hostobjects.window.scope import GlobalScope

Key = tuple[int, Any]
"""A rank and a content, so that Python orders keys as the spec does."""
KeyPath = str | list[str]

NUMBER, _DATE, _STRING, _BINARY, _ARRAY = range(5)
LOWEST: Key = (NUMBER - 1, None)
HIGHEST: Key = (_ARRAY + 1, None)


def _parsed(rank: int, content: Any) -> Key:
    if rank == _ARRAY:
        return rank, tuple(_parsed(*item) for item in content)
    if rank == _STRING:
        return rank, content.encode("utf-16-be", "surrogatepass")
    return rank, bytes(content) if rank == _BINARY else float(content)


def _glue(realm: Realm, name: str, *arguments: object) -> Any:
    function: Any = realm.glue(__package__, "keys.js").get(name)
    return function.call(*arguments)


def keys_at(realm: Realm, value: object, path: KeyPath, multi_entry: bool = False) -> list[Key | None]:
    """Nothing if the path leads nowhere, and None for each value that is not a valid key."""
    return [key and _parsed(*key) for key in json.loads(_glue(realm, "extract", value, path, multi_entry))]


def inject_key(realm: Realm, value: object, path: KeyPath, key: object) -> bool:
    return bool(_glue(realm, "inject", value, path, key))


def to_key(realm: Realm, value: object) -> Key:
    """https://w3c.github.io/IndexedDB/#convert-value-to-key"""
    if isinstance(value, str):
        return _parsed(_STRING, value)
    found = keys_at(realm, value, "")
    if not found or found[0] is None:
        raise DOMException("the value is not a valid key", "DataError")
    return found[0]


def from_key(realm: Realm, key: Key | None) -> object:
    """https://w3c.github.io/IndexedDB/#convert-key-to-value"""
    if key is None or key in (LOWEST, HIGHEST):
        return UNDEFINED
    rank, content = key
    if rank == _ARRAY:
        return [from_key(realm, item) for item in content]
    if rank == _STRING:
        return content.decode("utf-16-be", "surrogatepass")
    return realm.intrinsic("Date").construct(content) if rank == _DATE else content


def check_key_path(path: KeyPath) -> None:
    """https://w3c.github.io/IndexedDB/#valid-key-path"""
    names = [name for each in ([path] if isinstance(path, str) else path) if each for name in each.split(".")]
    if path == [] or not all(name.replace("$", "_").isidentifier() for name in names):
        raise DOMException(f"{path!r} is not a valid key path", "SyntaxError")


@interface(exposed="all")
class IDBKeyRange(PlatformObject):
    lower_open: Readonly[bool]
    upper_open: Readonly[bool]

    def __init__(
        self, realm: Realm, low: Key = LOWEST, high: Key = HIGHEST, lower_open: bool = False, upper_open: bool = False
    ) -> None:
        self._realm, self.low, self.high, self.lower_open, self.upper_open = realm, low, high, lower_open, upper_open

    @attribute
    def lower(self) -> object:
        return from_key(self._realm, self.low)

    @attribute
    def upper(self) -> object:
        return from_key(self._realm, self.high)

    @staticmethod
    @method
    def only(scope: Current[GlobalScope], value: object) -> IDBKeyRange:
        key = to_key(scope.realm, value)
        return IDBKeyRange(scope.realm, key, key)

    @staticmethod
    @method
    def lower_bound(scope: Current[GlobalScope], lower: object, open: bool = False) -> IDBKeyRange:
        return IDBKeyRange(scope.realm, to_key(scope.realm, lower), HIGHEST, open, True)

    @staticmethod
    @method
    def upper_bound(scope: Current[GlobalScope], upper: object, open: bool = False) -> IDBKeyRange:
        return IDBKeyRange(scope.realm, LOWEST, to_key(scope.realm, upper), True, open)

    @staticmethod
    @method
    def bound(
        scope: Current[GlobalScope], lower: object, upper: object, lower_open: bool = False, upper_open: bool = False
    ) -> IDBKeyRange:
        low, high = to_key(scope.realm, lower), to_key(scope.realm, upper)
        if low > high or (low == high and (lower_open or upper_open)):
            raise DOMException("the range is empty", "DataError")
        return IDBKeyRange(scope.realm, low, high, lower_open, upper_open)

    @method
    def includes(self, key: object) -> bool:
        found = to_key(self._realm, key)
        is_excluded = (self.lower_open and found == self.low) or (self.upper_open and found == self.high)
        return self.low <= found <= self.high and not is_excluded


def to_range(scope: GlobalScope, query: object, is_optional: bool = False) -> IDBKeyRange:
    """https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range"""
    if isinstance(query, IDBKeyRange):
        return query
    if is_optional and (query is None or query is UNDEFINED):
        return IDBKeyRange(scope.realm)
    return IDBKeyRange.only(scope, query)
