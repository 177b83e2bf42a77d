"""https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from hostobjects.idl import (
    DOMException,
    PlatformObject,
    UnsignedLong,
    USVString,
    attribute,
    interface,
    method,
    same_object,
    unforgeable,
)
from hostobjects.url_api.components import get_component, with_component

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.host import Navigable
    from hostobjects.window.window import Window


def navigate_by_location(navigable: Navigable, url: str, source: Document, replace: bool = False) -> None:
    address = source.resolve_url(url)
    if address is None:
        raise DOMException(f"'{url}' is not a valid URL.", "SyntaxError")
    navigable.navigate(address, source, "auto" if navigable.window.has_loaded and not replace else "replace")


def _component(name: str) -> Any:
    def read(self: Location) -> str:
        return get_component(self.href, name)

    def write(self: Location, value: USVString) -> None:
        self.set_component(name, value)

    return attribute(unforgeable(read), write)


@interface(exposed="all")
class DOMStringList(PlatformObject):
    def __init__(self, strings: list[str]) -> None:
        self._strings = strings

    @attribute
    def length(self) -> int:
        return len(self._strings)

    @method
    def item(self, index: UnsignedLong) -> str | None:
        return self._strings[index] if index < len(self._strings) else None

    @method
    def contains(self, string: str) -> bool:
        return string in self._strings

    def indexed_item(self, index: int) -> str | None:
        return self.item(index)

    def indexed_length(self) -> int:
        return self.length


@interface(locked=True)
class Location(PlatformObject):
    protocol, host, hostname, port = map(_component, ("protocol", "host", "hostname", "port"))
    pathname, search, hash = map(_component, ("pathname", "search", "hash"))

    def __init__(self, window: Window) -> None:
        self._window = window

    @attribute
    @unforgeable
    def href(self) -> str:
        return self._window.successor().url

    @href.setter
    def href(self, value: USVString) -> None:
        self._navigate(value)

    @attribute
    @unforgeable
    def origin(self) -> str:
        return get_component(self.href, "origin")

    @attribute
    @unforgeable
    @same_object
    def ancestor_origins(self) -> DOMStringList:
        origins, frame = [], None if self._window.navigable.closed else self._window.navigable.parent
        while frame is not None:
            origins.append(frame.window.origin)
            frame = frame.parent
        return DOMStringList(origins)

    @method
    @unforgeable
    def assign(self, url: USVString) -> None:
        self._navigate(url)

    @method
    @unforgeable
    def replace(self, url: USVString) -> None:
        self._navigate(url, replace=True)

    @method
    @unforgeable
    def reload(self) -> None:
        self._window.successor().navigable.reload()

    @method
    @unforgeable
    def to_string(self) -> str:
        return self.href

    def set_component(self, name: str, value: str) -> None:
        old = self.href
        if name == "protocol" and not re.match(r"[A-Za-z][-+.A-Za-z0-9]*(:|$)", re.sub("[\t\n\r]", "", value)):
            raise DOMException(f"'{value}' is an invalid protocol.", "SyntaxError")
        new = with_component(old, name, "#" + value.removeprefix("#") if name == "hash" else value)
        if name == "hash" and new.partition("#")[2] == old.partition("#")[2]:
            return
        if name != "protocol" or value.lower().partition(":")[0] in ("http", "https"):
            self._navigate(new)

    def _navigate(self, url: str, replace: bool = False) -> None:
        if not self._window.navigable.closed:
            source = getattr(self._window.agent.caller, "document", self._window.document)
            navigate_by_location(self._window.navigable, url, source, replace)
