"""Numbers in attributes. https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#numbers"""

from __future__ import annotations

import math
import re

FLOAT = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# Twenty digits are out of every range, and int() refuses thousands.
_INTEGER = re.compile(r"[ \t\n\f\r]*([-+]?)0*([0-9]{1,20})")
_LEADING_FLOAT = re.compile(rf"[ \t\n\f\r]*([-+]?{FLOAT})")
_VALID_FLOAT = re.compile(f"(-?{FLOAT})\\Z")


def parse_integer(text: str | None) -> int | None:
    match = _INTEGER.match(text) if text else None
    return int(match[1] + match[2]) if match else None


def parse_float(text: str | None, strict: bool = False) -> float | None:
    """The number that `text` starts with or, if `strict`, consists of."""
    match = (_VALID_FLOAT if strict else _LEADING_FLOAT).match(text) if text else None
    return number + 0.0 if match and math.isfinite(number := float(match[1])) else None


def format_number(number: float) -> str:
    """A finite number as scripts print it. https://tc39.es/ecma262/#sec-numeric-types-number-tostring"""
    mantissa, _, exponent = repr(number + 0.0).partition("e")
    if not exponent:
        return mantissa.removesuffix(".0")
    power = int(exponent)
    if not -7 < power < 21:
        return f"{mantissa}e{power:+}"
    sign, digits = "-" * (number < 0), mantissa.lstrip("-").replace(".", "")
    return sign + (digits.ljust(power + 1, "0") if power > 0 else f"0.{'0' * (-power - 1)}{digits}")
