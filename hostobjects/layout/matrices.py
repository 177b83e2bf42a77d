"""Arithmetic on 4x4 matrices, in column-major order. https://drafts.csswg.org/css-transforms-2/"""

from __future__ import annotations

import math
from collections.abc import Callable

Matrix = list[float]

IDENTITY = (1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0)
CELL_NAMES = [f"m{column}{row}" for column in "1234" for row in "1234"]
FLAT_CELLS = (0, 1, 4, 5, 12, 13)
"""Where a, b, c, d, e and f are."""


def identity_with(cells: dict[int, float]) -> Matrix:
    return [cells.get(index, value) for index, value in enumerate(IDENTITY)]


def multiply(left: Matrix, right: Matrix) -> Matrix:
    return [sum(left[k * 4 + row] * right[column * 4 + k] for k in range(4)) for column in range(4) for row in range(4)]


def invert(matrix: Matrix) -> Matrix | None:
    rows = [[*matrix[i * 4 : i * 4 + 4], *IDENTITY[i * 4 : i * 4 + 4]] for i in range(4)]
    for i in range(4):
        pivot = max(range(i, 4), key=lambda row: abs(rows[row][i]))
        if not abs(rows[pivot][i]) > 0:
            return None
        rows[pivot], rows[i] = rows[i], [cell / rows[pivot][i] for cell in rows[pivot]]
        rows = [row if row is rows[i] else [a - row[i] * b for a, b in zip(row, rows[i], strict=True)] for row in rows]
    return [cell for row in rows for cell in row[4:]]


def flat(*values: float) -> Matrix:
    return identity_with(dict(zip(FLAT_CELLS, values, strict=True)))


def translation(x: float, y: float = 0, z: float = 0) -> Matrix:
    return identity_with({12: x, 13: y, 14: z})


def scaling(x: float, y: float | None = None, z: float = 1) -> Matrix:
    return identity_with({0: x, 5: x if y is None else y, 10: z})


def _radians(degrees: float) -> float:
    return math.radians(degrees) if math.isfinite(degrees) else math.nan


def skewing(x: float, y: float = 0) -> Matrix:
    return identity_with({4: math.tan(_radians(x)), 1: math.tan(_radians(y))})


def rotation(x: float, y: float, z: float, degrees: float) -> Matrix:
    if not (length := math.hypot(x, y, z)):
        return list(IDENTITY)
    x, y, z = x / length, y / length, z / length
    sin, cos = math.sin(_radians(degrees)), math.cos(_radians(degrees))
    if degrees % 90 == 0:
        sin, cos = round(sin), round(cos)
    rest = 1 - cos
    return [
        cos + x * x * rest, x * y * rest + z * sin, x * z * rest - y * sin, 0,
        x * y * rest - z * sin, cos + y * y * rest, y * z * rest + x * sin, 0,
        x * z * rest + y * sin, y * z * rest - x * sin, cos + z * z * rest, 0,
        0, 0, 0, 1,
    ]  # fmt: skip


def is_flat(matrix: Matrix) -> bool:
    return all(matrix[index] == IDENTITY[index] for index in range(16) if index not in FLAT_CELLS)


def matrix_text(matrix: Matrix, as_flat: bool, show: Callable[[float], str]) -> str:
    cells = [matrix[index] for index in FLAT_CELLS] if as_flat else matrix
    return f"matrix{'' if as_flat else '3d'}({', '.join(map(show, cells))})"
