"""https://svgwg.org/svg2-draft/types.html#InterfaceSVGLength"""

from __future__ import annotations

import math
import re
from typing import Any

from hostobjects.dom.element import Element
from hostobjects.html.numbers import FLOAT
from hostobjects.idl import (
    DOMException,
    Double,
    PlatformObject,
    UnsignedShort,
    attribute,
    interface,
    method,
    same_object,
)
from hostobjects.svg.animated import Animated, animated, bounded, format_numbers, numbers_in
from hostobjects.svg.lists import AttributeList

# In the order of the SVG_LENGTHTYPE constants, each with its size in pixels.
_UNITS = {"": 1, "%": 0, "em": 16, "ex": 8, "px": 1, "cm": 96 / 2.54, "mm": 96 / 25.4, "in": 96, "pt": 4 / 3, "pc": 16}
_LENGTH = rf"\s*([-+]?{FLOAT})({'|'.join(_UNITS)})\s*"
_DEFAULT_SIZE = 300.0, 150.0


def _parse(text: str) -> tuple[float, str] | None:
    match = re.fullmatch(_LENGTH, text)
    return (bounded(float(match[1])), match[2]) if match else None


def view_box_of(element: Element) -> list[float] | None:
    box = numbers_in(element.attrs.get("viewBox", ""))
    return box if len(box) == 4 and box[2] > 0 and box[3] > 0 else None


def _viewport_extent(element: Any, axis: int) -> float:
    """What 100% means for the element, along x (0) or y (1)."""
    share = 1.0
    while (owner := element.owner_svg) is not None:
        if box := view_box_of(owner):
            return share * box[2 + axis]
        number, unit = _parse(owner.attrs.get(("width", "height")[axis], "")) or (100, "%")
        if unit != "%":
            return share * number * _UNITS[unit]
        share, element = bounded(share * number / 100), owner
    if not element.is_connected:
        return share * _DEFAULT_SIZE[axis]
    from hostobjects.layout.boxes import rect_of

    rect = rect_of(element)
    return share * (rect.width, rect.height)[axis]


def _unit_size(unit: str, element: Element | None, key: str) -> float:
    if unit != "%":
        return _UNITS[unit]
    if element is None:
        raise DOMException("a percentage needs an element to refer to", "NotSupportedError")
    if key in ("r", "fr"):
        return math.hypot(_viewport_extent(element, 0), _viewport_extent(element, 1)) / math.sqrt(2) / 100
    return _viewport_extent(element, int("y" in key.lower() or "height" in key.lower())) / 100


def length_of(element: Element, key: str, default: str = "0") -> float:
    """In user units. Of a list of lengths, the first."""
    first = re.split(r"[\s,]", element.attrs.get(key, default).strip(), maxsplit=1)[0]
    number, unit = _parse(first) or (0, "")
    return bounded(number * _unit_size(unit, element, key))


@interface()
class SVGLength(PlatformObject):
    SVG_LENGTHTYPE_UNKNOWN, SVG_LENGTHTYPE_NUMBER, SVG_LENGTHTYPE_PERCENTAGE, SVG_LENGTHTYPE_EMS = range(4)
    SVG_LENGTHTYPE_EXS, SVG_LENGTHTYPE_PX, SVG_LENGTHTYPE_CM, SVG_LENGTHTYPE_MM = range(4, 8)
    SVG_LENGTHTYPE_IN, SVG_LENGTHTYPE_PT, SVG_LENGTHTYPE_PC = range(8, 11)

    holder: SVGAnimatedLength | AttributeList | None = None

    def __init__(self, text: str = "0") -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text

    def _parts(self) -> tuple[float, str]:
        if isinstance(self.holder, SVGAnimatedLength):
            self.text = self.holder.element.attrs.get(self.holder.key, self.holder.default)
        return _parse(self.text) or (0, "")

    def _store(self, number: float, unit: str) -> None:
        self.text = format_numbers(number) + unit
        if isinstance(self.holder, SVGAnimatedLength):
            self.holder.element.set_attr(self.holder.key, self.text)
        elif self.holder is not None:
            self.holder.commit()

    def _size_of(self, unit: str) -> float:
        return _unit_size(unit, self.holder.element, self.holder.key) if self.holder else _unit_size(unit, None, "")

    def _unit_named(self, unit_type: int) -> str:
        if not 1 <= unit_type <= len(_UNITS):
            raise DOMException(f"{unit_type} is not a unit", "NotSupportedError")
        return list(_UNITS)[unit_type - 1]

    @attribute
    def unit_type(self) -> int:
        return list(_UNITS).index(self._parts()[1]) + 1

    @attribute
    def value(self) -> float:
        number, unit = self._parts()
        return number * self._size_of(unit)

    @value.setter
    def value(self, value: Double) -> None:
        self._store(value, "")

    @attribute
    def value_in_specified_units(self) -> float:
        return self._parts()[0]

    @value_in_specified_units.setter
    def value_in_specified_units(self, value: Double) -> None:
        self._store(value, self._parts()[1])

    @attribute
    def value_as_string(self) -> str:
        number, unit = self._parts()
        return format_numbers(number) + unit

    @value_as_string.setter
    def value_as_string(self, value: str) -> None:
        if (parts := _parse(value)) is None:
            raise DOMException(f"'{value}' is not a length", "SyntaxError")
        self._store(*parts)

    @method
    def new_value_specified_units(self, unit_type: UnsignedShort, value: Double) -> None:
        self._store(value, self._unit_named(unit_type))

    @method
    def convert_to_specified_units(self, unit_type: UnsignedShort) -> None:
        unit = self._unit_named(unit_type)
        self._store(self.value / (self._size_of(unit) or math.inf), unit)


@interface()
class SVGAnimatedLength(Animated):
    def __init__(self, element: Element, key: str, default: str) -> None:
        super().__init__(element, key)
        self.default = default

    @attribute
    @same_object
    def base_val(self) -> SVGLength:
        length = SVGLength()
        length.holder = self
        return length


@interface()
class SVGLengthList(AttributeList):
    item_class = SVGLength

    def parse(self, text: str) -> list[SVGLength]:
        return [SVGLength(each) for each in text.replace(",", " ").split()]


@interface()
class SVGAnimatedLengthList(Animated):
    @attribute
    @same_object
    def base_val(self) -> SVGLengthList:
        return SVGLengthList(self.element, self.key)


def lengths(keys: str, default: str = "0") -> list[Any]:
    """A length attribute for each of the keys, which lie between spaces."""
    return [animated(key, SVGAnimatedLength, default) for key in keys.split()]
