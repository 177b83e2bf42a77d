"""Plane transforms as the numbers a to f, and the `transform` attribute. https://drafts.csswg.org/css-transforms/"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from hostobjects.svg.animated import bounded, numbers_in

if TYPE_CHECKING:
    from hostobjects.layout.matrix import DOMMatrix

Point = tuple[float, float]
# In the order of the SVG_TRANSFORM constants, each with its possible numbers of arguments.
FUNCTIONS = {"matrix": (6,), "translate": (1, 2), "scale": (1, 2), "rotate": (1, 3), "skewX": (1,), "skewY": (1,)}


class Affine(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def apply(self, x: float, y: float) -> Point:
        return bounded(self.a * x + self.c * y + self.e), bounded(self.b * x + self.d * y + self.f)

    def times(self, other: Affine) -> Affine:
        linear = Affine(*self[:4])
        return Affine(*linear.apply(other.a, other.b), *linear.apply(other.c, other.d), *self.apply(other.e, other.f))

    def to_dom(self) -> DOMMatrix:
        from hostobjects.layout.matrix import DOMMatrix

        matrix = DOMMatrix()
        matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f = self
        return matrix


def product(transforms: Iterable[Affine]) -> Affine:
    return reduce(Affine.times, transforms, Affine())


def affine_of(name: str, values: list[float]) -> Affine:
    if name == "matrix":
        return Affine(*values)
    if name == "translate":
        return Affine(e=values[0], f=values[1])
    if name == "scale":
        return Affine(a=values[0], d=values[1])
    angle = math.radians(values[0])
    if name != "rotate":
        return Affine(c=math.tan(angle)) if name == "skewX" else Affine(b=math.tan(angle))
    x, y = values[1:] or (0, 0)
    cos, sin = math.cos(angle), math.sin(angle)
    return Affine(cos, sin, -sin, cos, x, y).times(Affine(e=-x, f=-y))


def parse_transforms(text: str) -> list[tuple[str, list[float]]]:
    """One bad function voids the whole list."""
    calls = [each.partition("(") for each in text.split(")")[:-1]]
    found = [(name.strip(", \t\r\n"), numbers_in(values)) for name, _, values in calls]
    if not all(len(values) in FUNCTIONS.get(name, ()) for name, values in found):
        return []
    for name, values in found:
        if len(values) == 1 and name in ("translate", "scale"):
            values.append(values[0] if name == "scale" else 0)
    return found
