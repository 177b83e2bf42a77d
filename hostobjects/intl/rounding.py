"""How many digits a number shows. https://tc39.es/ecma402/#sec-setnfdigitoptions"""

from __future__ import annotations

import decimal
from decimal import Decimal

from hostobjects.idl import RangeError
from hostobjects.intl.options import Options

DIGIT_OPTIONS = (
    "minimumIntegerDigits minimumFractionDigits maximumFractionDigits minimumSignificantDigits "
    "maximumSignificantDigits roundingIncrement roundingMode roundingPriority trailingZeroDisplay"
)
EXACT = decimal.Context(prec=decimal.MAX_PREC)
_MAX_LENGTH = 4000
_INCREMENTS = 1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000
# How each mode rounds the magnitude of a positive number, and of a negative one.
_MODES = {
    "ceil": (decimal.ROUND_UP, decimal.ROUND_DOWN),
    "floor": (decimal.ROUND_DOWN, decimal.ROUND_UP),
    "expand": (decimal.ROUND_UP, decimal.ROUND_UP),
    "trunc": (decimal.ROUND_DOWN, decimal.ROUND_DOWN),
    "halfCeil": (decimal.ROUND_HALF_UP, decimal.ROUND_HALF_DOWN),
    "halfFloor": (decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_UP),
    "halfExpand": (decimal.ROUND_HALF_UP, decimal.ROUND_HALF_UP),
    "halfTrunc": (decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_DOWN),
    "halfEven": (decimal.ROUND_HALF_EVEN, decimal.ROUND_HALF_EVEN),
}


def parse_number(text: str) -> Decimal:
    """Numbers arrive as decimal text, which keeps BigInts and numeric strings exact."""
    if len(text) > _MAX_LENGTH:
        raise RangeError(f"cannot format a number of more than {_MAX_LENGTH} digits")
    return Decimal(text)


def _fraction_digits(options: Options, default_least: int, default_most: int) -> tuple[int, int]:
    least = options.integer("minimumFractionDigits", 0, 100, None)
    most = options.integer("maximumFractionDigits", least or 0, 100, None)
    if least is None:
        least = default_least if most is None else min(default_least, most)
    return least, max(default_most, least) if most is None else most


class Rounding:
    def __init__(self, options: Options, least: int = 0, most: int = 3, compact: bool = False) -> None:
        """`least` and `most` are the default numbers of fraction digits."""
        self.integer_digits = options.integer("minimumIntegerDigits", 1, 21, 1)
        self.increment = options.integer("roundingIncrement", 1, 5000, 1)
        if self.increment not in _INCREMENTS:
            raise options.out_of_range("roundingIncrement")
        self.mode = options.choice("roundingMode", " ".join(_MODES), "halfExpand")
        self.priority = options.choice("roundingPriority", "auto morePrecision lessPrecision", "auto")
        self.trailing_zeros = options.choice("trailingZeroDisplay", "auto stripIfInteger", "auto")

        has_significant = "minimumSignificantDigits" in options or "maximumSignificantDigits" in options
        has_fraction = "minimumFractionDigits" in options or "maximumFractionDigits" in options
        self.significant: tuple[int, int] | None = None
        self.fraction: tuple[int, int] | None = None
        if has_significant or self.priority != "auto":
            fewest = options.integer("minimumSignificantDigits", 1, 21, 1)
            self.significant = fewest, options.integer("maximumSignificantDigits", fewest, 21, 21)
        if self.priority != "auto" or not (has_significant or (compact and not has_fraction)):
            self.fraction = _fraction_digits(options, least, most if self.increment == 1 else least)
        elif not has_significant:
            self.fraction, self.significant, self.priority = (0, 0), (1, 2), "morePrecision"

        if self.increment != 1:
            if self.significant or not self.fraction:
                raise TypeError("roundingIncrement needs fraction digits, not significant digits")
            if self.fraction[0] != self.fraction[1]:
                raise RangeError("maximumFractionDigits value is out of range.")

    def resolved_digits(self) -> dict[str, object]:
        resolved: dict[str, object] = {"minimumIntegerDigits": self.integer_digits}
        for name, limits in ("FractionDigits", self.fraction), ("SignificantDigits", self.significant):
            if limits:
                resolved[f"minimum{name}"], resolved[f"maximum{name}"] = limits
        return resolved

    def resolved_modes(self) -> dict[str, object]:
        return {
            "roundingIncrement": self.increment,
            "roundingMode": self.mode,
            "roundingPriority": self.priority,
            "trailingZeroDisplay": self.trailing_zeros,
        }

    def digits(self, number: Decimal) -> str:
        """The magnitude of a finite number, rounded, in ASCII. https://tc39.es/ecma402/#sec-formatnumberstring"""
        least, places = self.fraction or (0, 0)
        significant = self.significant
        if significant:
            significant_places = significant[1] - 1 - (number.adjusted() if number else 0)
            if not self.fraction or (significant_places >= places) == (self.priority == "morePrecision"):
                places = significant_places
            else:
                significant = None

        mode, step = _MODES[self.mode][number.is_signed()], Decimal((0, (1,), -places))
        if self.increment == 1:
            rounded = number.copy_abs().quantize(step, mode, EXACT)
        else:
            steps = EXACT.multiply(number.copy_abs(), Decimal(1) / self.increment).quantize(step, mode, EXACT)
            rounded = EXACT.multiply(steps, self.increment)

        if significant:
            least = significant[0] - 1 - (rounded.adjusted() if rounded else 0)
        whole, _, fraction = f"{rounded:f}".partition(".")
        fraction = fraction.rstrip("0")
        if fraction or self.trailing_zeros == "auto":
            fraction = fraction.ljust(least, "0")
        return f"{whole}.{fraction}" if fraction else whole
