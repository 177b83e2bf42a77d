"""Paths, which are turned into points only when a script tests one. https://html.spec.whatwg.org/#building-paths"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from hostobjects.idl import DOMException, PlatformObject, constructor, interface, method
from hostobjects.layout.geometry import MatrixInit, cells_of
from hostobjects.layout.matrices import FLAT_CELLS
from hostobjects.svg.affine import Affine
from hostobjects.svg.outline import Outline, bezier_points, corners, ellipse_points, path_outline

_MOST_STEPS = 20_000
"""A longer path is not kept, so that a page that never calls `beginPath` does not fill the memory."""
Shape = Callable[..., list[complex]]
Step = tuple[str, Affine, Shape, tuple[Any, ...]]
"""How the points join the path ("move", "line", "curve" or "close"), their transform, and what makes them."""


def affine_from(init: MatrixInit | None) -> Affine:
    cells = cells_of(init or {})[0]
    return Affine(*(cells[index] for index in FLAT_CELLS))


def _points(*values: float) -> list[complex]:
    return list(map(complex, values[::2], values[1::2]))


def _arc(x: float, y: float, rx: float, ry: float, tilt: float, start: float, end: float, back: bool) -> list[complex]:
    turned = start - end if back else end - start
    sweep = math.tau if turned >= math.tau else turned % math.tau
    points = ellipse_points(rx, ry, start, -sweep if back else sweep)
    return [complex(x, y) + point * cmath.rect(1, tilt) for point in points]


def check_radii(*radii: float) -> None:
    if min(radii) < 0:
        raise DOMException("a radius is negative", "IndexSizeError")


class CanvasPath(PlatformObject):
    """Departure: the corners that `arcTo` and `roundRect` round count as sharp."""

    matrix = Affine()
    steps: list[Step]

    def _add(self, joint: str, shape: Shape, *values: float) -> None:
        if len(self.steps) < _MOST_STEPS and math.isfinite(sum(values)):
            self.steps.append((joint, self.matrix, shape, values))

    @method
    def close_path(self) -> None:
        self._add("close", _points)

    @method
    def move_to(self, x: float, y: float) -> None:
        self._add("move", _points, x, y)

    @method
    def line_to(self, x: float, y: float) -> None:
        self._add("line", _points, x, y)

    @method
    def quadratic_curve_to(self, x1: float, y1: float, x: float, y: float) -> None:
        self._add("curve", _points, x1, y1, x, y)

    @method
    def bezier_curve_to(self, x1: float, y1: float, x2: float, y2: float, x: float, y: float) -> None:
        self._add("curve", _points, x1, y1, x2, y2, x, y)

    @method
    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        check_radii(radius)
        self.line_to(x1, y1)

    @method
    def rect(self, x: float, y: float, width: float, height: float) -> None:
        self._add("move", corners, x, y, width, height)

    @method
    def round_rect(self, x: float, y: float, width: float, height: float, radii: object = 0) -> None:
        self.rect(x, y, width, height)

    @method
    def arc(self, x: float, y: float, radius: float, start: float, end: float, back: bool = False) -> None:
        self.ellipse(x, y, radius, radius, 0, start, end, back)

    @method
    def ellipse(
        self, x: float, y: float, rx: float, ry: float, tilt: float, start: float, end: float, back: bool = False
    ) -> None:
        check_radii(rx, ry)
        self._add("line", _arc, x, y, rx, ry, tilt, start, end, back)

    def outline(self, outer: Affine) -> Outline:
        if len(self.steps) >= _MOST_STEPS:
            raise DOMException(f"a path of {_MOST_STEPS} steps or more cannot be tested", "NotSupportedError")
        outline: Outline = []
        for joint, matrix, shape, values in self.steps:
            points = [complex(*outer.apply(*matrix.apply(each.real, each.imag))) for each in shape(*values)]
            if points and (joint == "move" or not outline):
                outline.append(points[:1])
            if joint == "curve":
                outline[-1] += bezier_points([outline[-1][-1], *points])
            elif points:
                outline[-1] += points
            elif outline:
                outline[-1].append(outline[-1][0])
                outline.append(outline[-1][:1])
        return outline


@interface(exposed="all")
class Path2D(CanvasPath):
    @constructor
    def __init__(self, source: Path2D | str = "") -> None:
        if isinstance(source, str):
            self.steps = [("move", self.matrix, list, (points,)) for points in path_outline(source)]
        else:
            self.steps = list(source.steps)

    @method
    def add_path(self, path: Path2D, transform: MatrixInit | None = None) -> None:
        outer, added = affine_from(transform), path.steps[: max(0, _MOST_STEPS - len(self.steps))]
        self.steps += [(joint, outer.times(matrix), shape, values) for joint, matrix, shape, values in added]


def _edges(outline: Outline, point: complex, closed: bool) -> Iterator[tuple[complex, complex]]:
    """With the point as their origin."""
    for points in outline:
        yield from ((a - point, b - point) for a, b in pairwise(points + points[:closed]) if a != b)


def is_near(outline: Outline, point: complex, distance: float, closed: bool = False) -> bool:
    return any(
        abs(a + (b - a) * max(0, min(1, (a / (a - b)).real))) <= distance for a, b in _edges(outline, point, closed)
    )


def is_inside(outline: Outline, point: complex, rule: str) -> bool:
    if is_near(outline, point, 0, closed=True):
        return True
    turns = round(sum(cmath.phase(b / a) for a, b in _edges(outline, point, closed=True)) / math.tau)
    return bool(turns % 2 if rule == "evenodd" else turns)
