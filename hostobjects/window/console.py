"""https://console.spec.whatwg.org/"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from hostobjects.idl import Current, Partial, PlatformObject, interface, method, named, same_object
from hostobjects.window.scope import GlobalScope


def _format(scope: GlobalScope, values: Sequence[object]) -> str:
    """https://console.spec.whatwg.org/#formatter"""

    def show(value: object) -> str:
        return value if isinstance(value, str) else str(scope.realm.glue(__package__, "inspect.js").call(value))

    if not values or not isinstance(values[0], str):
        return " ".join(map(show, values))
    rest = list(values[1:])

    def substitute(specifier: re.Match[str]) -> str:
        if not rest:
            return specifier[0]
        value = rest.pop(0)
        return "" if specifier[0] == "%c" else show(value)

    return " ".join([re.sub("%[sdifoOc]", substitute, values[0]), *map(show, rest)])


@same_object
def _counts(scope: GlobalScope) -> dict[str, int]:
    return {}


@same_object
def _start_times(scope: GlobalScope) -> dict[str, float]:
    return {}


@interface("console", exposed="all", singleton=True)
class Console(PlatformObject):
    @staticmethod
    @method
    @named("assert")
    def check(scope: Current[GlobalScope], condition: bool = False, *values: object) -> None:
        if not condition:
            scope.agent.log("error", f"Assertion failed: {_format(scope, values)}")

    @staticmethod
    @method
    def count(scope: Current[GlobalScope], label: str = "default") -> None:
        counts = _counts(scope)
        counts[label] = counts.get(label, 0) + 1
        scope.agent.log("count", f"{label}: {counts[label]}")

    @staticmethod
    @method
    def count_reset(scope: Current[GlobalScope], label: str = "default") -> None:
        _counts(scope).pop(label, None)

    @staticmethod
    @method
    def time(scope: Current[GlobalScope], label: str = "default") -> None:
        _start_times(scope).setdefault(label, scope.agent.now())

    @staticmethod
    @method
    def time_log(scope: Current[GlobalScope], label: str = "default") -> None:
        if (start := _start_times(scope).get(label)) is not None:
            scope.agent.log("time", f"{label}: {scope.agent.now() - start:.1f} ms")

    @staticmethod
    @method
    def time_end(scope: Current[GlobalScope], label: str = "default") -> None:
        Console.time_log(scope, label)
        _start_times(scope).pop(label, None)


def _printer(name: str, level: str | None) -> Any:
    def print_values(scope: Current[GlobalScope], *values: object) -> None:
        if level is not None:
            scope.agent.log(level, _format(scope, values))

    print_values.__name__ = name
    return print_values


console = Partial("Console")
for _name in "log", "debug", "info", "warn", "error", "trace", "dir", "dirxml", "table", "group", "group_collapsed":
    console.static(_printer(_name, _name.partition("_")[0]))
for _name in "clear", "group_end", "profile", "profile_end", "time_stamp":
    console.static(_printer(_name, None))
