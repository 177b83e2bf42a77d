"""https://html.spec.whatwg.org/multipage/webstorage.html"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Literal

from hostobjects import urls
from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import StorageEvent
from hostobjects.host import Navigable
from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    Partial,
    PlatformObject,
    UnsignedLong,
    attribute,
    interface,
    method,
    named,
    same_object,
)
from hostobjects.window.origins import same_origin
from hostobjects.window.window import Window

if TYPE_CHECKING:
    from hostobjects.indexeddb.factory import IDBFactory
    from hostobjects.window.scope import GlobalScope

_QUOTA = 5 << 20


class StorageArea(dict[str, str]):
    """One origin's items."""

    size = 0


@interface(enumerable_names=True)
class Storage(PlatformObject):
    def __init__(self, window: Window, kind: Literal["local", "session"]) -> None:
        if window.origin == urls.OPAQUE_ORIGIN and window.navigable.parent is not None:
            raise DOMException("Storage is disabled in documents without an origin.", "SecurityError")
        self._window, self._kind = window, kind

    @property
    def _items(self) -> StorageArea:
        return self._window.agent.storage(self._window.origin, self._kind)

    @attribute
    def length(self) -> int:
        return len(self._items)

    @method
    def key(self, index: UnsignedLong) -> str | None:
        return next(islice(self._items, index, None), None)

    @method
    def get_item(self, key: str) -> str | None:
        return self._items.get(key)

    @method
    def set_item(self, key: str, value: str) -> None:
        old = self._items.get(key)
        size = self._items.size + len(value) + (len(key) if old is None else -len(old))
        if size > _QUOTA:
            raise DOMException(f"Setting the value of '{key[:100]}' exceeded the quota.", "QuotaExceededError")
        if value != old:
            self._items[key], self._items.size = value, size
            self._broadcast(key, old, value)

    @method
    def remove_item(self, key: str) -> None:
        if (old := self._items.pop(key, None)) is not None:
            self._items.size -= len(key) + len(old)
            self._broadcast(key, old, None)

    @method
    def clear(self) -> None:
        if self._items:
            self._items.clear()
            self._items.size = 0
            self._broadcast(None, None, None)

    def named_keys(self) -> list[str]:
        return list(self._items)

    def named_value(self, name: str) -> object:
        return self._items.get(name, UNDEFINED)

    def set_named(self, name: str, value: str) -> None:
        self.set_item(name, value)

    def delete_named(self, name: str) -> None:
        self.remove_item(name)

    def _broadcast(self, key: str | None, old: str | None, new: str | None) -> None:
        source = self._window
        for other in _windows(source.navigable.top):
            if other is not source and same_origin(other.security_origin, source.security_origin):
                area = local_storage(other) if self._kind == "local" else session_storage(other)
                event = StorageEvent(
                    "storage", key=key, old_value=old, new_value=new, url=source.url, storage_area=area
                )
                source.agent.queue_task(other, partial(dispatch, other, event))


def _windows(navigable: Navigable) -> Iterator[Window]:
    yield navigable.window
    for child in navigable.children():
        yield from _windows(child)


window = Partial("Window")


@window.getter
@same_object
def local_storage(self: Window) -> Storage:
    return Storage(self, "local")


@window.getter
@same_object
def session_storage(self: Window) -> Storage:
    return Storage(self, "session")


scope = Partial("Window", "WorkerGlobalScope")


@scope.getter
@named("indexedDB")
@same_object
def indexed_db(self: GlobalScope) -> IDBFactory:
    from hostobjects.indexeddb.factory import IDBFactory

    return IDBFactory(self)
