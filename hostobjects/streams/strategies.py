"""Queuing strategies, and the queue that they measure. https://streams.spec.whatwg.org/#qs"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from typing import TypedDict, cast

from hostobjects.idl import (
    Callback,
    Current,
    PlatformObject,
    RangeError,
    Readonly,
    ScriptObject,
    attribute,
    constructor,
    interface,
)
from hostobjects.streams.futures import ignore
from hostobjects.window.scope import GlobalScope


class QueuingStrategy(TypedDict, total=False):
    high_water_mark: float
    size: Callback


class QueuingStrategyInit(TypedDict):
    high_water_mark: float


def algorithm(callback: object, this: object) -> Callable[..., object]:
    """A method of a script's source, sink or transformer, as a Python function. A missing one does nothing."""
    if callback is None:
        return ignore
    return lambda *arguments: cast("ScriptObject", callback).call(*arguments, this=this)


class Queue:
    """https://streams.spec.whatwg.org/#queue-with-sizes"""

    def __init__(self, strategy: QueuingStrategy | None = None, high_water_mark: float = 1) -> None:
        self.high_water_mark = (strategy or {}).get("high_water_mark", high_water_mark)
        if not self.high_water_mark >= 0:
            raise RangeError("highWaterMark must be a number that is not negative")
        self.size_callback = (strategy or {}).get("size")
        self.entries: deque[tuple[object, float]] = deque()
        self.total = 0.0

    @property
    def room(self) -> float:
        return self.high_water_mark - self.total

    def measure(self, chunk: object) -> float:
        if (size := self.size_callback) is None:
            return 1
        return cast("float", size.realm.convert(size.call(chunk), float))

    def push(self, value: object, size: float) -> None:
        if not 0 <= size < math.inf:
            raise RangeError("the size of a chunk must be finite and not negative")
        self.entries.append((value, size))
        self.total += size

    def pop(self) -> object:
        value, size = self.entries.popleft()
        self.total = max(0, self.total - size)
        return value

    def clear(self) -> None:
        self.entries.clear()
        self.total = 0


@interface(exposed="all")
class CountQueuingStrategy(PlatformObject):
    high_water_mark: Readonly[float]

    @constructor
    def __init__(self, scope: Current[GlobalScope], init: QueuingStrategyInit) -> None:
        self._realm, self.high_water_mark = scope.realm, init["high_water_mark"]

    @attribute
    def size(self) -> object:
        return self._realm.glue(__package__, "sizes.js").get("count")


@interface(exposed="all")
class ByteLengthQueuingStrategy(PlatformObject):
    high_water_mark: Readonly[float]

    @constructor
    def __init__(self, scope: Current[GlobalScope], init: QueuingStrategyInit) -> None:
        self._realm, self.high_water_mark = scope.realm, init["high_water_mark"]

    @attribute
    def size(self) -> object:
        return self._realm.glue(__package__, "sizes.js").get("byteLength")
