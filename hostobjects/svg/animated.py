"""The objects that mirror SVG attributes. Nothing is animated, so `animVal` is always `baseVal`.

https://svgwg.org/svg2-draft/types.html#ReflectingValuesInTheDOM
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from hostobjects.dom.element import Element
from hostobjects.html.numbers import FLOAT, format_number, parse_float
from hostobjects.idl import Double, PlatformObject, attribute, interface, same_object

# Single precision's largest value: sums and products of such numbers stay finite.
_LARGEST = 3.4e38


def bounded(number: float) -> float:
    return max(-_LARGEST, min(number, _LARGEST))


def numbers_in(text: str) -> list[float]:
    return [bounded(float(each)) for each in re.findall(f"[-+]?{FLOAT}", text)]


def format_numbers(*numbers: float) -> str:
    return " ".join(format_number(float(f"{bounded(each):.6g}")) for each in numbers)


def animated(key: str, make: Callable[..., PlatformObject], *arguments: object) -> Any:
    """An attribute whose value is the element's one `make(element, key, *arguments)`."""

    def read(self: Element) -> object:
        return make(self, key, *arguments)

    read.__name__ = f"animated_{key}"
    return attribute(same_object(read))


class Mirror(PlatformObject):
    def __init__(self, element: Element, key: str) -> None:
        self.element, self.key = element, key


class Animated(Mirror):
    base_val: Any

    @attribute
    def anim_val(self) -> object:
        return self.base_val


@interface()
class SVGAnimatedString(Animated):
    def _current_key(self) -> str:
        attrs = self.element.attrs
        return "xlink:href" if self.key == "href" and "href" not in attrs and "xlink:href" in attrs else self.key

    @attribute
    def base_val(self) -> str:
        return self.element.attrs.get(self._current_key(), "")

    @base_val.setter
    def base_val(self, value: str) -> None:
        self.element.set_attr(self._current_key(), value)


@interface()
class SVGAnimatedNumber(Animated):
    def __init__(self, element: Element, key: str, default: float = 0) -> None:
        super().__init__(element, key)
        self._default = default

    @attribute
    def base_val(self) -> float:
        text = self.element.attrs.get(self.key, "")
        number = parse_float(text)
        return self._default if number is None else number / (100 if text.endswith("%") else 1)

    @base_val.setter
    def base_val(self, value: Double) -> None:
        self.element.set_attr(self.key, format_numbers(value))


@interface()
class SVGAnimatedEnumeration(Animated):
    def __init__(self, element: Element, key: str, keywords: str, default: int = 1) -> None:
        super().__init__(element, key)
        self._keywords, self._default = keywords.split(), default

    @attribute
    def base_val(self) -> int:
        keyword = self.element.attrs.get(self.key, "")
        return self._keywords.index(keyword) + 1 if keyword in self._keywords else self._default

    @base_val.setter
    def base_val(self, value: int) -> None:
        if not 1 <= value <= len(self._keywords):
            raise TypeError(f"{value} is not a value of {self.key}")
        self.element.set_attr(self.key, self._keywords[value - 1])
