"""Shapes as runs of straight segments, which is enough to measure them. https://svgwg.org/svg2-draft/paths.html"""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterator
from itertools import pairwise

from hostobjects.dom.element import Element
from hostobjects.html.numbers import FLOAT
from hostobjects.svg.animated import bounded, numbers_in
from hostobjects.svg.lengths import length_of

Outline = list[list[complex]]
"""Each subpath's points, as x + yj."""

_CURVE_STEPS = 16
_STEPS_PER_TURN = 128
_COMMAND = re.compile(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.IGNORECASE)
_NUMBER, _FLAG = rf"[\s,]*+((?>[-+]?{FLOAT}))", r"[\s,]*+([01])"
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2}
_ARGUMENTS = {name: _NUMBER * count for name, count in _COUNTS.items()} | {"A": _NUMBER * 3 + _FLAG * 2 + _NUMBER * 2}


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    for command, text in _COMMAND.findall(data):
        if command in "Zz":
            yield command, []
            continue
        pattern, position = re.compile(_ARGUMENTS[command.upper()]), 0
        while match := pattern.match(text, position):
            yield command, [bounded(float(each)) for each in match.groups()]
            command, position = {"M": "L", "m": "l"}.get(command, command), match.end()


def bezier_points(points: list[complex]) -> Iterator[complex]:
    for step in range(1, _CURVE_STEPS + 1):
        level = points
        while len(level) > 1:
            level = [a + (b - a) * step / _CURVE_STEPS for a, b in pairwise(level)]
        yield level[0]


def ellipse_points(rx: float, ry: float, start: float = 0, sweep: float = math.tau) -> list[complex]:
    steps = max(1, round(abs(sweep) / math.tau * _STEPS_PER_TURN))
    angles = (start + sweep * step / steps for step in range(steps + 1))
    return [complex(rx * math.cos(angle), ry * math.sin(angle)) for angle in angles]


def _arc(start: complex, end: complex, rx: float, ry: float, tilt: float, large: float, sweeps: float) -> list[complex]:
    """Solved where the ellipse is a unit circle. https://svgwg.org/svg2-draft/implnote.html#ArcImplementationNotes"""
    rx, ry, turn = abs(rx), abs(ry), cmath.rect(1, math.radians(tilt))
    half = (start - end) / 2 / turn
    if min(rx, ry, abs(half)) < 1e-12:
        return [end]
    half = complex(half.real / rx, half.imag / ry)
    if (growth := abs(half)) > 1:
        rx, ry, half = rx * growth, ry * growth, half / growth
    centre = half * (1j if large == sweeps else -1j) * math.sqrt(max(0, 1 / abs(half) ** 2 - 1))
    sweep = cmath.phase((-half - centre) / (half - centre)) % math.tau - (0 if sweeps else math.tau)
    offset = complex(centre.real * rx, centre.imag * ry)
    inner = ellipse_points(rx, ry, cmath.phase(half - centre), sweep)[1:-1]
    return [*((start + end) / 2 + (offset + point) * turn for point in inner), end]


def path_outline(data: str) -> Outline:
    outline: Outline = []
    here, control, previous = 0j, 0j, ""
    for command, values in _commands(data):
        name, origin = command.upper(), here if command.islower() else 0j
        points = _pairs(values[-2:] if name == "A" else values, origin)
        if name == "M":
            outline.append(points)
        elif not outline:
            break
        elif name in "CSQT":
            if name in "ST":
                points.insert(
                    0, 2 * here - control if previous in (("C", "S") if name == "S" else ("Q", "T")) else here
                )
            control = points[-2]
            outline[-1] += bezier_points([here, *points])
        elif name == "A":
            outline[-1] += _arc(here, points[0], *values[:5])
        elif name == "H":
            outline[-1].append(complex(origin.real + values[0], here.imag))
        elif name == "V":
            outline[-1].append(complex(here.real, origin.imag + values[0]))
        else:
            outline[-1].append(outline[-1][0] if name == "Z" else points[0])
        here, previous = outline[-1][-1], name
    return outline


def _pairs(values: list[float], origin: complex = 0j) -> list[complex]:
    return [origin + complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]


def corners(x: float, y: float, width: float, height: float) -> list[complex]:
    return _pairs([x, y, x + width, y, x + width, y + height, x, y + height, x, y])


def outline_of(shape: Element) -> Outline:
    """Anything but a basic shape or a path counts as a rectangle."""

    def measure(keys: str) -> list[float]:
        return [length_of(shape, key) for key in keys.split()]

    name = shape.local_name
    if name == "path":
        return path_outline(shape.attrs.get("d", ""))
    if name in ("polyline", "polygon"):
        points = _pairs(numbers_in(shape.attrs.get("points", "")))
        return [points + points[: name == "polygon"]]
    if name == "line":
        return [_pairs(measure("x1 y1 x2 y2"))]
    if name in ("circle", "ellipse"):
        x, y, rx, ry = measure("cx cy r r" if name == "circle" else "cx cy rx ry")
        return [[complex(x, y) + point for point in ellipse_points(rx, ry)]]
    return [corners(*measure("x y width height"))]


def total_length(outline: Outline) -> float:
    return sum(abs(b - a) for points in outline for a, b in pairwise(points))


def point_at(outline: Outline, distance: float) -> complex:
    last = next((points[0] for points in outline if points), 0j)
    for points in outline:
        for start, last in pairwise(points):
            if distance < (length := abs(last - start)):
                return start + (last - start) * max(distance, 0) / length if length else start
            distance -= length
    return last
