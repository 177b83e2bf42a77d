"""The matrix that a `transform` value stands for. https://drafts.csswg.org/css-transforms-2/#transform-functions"""

from __future__ import annotations

from typing import Any

from hostobjects.css.calc import evaluate
from hostobjects.css.syntax import Invalid, Token, significant, split, tokenize
from hostobjects.layout.matrices import (
    IDENTITY,
    Matrix,
    flat,
    identity_with,
    multiply,
    rotation,
    scaling,
    skewing,
    translation,
)

_FUNCTIONS: dict[str, Any] = {
    "matrix": flat,
    "matrix3d": lambda *cells: identity_with(dict(zip(range(16), cells, strict=True))),
    "perspective": lambda distance: identity_with({11: -1 / max(distance, 1)}),
    "translate": translation,
    "translate3d": translation,
    "translatex": translation,
    "translatey": lambda y: translation(0, y),
    "translatez": lambda z: translation(0, 0, z),
    "scale": scaling,
    "scale3d": scaling,
    "scalex": lambda x: scaling(x, 1),
    "scaley": lambda y: scaling(1, y),
    "scalez": lambda z: scaling(1, 1, z),
    "skew": skewing,
    "skewx": skewing,
    "skewy": lambda y: skewing(0, y),
    "rotate3d": rotation,
    "rotate": lambda degrees: rotation(0, 0, 1, degrees),
    "rotatex": lambda degrees: rotation(1, 0, 0, degrees),
    "rotatey": lambda degrees: rotation(0, 1, 0, degrees),
    "rotatez": lambda degrees: rotation(0, 0, 1, degrees),
}


def _argument(token: Token, whole: float | None) -> float:
    total = evaluate(token, {} if whole is None else {"%": whole / 100})
    for unit in "", "px", "deg":
        if (amount := total.only(unit)) is not None:
            return amount
    raise Invalid


def parse_transform(text: str, size: tuple[float, float] | None = None) -> Matrix:
    """The product of a valid `transform` value. Raises Invalid for lengths that `size` does not make absolute."""
    matrix = list(IDENTITY)
    for function in significant(tokenize(text)) if text != "none" else ():
        name = getattr(function, "lower_name", "")
        if name not in _FUNCTIONS:
            raise Invalid
        arguments = []
        for index, part in enumerate(split(significant(function.arguments))):
            whole = 1 if name.startswith("scale") else size and size[index > 0 or name == "translatey"]
            arguments.append(_argument(part[0], whole))
        try:
            matrix = multiply(matrix, _FUNCTIONS[name](*arguments))
        except (TypeError, ValueError):
            raise Invalid from None
    return matrix
