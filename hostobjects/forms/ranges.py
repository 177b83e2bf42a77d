"""The inputs whose values are numbers: their limits and steps.

https://html.spec.whatwg.org/multipage/input.html#the-min-and-max-attributes
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from hostobjects.forms import dates
from hostobjects.forms.control import Problems
from hostobjects.html.numbers import format_number, parse_float
from hostobjects.idl import DOMException
from hostobjects.infra import ascii_lower


class Scale(NamedTuple):
    parse: Callable[[str], float | None]
    format: Callable[[float], str]
    default_step: int = 1
    step_unit: int = 1
    default_base: int = 0


_NUMBER = Scale(partial(parse_float, strict=True), format_number)
SCALES = {
    "number": _NUMBER,
    "range": _NUMBER,
    "date": Scale(dates.parse_date, dates.format_date, 1, dates.DAY),
    "month": Scale(dates.parse_month, dates.format_month),
    "week": Scale(dates.parse_week, dates.format_week, 1, 7 * dates.DAY, -3 * dates.DAY),
    "time": Scale(dates.parse_time, dates.format_time, 60, 1000),
    "datetime-local": Scale(dates.parse_local, dates.format_local, 60, 1000),
}
MONTH_AS_DATE = Scale(lambda text: dates.parse_date(f"{text}-01"), lambda moment: dates.format_date(moment)[:-3])
_HALF = Fraction(1, 2)
_LARGEST = Fraction("1.7976931348623157e308")
_TOLERANCE = Fraction(1, 2**24)


class ValueRange:
    """Numbers are exact decimals here, so that 0.3 is a multiple of 0.1."""

    def __init__(self, type: str, attrs: dict[str, str]) -> None:
        self._type, self._scale = type, SCALES[type]
        self.lowest, self.highest = self._parse(attrs.get("min", "")), self._parse(attrs.get("max", ""))
        bases = self.lowest, self._parse(attrs.get("value", "")), Fraction(self._scale.default_base)
        self._base = next(each for each in bases if each is not None)
        self._step = self._allowed_step(attrs.get("step", ""))
        if type == "range":
            self.lowest = self.lowest or Fraction(0)
            self.highest = max(self.lowest, Fraction(100) if self.highest is None else self.highest)

    def _parse(self, text: str) -> Fraction | None:
        number = self._scale.parse(text)
        return None if number is None else Fraction(repr(number))

    def _format(self, number: Fraction) -> str:
        return self._scale.format(float(max(-_LARGEST, min(number, _LARGEST))))

    def _allowed_step(self, text: str) -> Fraction | None:
        if ascii_lower(text) == "any":
            return None
        given = parse_float(text, strict=True) or 0
        step = Fraction(repr(given)) if given > 0 else Fraction(self._scale.default_step)
        if self._type in ("date", "month", "week"):
            step = Fraction(max(1, math.floor(step + _HALF)))
        return step * self._scale.step_unit

    def _snap(self, number: Fraction, rounding: Callable[[Fraction], int]) -> Fraction:
        return number if self._step is None else self._base + rounding((number - self._base) / self._step) * self._step

    def _is_off_step(self, number: Fraction) -> bool:
        if self._step is None or abs(number - self._base) > self._step * 2**53:
            return False
        # A number that a script computed carries the error of binary arithmetic.
        return abs(number - self._snap(number, round)) > (self._step * _TOLERANCE if self._scale is _NUMBER else 0)

    def _within_limits(self, number: Fraction) -> Fraction:
        if self.lowest is not None and number < self.lowest:
            number = self._snap(self.lowest, math.ceil)
        if self.highest is not None and number > self.highest:
            number = self._snap(self.highest, math.floor)
        return number

    def slider_value(self, text: str) -> str:
        """https://html.spec.whatwg.org/multipage/input.html#range-state-(type=range)"""
        assert self.lowest is not None and self.highest is not None
        number = self._parse(text)
        number = (self.lowest + self.highest) / 2 if number is None else max(self.lowest, min(number, self.highest))
        snapped = self._within_limits(self._snap(number, lambda steps: math.floor(steps + _HALF)))
        return self._format(snapped if snapped >= self.lowest else number)

    def problems(self, text: str) -> Problems:
        found: Problems = {}
        if (number := self._parse(text)) is None:
            return found
        if self.lowest is not None and number < self.lowest:
            found["range_underflow"] = f"Value must be greater than or equal to {self._format(self.lowest)}."
        if self.highest is not None and number > self.highest:
            found["range_overflow"] = f"Value must be less than or equal to {self._format(self.highest)}."
        spans_midnight = self._type == "time" and self._is_reversed
        if spans_midnight and len(found) == 1:
            found.clear()
        if self._is_off_step(number):
            found["step_mismatch"] = "Please enter a valid value."
        return found

    @property
    def _is_reversed(self) -> bool:
        return self.lowest is not None and self.highest is not None and self.lowest > self.highest

    def stepped(self, text: str, count: int, up: bool) -> str | None:
        """The new value, if there is one. https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup"""
        if self._step is None:
            raise DOMException("the input's step is 'any'", "InvalidStateError")
        given = self._parse(text)
        before = given or Fraction(0)
        if self._is_off_step(before):
            # Departure: as in browsers, reaching the nearest step counts as only the first of the steps.
            rising = up == (count >= 0)
            after = self._snap(before, math.floor if rising else math.ceil) if count else before
        else:
            after = self._snap(before, round)
        after = self._within_limits(after + self._step * (count if up else -count))
        if self._is_reversed or (self.lowest is not None and after < self.lowest):
            return None
        if self._type == "time" and not 0 <= after < dates.DAY:
            return None
        went_backwards = count != 0 and (after < before if up == (count > 0) else after > before)
        return None if given is not None and went_backwards else self._format(after)
