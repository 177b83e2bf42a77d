"""Units and math functions. https://drafts.csswg.org/css-values-4/#math"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from hostobjects.css.syntax import Invalid, Token, Tokens, keyword, number, significant, split, stripped

ABSOLUTE_UNITS = {
    "px": ("px", 1.0), "in": ("px", 96.0), "cm": ("px", 96 / 2.54), "mm": ("px", 96 / 25.4), "q": ("px", 96 / 101.6),
    "pt": ("px", 4 / 3), "pc": ("px", 16.0), "s": ("s", 1.0), "ms": ("s", 0.001), "deg": ("deg", 1.0),
    "grad": ("deg", 0.9), "rad": ("deg", 180 / math.pi), "turn": ("deg", 360.0), "dppx": ("dppx", 1.0),
    "x": ("dppx", 1.0), "dpi": ("dppx", 1 / 96), "dpcm": ("dppx", 2.54 / 96),
}  # fmt: skip
FONT_UNITS = {"em": 1.0, "ex": 0.5, "ch": 0.5, "cap": 0.7, "ic": 1.0, "lh": 1.125}
"""In ems. Departure: there are no font metrics, so these are the spec's fallbacks and typical values."""
_VIEWPORT_PREFIXES = ("v", "sv", "lv", "dv", "cq")
_CANONICAL_TYPES = {"px": "<length>", "s": "<time>", "deg": "<angle>", "dppx": "<resolution>"}
_CONSTANTS = {"pi": math.pi, "e": math.e, "infinity": math.inf, "-infinity": -math.inf, "nan": math.nan}
_SAME_UNIT: dict[str, Callable[..., float]] = {
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "clamp": lambda low, value, high: max(low, min(value, high)),
    "abs": abs,
    "hypot": math.hypot,
    "mod": lambda a, b: a % b,
    "rem": math.fmod,
    "round": lambda value, step=1: math.floor(value / step + 0.5) * step,
}
_TO_NUMBER: dict[str, Callable[..., float]] = {
    "sin": math.sin, "cos": math.cos, "tan": math.tan, "sqrt": math.sqrt, "pow": math.pow, "exp": math.exp,
    "log": math.log, "sign": lambda value: (value > 0) - (value < 0),
}  # fmt: skip
MATH_FUNCTIONS = frozenset(["calc", "-webkit-calc", *_SAME_UNIT, *_TO_NUMBER])


def pixels_per_unit(font_size: float, root_font_size: float, width: float, height: float) -> dict[str, float]:
    sizes = {unit: ems * font_size for unit, ems in FONT_UNITS.items()}
    sizes |= {f"r{unit}": ems * root_font_size for unit, ems in FONT_UNITS.items()}
    axes = {"w": width, "i": width, "h": height, "b": height, "min": min(width, height), "max": max(width, height)}
    return sizes | {prefix + axis: size / 100 for prefix in _VIEWPORT_PREFIXES for axis, size in axes.items()}


UNIT_TYPES = {
    **{unit: _CANONICAL_TYPES[canonical] for unit, (canonical, _) in ABSOLUTE_UNITS.items()},
    **dict.fromkeys(pixels_per_unit(0, 0, 0, 0), "<length>"),
    "fr": "<flex>",
    "%": "<percentage>",
    "": "<number>",
}


class Sum(NamedTuple):
    type: str
    terms: dict[str, float]
    """Coefficients by unit, or by the text of a function that cannot be simplified."""

    def scaled(self, factor: float) -> Sum:
        return Sum(self.type, {unit: value * factor for unit, value in self.terms.items()})

    def only(self, unit: str) -> float | None:
        return self.terms.get(unit) if len(self.terms) == 1 else None

    def text(self) -> str:
        pieces: list[str] = []
        for unit in sorted(self.terms, key=lambda unit: ("(" in unit, unit)):
            value = self.terms[unit]
            if pieces:
                pieces.append("-" if value < 0 else "+")
                value = abs(value)
            if "(" in unit:
                pieces.append(unit if value == 1 else f"{number(value)} * {unit}")
            else:
                pieces.append(number(value) + unit)
        return " ".join(pieces)

    def as_function(self) -> str:
        text = self.text()
        return text if text in self.terms else f"calc({text})"


