"""https://url.spec.whatwg.org/#interface-urlsearchparams"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.idl import UNDEFINED, PlatformObject, Undefined, USVString, attribute, constructor, interface, method
from hostobjects.url_api import urlencoded

if TYPE_CHECKING:
    from hostobjects.url_api.url import URL


@interface(exposed="all")
class URLSearchParams(PlatformObject):
    owner: URL | None = None

    @constructor
    def __init__(self, init: list[list[USVString]] | dict[USVString, USVString] | USVString = "") -> None:
        if isinstance(init, str):
            self.pairs = urlencoded.parse(init.removeprefix("?"))
        elif isinstance(init, dict):
            self.pairs = list(init.items())
        elif all(len(pair) == 2 for pair in init):
            self.pairs = [(name, value) for name, value in init]
        else:
            raise TypeError("each entry must be a pair of a name and a value")

    @attribute
    def size(self) -> int:
        return len(self.pairs)

    @method
    def append(self, name: USVString, value: USVString) -> None:
        self.pairs.append((name, value))
        self._changed()

    @method
    def delete(self, name: USVString, value: USVString | Undefined = UNDEFINED) -> None:
        self.pairs = [pair for pair in self.pairs if pair[0] != name or value not in (UNDEFINED, pair[1])]
        self._changed()

    @method
    def get(self, name: USVString) -> str | None:
        return next((value for key, value in self.pairs if key == name), None)

    @method
    def get_all(self, name: USVString) -> list[str]:
        return [value for key, value in self.pairs if key == name]

    @method
    def has(self, name: USVString, value: USVString | Undefined = UNDEFINED) -> bool:
        return self.get(name) is not None if value is UNDEFINED else (name, value) in self.pairs

    @method
    def set(self, name: USVString, value: USVString) -> None:
        first = next((index for index, pair in enumerate(self.pairs) if pair[0] == name), len(self.pairs))
        self.pairs[first:] = [(name, value), *(pair for pair in self.pairs[first:] if pair[0] != name)]
        self._changed()

    @method
    def sort(self) -> None:
        self.pairs.sort(key=lambda pair: pair[0].encode("utf-16-be"))
        self._changed()

    @method
    def to_string(self) -> str:
        return urlencoded.serialize(self.pairs)

    def iterated_pairs(self) -> list[tuple[str, str]]:
        return self.pairs

    def _changed(self) -> None:
        if self.owner is not None:
            self.owner.query_is_stale = True
