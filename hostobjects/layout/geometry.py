"""Points and rectangles. https://drafts.fxtf.org/geometry/"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Self, TypedDict

from hostobjects.idl import (
    PlatformObject,
    Readonly,
    UnsignedLong,
    Writable,
    attribute,
    constructor,
    interface,
    method,
)


class PointInit(TypedDict, total=False):
    x: float
    y: float
    z: float
    w: float


class RectInit(TypedDict, total=False):
    x: float
    y: float
    width: float
    height: float


@interface(exposed="all")
class DOMPointReadOnly(PlatformObject):
    x: Readonly[float]
    y: Readonly[float]
    z: Readonly[float]
    w: Readonly[float]

    @constructor
    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        self.x, self.y, self.z, self.w = x, y, z, w

    @classmethod
    @method
    def from_point(cls, other: PointInit | None = None) -> DOMPointReadOnly:
        return cls(**other or {})

    @method
    def to_json(self) -> dict[str, float]:
        return {"x": self.x, "y": self.y, "z": self.z, "w": self.w}

    def cloned(self, scope: object) -> Self:
        return type(self)(self.x, self.y, self.z, self.w)


@interface(exposed="all")
class DOMPoint(DOMPointReadOnly):
    x: Writable[float]
    y: Writable[float]
    z: Writable[float]
    w: Writable[float]

    @constructor
    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        super().__init__(x, y, z, w)

    @classmethod
    @method
    def from_point(cls, other: PointInit | None = None) -> DOMPoint:
        return cls(**other or {})


def _edges(start: float, size: float) -> list[float]:
    return [math.nan] * 2 if math.isnan(start + size) else sorted((start, start + size))


@interface(exposed="all")
class DOMRectReadOnly(PlatformObject):
    x: Readonly[float]
    y: Readonly[float]
    width: Readonly[float]
    height: Readonly[float]

    @constructor
    def __init__(self, x: float = 0, y: float = 0, width: float = 0, height: float = 0) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height

    @classmethod
    @method
    def from_rect(cls, other: RectInit | None = None) -> DOMRectReadOnly:
        return cls(**other or {})

    @attribute
    def top(self) -> float:
        return _edges(self.y, self.height)[0]

    @attribute
    def right(self) -> float:
        return _edges(self.x, self.width)[1]

    @attribute
    def bottom(self) -> float:
        return _edges(self.y, self.height)[1]

    @attribute
    def left(self) -> float:
        return _edges(self.x, self.width)[0]

    @method
    def to_json(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in ("x", "y", "width", "height", "top", "right", "bottom", "left")}

    def cloned(self, scope: object) -> Self:
        return type(self)(self.x, self.y, self.width, self.height)


@interface(exposed="all")
class DOMRect(DOMRectReadOnly):
    x: Writable[float]
    y: Writable[float]
    width: Writable[float]
    height: Writable[float]

    @constructor
    def __init__(self, x: float = 0, y: float = 0, width: float = 0, height: float = 0) -> None:
        super().__init__(x, y, width, height)

    @classmethod
    @method
    def from_rect(cls, other: RectInit | None = None) -> DOMRect:
        return cls(**other or {})


@interface()
class DOMRectList(PlatformObject):
    def __init__(self, rects: Sequence[DOMRect]) -> None:
        self.rects = rects

    def indexed_length(self) -> int:
        return len(self.rects)

    def indexed_item(self, index: int) -> DOMRect:
        return self.rects[index]

    @attribute
    def length(self) -> int:
        return len(self.rects)

    @method
    def item(self, index: UnsignedLong) -> DOMRect | None:
        return self.rects[index] if index < len(self.rects) else None
