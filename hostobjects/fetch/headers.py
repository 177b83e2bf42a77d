"""https://fetch.spec.whatwg.org/#headers-class"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from hostobjects.fetch import rules
from hostobjects.idl import UNDEFINED, ByteString, PlatformObject, Undefined, constructor, interface, method
from hostobjects.network import HeaderList

HeadersInit: TypeAlias = list[list[ByteString]] | dict[ByteString, ByteString]
Guard = Literal["none", "immutable", "request", "request-no-cors", "response"]


@interface(exposed="all")
class Headers(PlatformObject):
    def __init__(self, entries: Iterable[tuple[str, str]] = (), guard: Guard = "none") -> None:
        self.guard = guard
        self._values: dict[str, list[str]] = {}
        self._sorted: HeaderList | None = None
        for name, value in entries:
            self._values.setdefault(name, []).append(value)

    @classmethod
    @constructor
    def construct(cls, init: HeadersInit | Undefined = UNDEFINED) -> Headers:
        headers = cls()
        headers.fill([] if init is UNDEFINED else init)
        return headers

    def fill(self, init: HeadersInit | HeaderList) -> None:
        for pair in init.items() if isinstance(init, dict) else init:
            if len(pair) != 2:
                raise TypeError("a header must be a pair of a name and a value")
            self.append(*pair)

    def copy(self) -> Headers:
        return Headers(self.iterated_pairs(), self.guard)

    @method
    def append(self, name: ByteString, value: ByteString) -> None:
        name, value = _validated(name, value)
        whole = ", ".join([*self._values.get(name, ()), value]) if self.guard == "request-no-cors" else value
        if self._may_change(name, whole):
            self._values.setdefault(name, []).append(value)

    @method
    def delete(self, name: ByteString) -> None:
        name, _ = _validated(name)
        if self._may_change(name, "") or self.guard == "request-no-cors":
            self._values.pop(name, None)

    @method
    def get(self, name: ByteString) -> str | None:
        values = self._values.get(_validated(name)[0])
        return None if values is None else ", ".join(values)

    @method
    def get_set_cookie(self) -> list[str]:
        return list(self._values.get("set-cookie", ()))

    @method
    def has(self, name: ByteString) -> bool:
        return _validated(name)[0] in self._values

    @method
    def set(self, name: ByteString, value: ByteString) -> None:
        name, value = _validated(name, value)
        if self._may_change(name, value):
            self._values[name] = [value]

    def iterated_pairs(self) -> HeaderList:
        """https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine"""
        if self._sorted is None:
            self._sorted = [
                (name, value)
                for name, values in sorted(self._values.items())
                for value in (values if name == "set-cookie" else [", ".join(values)])
            ]
        return self._sorted

    def _may_change(self, name: str, value: str) -> bool:
        self._sorted = None
        match self.guard:
            case "immutable":
                raise TypeError("these headers are immutable")
            case "request":
                return not rules.is_forbidden_header(name, value)
            case "request-no-cors":
                return rules.is_safelisted_header(name, value)
            case "response":
                return name not in ("set-cookie", "set-cookie2")
        return True


def _validated(name: str, value: str = "") -> tuple[str, str]:
    header = rules.normalize_header(name, value)
    if header is None:
        raise TypeError(f"the name or the value of the header {name!r} is not valid")
    return header
