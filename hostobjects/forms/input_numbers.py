"""An input's value as a number or a date. https://html.spec.whatwg.org/multipage/input.html#common-input-element-apis"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.input_types import DATE_TYPES, NUMERIC_TYPES
from hostobjects.idl import Current, DOMException, Partial, ScriptObject

if TYPE_CHECKING:
    from hostobjects.forms.ranges import Scale
    from hostobjects.window.window import Window

_ZONED_TYPES = DATE_TYPES - {"datetime-local"}
_input = Partial("HTMLInputElement")


def _scale(input: HTMLInputElement, types: frozenset[str] = NUMERIC_TYPES, of_dates: bool = False) -> Scale:
    if input.type not in types:
        raise DOMException(f"an input of type {input.type} has no such value", "InvalidStateError")
    from hostobjects.forms.ranges import MONTH_AS_DATE, SCALES

    return MONTH_AS_DATE if of_dates and input.type == "month" else SCALES[input.type]


@_input.getter
def value_as_number(self: HTMLInputElement) -> float:
    number = _scale(self).parse(self.value) if self.type in NUMERIC_TYPES else None
    return math.nan if number is None else float(number)


@_input.setter
def set_value_as_number(self: HTMLInputElement, value: float) -> None:
    if math.isinf(value):
        raise TypeError("the value is infinite")
    scale = _scale(self)
    self.value = "" if math.isnan(value) else scale.format(value)


@_input.getter
def value_as_date(self: HTMLInputElement, scope: Current[Window]) -> object:
    moment = _scale(self, of_dates=True).parse(self.value) if self.type in _ZONED_TYPES else None
    return None if moment is None else scope.realm.intrinsic("Date").construct(float(moment))


@_input.setter
def set_value_as_date(self: HTMLInputElement, scope: Current[Window], value: ScriptObject | None) -> None:
    scale = _scale(self, _ZONED_TYPES, of_dates=True)
    prototype: Any = scope.realm.intrinsic("Date").get("prototype")
    moment = math.nan if value is None else prototype.get("getTime").call(this=value)
    self.value = scale.format(moment) if isinstance(moment, int | float) and math.isfinite(moment) else ""


def _step(input: HTMLInputElement, count: int, up: bool) -> None:
    from hostobjects.forms.ranges import ValueRange

    _scale(input)
    if (value := ValueRange(input.type, input.attrs).stepped(input.value, count, up)) is not None:
        input.value = value


@_input.method
def step_up(self: HTMLInputElement, count: int = 1) -> None:
    _step(self, count, up=True)


@_input.method
def step_down(self: HTMLInputElement, count: int = 1) -> None:
    _step(self, count, up=False)
