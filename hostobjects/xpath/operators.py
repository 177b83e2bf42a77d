"""https://www.w3.org/TR/1999/REC-xpath-19991116/#section-Expressions"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from hostobjects.xpath.values import (
    Expression,
    Item,
    Value,
    in_document_order,
    string_value,
    to_boolean,
    to_number,
)

PRECEDENCE = (("or",), ("and",), ("=", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "div", "mod"))


def _divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else dividend * math.copysign(math.inf, divisor)


def _remainder(dividend: float, divisor: float) -> float:
    return math.fmod(dividend, divisor) if divisor and math.isfinite(dividend) else math.nan


def _comparands(value: Value) -> list[Any]:
    return [string_value(item) for item in value] if isinstance(value, list) else [value]


def _equality(wants_equal: bool, left: Value, right: Value) -> bool:
    if isinstance(left, bool) or isinstance(right, bool):
        return (to_boolean(left) == to_boolean(right)) == wants_equal
    lefts, rights = _comparands(left), _comparands(right)
    if isinstance(left, float) or isinstance(right, float):
        return any((to_number(one) == to_number(other)) == wants_equal for one in lefts for other in rights)
    return not set(lefts).isdisjoint(rights) if wants_equal else bool(lefts and rights and len({*lefts, *rights}) > 1)


def _numbers(value: Value, other: Value) -> list[float]:
    if isinstance(value, list) and isinstance(other, bool):
        value = bool(value)
    return [number for number in map(to_number, _comparands(value)) if not math.isnan(number)]


def _less(compare: Callable[[float, float], bool], left: Value, right: Value) -> bool:
    return compare(min(_numbers(left, right), default=math.nan), max(_numbers(right, left), default=math.nan))


_ARITHMETIC: dict[str, Callable[[Any, Any], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": _divide,
    "mod": _remainder,
}
_COMPARISONS: dict[str, Callable[[Any, Any], Value]] = {
    "=": partial(_equality, True),
    "!=": partial(_equality, False),
    "<": partial(_less, operator.lt),
    "<=": partial(_less, operator.le),
    ">": lambda left, right: _less(operator.lt, right, left),
    ">=": lambda left, right: _less(operator.le, right, left),
}


def combine(operands: list[Expression], symbols: list[str]) -> Expression:
    """A run of operators of one precedence. It is evaluated by a loop, so its length costs no stack."""
    uses_position = any(operand.uses_position for operand in operands)
    if symbols[0] == "|":
        sets = [operand.to(list) for operand in operands]
        return Expression(
            lambda *context: in_document_order([item for each in sets for item in each(*context)]), list, uses_position
        )
    if symbols[0] in ("or", "and"):
        decide, tests = any if symbols[0] == "or" else all, [operand.to(bool) for operand in operands]
        return Expression(lambda *context: decide(test(*context) for test in tests), bool, uses_position)

    is_arithmetic = symbols[0] in _ARITHMETIC
    first, *others = [operand.to(float) if is_arithmetic else operand.evaluate for operand in operands]
    table = _ARITHMETIC if is_arithmetic else _COMPARISONS
    rest = [(table[symbol], other) for symbol, other in zip(symbols, others, strict=True)]

    def evaluate(item: Item, position: int, size: int) -> Value:
        value: Value = first(item, position, size)
        for apply, other in rest:
            value = apply(value, other(item, position, size))
        return value

    return Expression(evaluate, float if is_arithmetic else bool, uses_position)


def signed(operand: Expression, sign: int) -> Expression:
    number = operand.to(float)
    return Expression(lambda *context: sign * number(*context), float, operand.uses_position)
