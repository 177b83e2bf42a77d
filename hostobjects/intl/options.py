"""Read and validate an options object. https://tc39.es/ecma402/#sec-getoption"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeVar

from hostobjects.idl import RangeError

T = TypeVar("T")

KEYWORD_VALUE = re.compile(r"[a-zA-Z0-9]{3,8}(-[a-zA-Z0-9]{3,8})*")


class Options:
    """The options that a script gave, as primitive values. Those that were undefined are missing."""

    def __init__(self, service: str, values: Iterable[tuple[str, object]] = ()) -> None:
        self.service = service
        self.values = dict(values)

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def out_of_range(self, name: str) -> RangeError:
        return RangeError(f"Value {self.text(name)} out of range for Intl.{self.service} options property {name}")

    def text(self, name: str) -> str | None:
        if name not in self.values:
            return None
        value = self.values[name]
        return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

    def choice(self, name: str, allowed: str, default: T) -> str | T:
        """`allowed` lists the values between spaces."""
        value = self.text(name)
        if value is None:
            return default
        if value not in allowed.split():
            raise self.out_of_range(name)
        return value

    def matching(self, name: str, syntax: re.Pattern[str]) -> str | None:
        value = self.text(name)
        if value is not None and not syntax.fullmatch(value):
            raise self.out_of_range(name)
        return value

    def flag(self, name: str) -> bool | None:
        return bool(self.values[name]) if name in self.values else None

    def integer(self, name: str, least: int, most: int, default: T) -> int | T:
        if name not in self.values:
            return default
        value = self.values[name]
        try:
            number = float(value if isinstance(value, int | float) else str(value or 0))
        except ValueError:
            number = float("nan")
        if not least <= number <= most:
            raise RangeError(f"{name} value is out of range.")
        return int(number)
