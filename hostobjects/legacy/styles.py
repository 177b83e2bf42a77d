"""What Internet Explorer adds to every style object."""

from __future__ import annotations

import re
from typing import Any

from hostobjects.css.declaration import CSSStyleDeclaration
from hostobjects.css.properties import script_names
from hostobjects.idl import NullToEmpty, Partial, attribute

styles = Partial("CSSStyleDeclaration", profile="ie7")

_LENGTH = re.compile(r"(-?\d{1,15}(?:\.\d+)?)([a-z%]*)")


def _property_name(name: str) -> str:
    return "float" if name == "styleFloat" else script_names().get(name, name)


@styles.method
def get_attribute(self: CSSStyleDeclaration, name: str) -> str:
    return self.css_text if name == "cssText" else self.get_property_value(_property_name(name))


@styles.method
def set_attribute(self: CSSStyleDeclaration, name: str, value: NullToEmpty) -> None:
    if name == "cssText":
        self.css_text = value
    else:
        self.set_property(_property_name(name), value)


@styles.method
def remove_attribute(self: CSSStyleDeclaration, name: str) -> bool:
    return bool(self.remove_property(_property_name(name)))


@styles.getter
def style_float(self: CSSStyleDeclaration) -> str:
    return self.get_property_value("float")


@styles.setter
def set_style_float(self: CSSStyleDeclaration, value: NullToEmpty) -> None:
    self.set_property("float", value)


def _as_number(name: str, in_pixels: bool) -> Any:
    """`posLeft` is the number in whatever unit `left` has. Departure: `pixelLeft` is 0 for units other than pixels."""

    def length(style: CSSStyleDeclaration) -> tuple[float, str]:
        match = _LENGTH.fullmatch(style.get_property_value(name))
        return (float(match[1]), match[2]) if match and (match[2] == "px" or not in_pixels) else (0, "px")

    def read(self: CSSStyleDeclaration) -> float:
        return length(self)[0] // 1 if in_pixels else length(self)[0]

    def write(self: CSSStyleDeclaration, value: float) -> None:
        self.set_property(name, f"{value:f}{length(self)[1]}")

    return attribute(read, write)


for _name in "left", "top", "right", "bottom", "width", "height":
    styles.attributes(**{f"pixel_{_name}": _as_number(_name, True), f"pos_{_name}": _as_number(_name, False)})