def evaluate(token: Token, pixels: Mapping[str, float]) -> Sum:
    """Simplify a number, dimension or math function. `pixels` resolves relative units and "%". Raises Invalid."""
    kind = token.type
    if kind in ("number", "percentage", "dimension"):
        unit = token.lower_unit if kind == "dimension" else "%" if kind == "percentage" else ""
        if unit not in UNIT_TYPES:
            raise Invalid
        unit, factor = ("px", pixels[unit]) if unit in pixels else ABSOLUTE_UNITS.get(unit, (unit, 1.0))
        return Sum(UNIT_TYPES[unit], {unit: token.value * factor})
    if keyword(token) in _CONSTANTS:
        return Sum("<number>", {"": _CONSTANTS[token.lower_value]})
    if kind == "() block":
        return _sum(token.content, pixels)
    if kind != "function" or token.lower_name not in MATH_FUNCTIONS:
        raise Invalid
    if token.lower_name.endswith("calc"):
        return _sum(token.arguments, pixels)
    return _call(token.lower_name, [_sum(part, pixels) for part in split(token.arguments)])


def _common_type(operands: list[Sum]) -> str:
    types = {operand.type for operand in operands}
    if types == {"<length>", "<percentage>"}:
        return "<length>"
    if len(types) != 1:
        raise Invalid
    return types.pop()


def _call(name: str, operands: list[Sum]) -> Sum:
    kind = _common_type(operands)
    units = {unit for operand in operands for unit in operand.terms}
    if len(units) > 1 or "(" in (unit := units.pop()) or unit == "%":
        return Sum(kind, {f"{name}({', '.join(operand.text() for operand in operands)})": 1})
    values = [operand.terms[unit] for operand in operands]
    try:
        if name in _SAME_UNIT:
            return Sum(kind, {unit: _SAME_UNIT[name](*values)})
        return Sum("<number>", {"": _TO_NUMBER[name](*(map(math.radians, values) if unit == "deg" else values))})
    except (TypeError, ValueError, ArithmeticError):
        raise Invalid from None


def _sum(tokens: Tokens, pixels: Mapping[str, float]) -> Sum:
    tokens = stripped(tokens)
    operands, start, sign = [], 0, 1
    for index, token in enumerate(tokens):
        if token.type == "literal" and token.value in ("+", "-"):
            if not 0 < index < len(tokens) - 1 or {tokens[index - 1].type, tokens[index + 1].type} != {"whitespace"}:
                raise Invalid
            operands.append(_product(tokens[start:index], pixels).scaled(sign))
            start, sign = index + 1, 1 if token.value == "+" else -1
    operands.append(_product(tokens[start:], pixels).scaled(sign))
    terms: dict[str, float] = {}
    for operand in operands:
        for unit, value in operand.terms.items():
            terms[unit] = terms.get(unit, 0) + value
    return Sum(_common_type(operands), terms)


def _product(tokens: Tokens, pixels: Mapping[str, float]) -> Sum:
    tokens = significant(tokens)
    if len(tokens) % 2 == 0:
        raise Invalid
    result = evaluate(tokens[0], pixels)
    for operator, token in zip(tokens[1::2], tokens[2::2], strict=True):
        operand = evaluate(token, pixels)
        left, right = result.only(""), operand.only("")
        if operator == "*" and right is not None:
            result = result.scaled(right)
        elif operator == "*" and left is not None:
            result = operand.scaled(left)
        elif operator == "/" and right is not None:
            result = result.scaled(1 / right if right else math.inf)
        elif operator == "/" and operand.type == result.type:
            result = _ratio(result, operand)
        else:
            raise Invalid
    return result


def _ratio(dividend: Sum, divisor: Sum) -> Sum:
    unit = next(iter(divisor.terms))
    above, below = dividend.only(unit), divisor.only(unit)
    if above is None or not below:
        return Sum("<number>", {f"(({dividend.text()}) / ({divisor.text()}))": 1})
    return Sum("<number>", {"": above / below})
