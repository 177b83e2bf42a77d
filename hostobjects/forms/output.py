"""Elements that show a result: output, progress and meter. https://html.spec.whatwg.org/multipage/form-elements.html"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from hostobjects.dom import mutation
from hostobjects.forms.control import ListedElement, labels_attribute
from hostobjects.html.element import HTMLElement
from hostobjects.html.numbers import parse_float
from hostobjects.html.reflection import reflect_double, reflect_tokens
from hostobjects.idl import Readonly, attribute, interface


@interface(tags="output")
class HTMLOutputElement(ListedElement):
    is_submittable = heeds_disabled = False
    is_labelable = True
    type: Readonly[str] = "output"
    _default_override: str | None = None

    html_for = reflect_tokens("for")
    labels = labels_attribute()

    @attribute
    def default_value(self) -> str:
        return self.descendant_text() if self._default_override is None else self._default_override

    @default_value.setter
    def default_value(self, value: str) -> None:
        if self._default_override is None:
            mutation.replace_with_text(self, value)
        else:
            self._default_override = value

    @attribute
    def value(self) -> str:
        return self.descendant_text()

    @value.setter
    def value(self, value: str) -> None:
        self._default_override = self.default_value
        mutation.replace_with_text(self, value)

    def reset_state(self) -> None:
        mutation.replace_with_text(self, self.default_value)
        self._default_override = None


def _number(
    element: HTMLElement, key: str, default: float, lowest: float = -math.inf, highest: float = math.inf
) -> float:
    number = parse_float(element.attrs.get(key))
    return max(lowest, min(default if number is None else number, highest))


def _gauge(key: str, compute: Callable[[Any], float]) -> Any:
    def read(self: HTMLElement) -> float:
        return compute(self)

    return attribute(read, reflect_double(key).fset)


@interface(tags="progress")
class HTMLProgressElement(HTMLElement):
    max = reflect_double("max", 1, positive=True)
    value = _gauge("value", lambda self: _number(self, "value", 0, 0, self.max))
    labels = labels_attribute()

    @property
    def is_indeterminate(self) -> bool:
        return "value" not in self.attrs

    @attribute
    def position(self) -> float:
        return -1 if self.is_indeterminate else float(self.value / self.max)


@interface(tags="meter")
class HTMLMeterElement(HTMLElement):
    min = _gauge("min", lambda self: _number(self, "min", 0))
    max = _gauge("max", lambda self: _number(self, "max", 1, self.min))
    value = _gauge("value", lambda self: _number(self, "value", 0, self.min, self.max))
    low = _gauge("low", lambda self: _number(self, "low", self.min, self.min, self.max))
    high = _gauge("high", lambda self: _number(self, "high", self.max, self.low, self.max))
    optimum = _gauge("optimum", lambda self: _number(self, "optimum", (self.min + self.max) / 2, self.min, self.max))
    labels = labels_attribute()
