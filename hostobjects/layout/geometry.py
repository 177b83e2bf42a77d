"""Points and rectangles. https://drafts.fxtf.org/geometry/"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Self, TypedDict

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
from hostobjects.layout.matrices import CELL_NAMES, FLAT_CELLS, IDENTITY, is_flat


class PointInit(TypedDict, total=False):
    x: float
    y: float
    z: float
    w: float


class MatrixInit(TypedDict, total=False):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    m11: float
    m12: float
    m13: float
    m14: float
    m21: float
    m22: float
    m23: float
    m24: float
    m31: float
    m32: float
    m33: float
    m34: float
    m41: float
    m42: float
    m43: float
    m44: float
    is2D: bool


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
    def matrix_transform(self, matrix: MatrixInit | None = None) -> DOMPoint:
        return transformed(cells_of(matrix or {})[0], self)

    @method
    def to_json(self) -> dict[str, float]:
        return {"x": self.x, "y": self.y, "z": self.z, "w": self.w}

    def cloned(self, scope: object) -> Self:
        return type(self)(self.x, self.y, self.z, self.w)


@interface(exposed="all", aliases="SVGPoint")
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


def cells_of(init: MatrixInit) -> tuple[list[float], bool]:
    """The cells, and whether they are 2D. https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup"""
    given: dict[str, Any] = dict(init)
    for letter, index in zip("abcdef", FLAT_CELLS, strict=True):
        if (
            letter in given
            and f"{given.setdefault(CELL_NAMES[index], given[letter]) + 0.0}" != f"{given[letter] + 0.0}"
        ):
            raise TypeError(f"The members '{letter}' and '{CELL_NAMES[index]}' differ.")
    cells = [given.get(name, default) for name, default in zip(CELL_NAMES, IDENTITY, strict=True)]
    if given.get("is2D") and not is_flat(cells):
        raise TypeError("The matrix is said to be 2D, but has 3D members.")
    return cells, given.get("is2D", is_flat(cells))


def transformed(cells: list[float], point: DOMPointReadOnly) -> DOMPoint:
    vector = point.x, point.y, point.z, point.w
    return DOMPoint(*(sum(cells[k * 4 + row] * vector[k] for k in range(4)) for row in range(4)))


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


@interface(exposed="all", aliases="SVGRect")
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
