"""https://drafts.fxtf.org/geometry/#DOMMatrix"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self

from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    PlatformObject,
    Undefined,
    attribute,
    constructor,
    interface,
    method,
    named,
)
from hostobjects.layout import matrices
from hostobjects.layout.geometry import DOMPoint, MatrixInit, PointInit, cells_of, transformed
from hostobjects.layout.matrices import CELL_NAMES, FLAT_CELLS, IDENTITY, Matrix

if TYPE_CHECKING:
    from hostobjects.window.scope import GlobalScope


def _cell(index: int, is_writable: bool) -> Any:
    def read(self: DOMMatrixReadOnly) -> float:
        return self.cells[index]

    def write(self: DOMMatrixReadOnly, value: float) -> None:
        self.cells[index] = value
        self.is_flat = self.is_flat and matrices.is_flat(self.cells)

    return attribute(read, write if is_writable else None)


def _parse(text: str) -> tuple[Matrix, bool]:
    from hostobjects.css.syntax import Invalid
    from hostobjects.css.transforms import parse_transform
    from hostobjects.css.values import parse_value

    try:
        value = dict(parse_value("transform", text or "none")).get("transform", "invalid")
        return parse_transform(value), not any(mark in value for mark in ("3d", "Z(", "rotateX", "rotateY", "persp"))
    except Invalid:
        raise DOMException(f"'{text[:200]}' is not a list of absolute transforms", "SyntaxError") from None


@interface(exposed="all")
class DOMMatrixReadOnly(PlatformObject):
    a, b, c, d, e, f = (_cell(index, False) for index in FLAT_CELLS)
    m11, m12, m13, m14, m21, m22, m23, m24 = (_cell(index, False) for index in range(8))
    m31, m32, m33, m34, m41, m42, m43, m44 = (_cell(index, False) for index in range(8, 16))

    @constructor
    def __init__(self, init: list[float] | str = "") -> None:
        if not init and isinstance(init, str):
            self.cells, self.is_flat = list(IDENTITY), True
        elif isinstance(init, str):
            self.cells, self.is_flat = _parse(init)
        elif len(init) in (6, 16):
            self.cells, self.is_flat = matrices.flat(*init) if len(init) == 6 else list(init), len(init) == 6
        else:
            raise TypeError("A matrix needs 6 or 16 numbers.")

    @classmethod
    def of(cls, cells: Matrix, is_flat: bool) -> Self:
        matrix = cls(cells)
        matrix.is_flat = is_flat
        return matrix

    def cloned(self, scope: object) -> Self:
        return self.of(self.cells, self.is_flat)

    def _copy(self) -> DOMMatrix:
        return DOMMatrix.of(self.cells, self.is_flat)

    @classmethod
    @method
    def from_matrix(cls, other: MatrixInit | None = None) -> DOMMatrixReadOnly:
        return cls.of(*cells_of(other or {}))

    @classmethod
    @method
    def from_float32_array(cls, array: list[float]) -> DOMMatrixReadOnly:
        return cls(array)

    @classmethod
    @method
    def from_float64_array(cls, array: list[float]) -> DOMMatrixReadOnly:
        return cls(array)

    @attribute
    @named("is2D")
    def is_2d(self) -> bool:
        return self.is_flat

    @attribute
    def is_identity(self) -> bool:
        return tuple(self.cells) == IDENTITY

    @method
    def translate(self, x: float = 0, y: float = 0, z: float = 0) -> DOMMatrix:
        return self._copy().translate_self(x, y, z)

    @method
    def scale(
        self, x: float = 1, y: float | Undefined = UNDEFINED, z: float = 1, ox: float = 0, oy: float = 0, oz: float = 0
    ) -> DOMMatrix:
        return self._copy().scale_self(x, y, z, ox, oy, oz)

    @method
    def scale_non_uniform(self, x: float = 1, y: float = 1) -> DOMMatrix:
        return self.scale(x, y)

    @method
    def scale3d(self, scale: float = 1, ox: float = 0, oy: float = 0, oz: float = 0) -> DOMMatrix:
        return self.scale(scale, scale, scale, ox, oy, oz)

    @method
    def rotate(self, x: float = 0, y: float | Undefined = UNDEFINED, z: float | Undefined = UNDEFINED) -> DOMMatrix:
        return self._copy().rotate_self(x, y, z)

    @method
    def rotate_from_vector(self, x: float = 0, y: float = 0) -> DOMMatrix:
        return self._copy().rotate_from_vector_self(x, y)

    @method
    def rotate_axis_angle(self, x: float = 0, y: float = 0, z: float = 0, angle: float = 0) -> DOMMatrix:
        return self._copy().rotate_axis_angle_self(x, y, z, angle)

    @method
    def skew_x(self, angle: float = 0) -> DOMMatrix:
        return self._copy().skew_x_self(angle)

    @method
    def skew_y(self, angle: float = 0) -> DOMMatrix:
        return self._copy().skew_y_self(angle)

    @method
    def multiply(self, other: MatrixInit | None = None) -> DOMMatrix:
        return self._copy().multiply_self(other)

    @method
    def flip_x(self) -> DOMMatrix:
        return self.scale(-1, 1)

    @method
    def flip_y(self) -> DOMMatrix:
        return self.scale(1, -1)

    @method
    def inverse(self) -> DOMMatrix:
        return self._copy().invert_self()

    @method
    def transform_point(self, point: PointInit | None = None) -> DOMPoint:
        return transformed(self.cells, DOMPoint.from_point(point))

    @method
    def to_float32_array(self, scope: Current[GlobalScope]) -> object:
        return scope.realm.intrinsic("Float32Array").construct(self.cells)

    @method
    def to_float64_array(self, scope: Current[GlobalScope]) -> object:
        return scope.realm.intrinsic("Float64Array").construct(self.cells)

    @method
    def to_string(self) -> str:
        if not all(map(math.isfinite, self.cells)):
            raise DOMException("the matrix has a cell that is not finite", "InvalidStateError")
        return matrices.matrix_text(self.cells, self.is_flat, lambda cell: repr(cell + 0.0).removesuffix(".0"))

    @method
    def to_json(self) -> dict[str, object]:
        cells = {name: getattr(self, name) for name in (*"abcdef", *CELL_NAMES)}
        return cells | {"is2D": self.is_flat, "isIdentity": self.is_identity}


@interface(exposed="all", aliases="SVGMatrix WebKitCSSMatrix")
class DOMMatrix(DOMMatrixReadOnly):
    a, b, c, d, e, f = (_cell(index, True) for index in FLAT_CELLS)
    m11, m12, m13, m14, m21, m22, m23, m24 = (_cell(index, True) for index in range(8))
    m31, m32, m33, m34, m41, m42, m43, m44 = (_cell(index, True) for index in range(8, 16))

    @constructor
    def __init__(self, init: list[float] | str = "") -> None:
        super().__init__(init)

    from_matrix = vars(DOMMatrixReadOnly)["from_matrix"]
    from_float32_array = vars(DOMMatrixReadOnly)["from_float32_array"]
    from_float64_array = vars(DOMMatrixReadOnly)["from_float64_array"]

    def _times(self, cells: Matrix, is_flat: bool = True) -> DOMMatrix:
        self.cells = matrices.multiply(self.cells, cells)
        self.is_flat = self.is_flat and is_flat and matrices.is_flat(cells)
        return self

    @method
    def multiply_self(self, other: MatrixInit | None = None) -> DOMMatrix:
        return self._times(*cells_of(other or {}))

    @method
    def pre_multiply_self(self, other: MatrixInit | None = None) -> DOMMatrix:
        right, (self.cells, is_flat) = self.cells, cells_of(other or {})
        return self._times(right, is_flat)

    @method
    def translate_self(self, x: float = 0, y: float = 0, z: float = 0) -> DOMMatrix:
        return self._times(matrices.translation(x, y, z))

    @method
    def scale_self(
        self, x: float = 1, y: float | Undefined = UNDEFINED, z: float = 1, ox: float = 0, oy: float = 0, oz: float = 0
    ) -> DOMMatrix:
        scaling = matrices.scaling(x, x if y is UNDEFINED else y, z)
        return self.translate_self(ox, oy, oz)._times(scaling).translate_self(-ox, -oy, -oz)

    @method
    def scale3d_self(self, scale: float = 1, ox: float = 0, oy: float = 0, oz: float = 0) -> DOMMatrix:
        return self.scale_self(scale, scale, scale, ox, oy, oz)

    @method
    def rotate_self(
        self, x: float = 0, y: float | Undefined = UNDEFINED, z: float | Undefined = UNDEFINED
    ) -> DOMMatrix:
        if y is UNDEFINED and z is UNDEFINED:
            return self.rotate_axis_angle_self(0, 0, 1, x)
        self.rotate_axis_angle_self(0, 0, 1, 0 if z is UNDEFINED else z).rotate_axis_angle_self(
            0, 1, 0, 0 if y is UNDEFINED else y
        )
        return self.rotate_axis_angle_self(1, 0, 0, x)

    @method
    def rotate_from_vector_self(self, x: float = 0, y: float = 0) -> DOMMatrix:
        return self.rotate_self(math.degrees(math.atan2(y, x)) if x or y else 0)

    @method
    def rotate_axis_angle_self(self, x: float = 0, y: float = 0, z: float = 0, angle: float = 0) -> DOMMatrix:
        return self._times(matrices.rotation(x, y, z, angle))

    @method
    def skew_x_self(self, angle: float = 0) -> DOMMatrix:
        return self._times(matrices.skewing(angle))

    @method
    def skew_y_self(self, angle: float = 0) -> DOMMatrix:
        return self._times(matrices.skewing(0, angle))

    @method
    def invert_self(self) -> DOMMatrix:
        inverse = matrices.invert(self.cells)
        self.cells, self.is_flat = inverse or [math.nan] * 16, self.is_flat and inverse is not None
        return self

    @method
    def set_matrix_value(self, transforms: str) -> DOMMatrix:
        self.cells, self.is_flat = _parse(transforms)
        return self
