"""Computed values, worked out for one property at a time. https://drafts.csswg.org/css-cascade-5/#computed"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from hostobjects import urls
from hostobjects.css.calc import MATH_FUNCTIONS, UNIT_TYPES, evaluate, pixels_per_unit
from hostobjects.css.properties import NAMED_COLORS, PHYSICAL, SIDES, is_custom, longhand
from hostobjects.css.shorthands import items_of
from hostobjects.css.syntax import Invalid, Tokens, contents, finite, keyword, number, source_of, tokenize
from hostobjects.css.values import PENDING, parse_value, pending_parts
from hostobjects.css.variables import REFERENCE, substitute

if TYPE_CHECKING:
    from hostobjects.css.cascade import Cascade
    from hostobjects.dom.element import Element

MAX_VARIABLE_CHAIN = 48

_LARGEST_LENGTH = float(1 << 25)
_FONT_SIZES = {
    "xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32,
    "xxx-large": 48, "-webkit-xxx-large": 48,
}  # fmt: skip
_LINE_WIDTHS = {"thin": "1px", "medium": "3px", "thick": "5px"}
POSITIONS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_AS_BLOCK = {
    "inline-flex": "flex", "inline-grid": "grid", "inline-table": "table", "-webkit-inline-box": "-webkit-box",
    **{same: same for same in ("none", "contents", "flex", "grid", "table", "list-item", "flow-root", "-webkit-box")},
}  # fmt: skip
_CONVERTED_TYPES = (
    "<length>", "<color>", "<time>", "<angle>", "<integer>", "<transform>", "<filter>", "<image>",
)  # fmt: skip
_URL = re.compile(r'url\("([^"#][^"]*)"\)')
_ALREADY_ABSOLUTE = re.compile(r"[-\d.]+(px|%|s)?|rgba?\([^()]*\)|none|auto|normal")


class Style:
    """The style of an element or pseudo-element. It is good until the tree or a sheet changes."""

    __slots__ = ("_resolving", "_values", "cascade", "declared", "element", "parent", "pseudo", "root")

    def __init__(
        self, cascade: Cascade, element: Element, parent: Style | None, declared: dict[str, str], pseudo: str = ""
    ) -> None:
        self.cascade, self.element, self.parent, self.declared, self.pseudo = cascade, element, parent, declared, pseudo
        self.root: Style = self if parent is None else parent.root
        self._values: dict[str, str | None] = {}
        self._resolving: list[tuple[Style, str]] = [] if parent is None else parent._resolving

    def value(self, name: str) -> str:
        """A longhand's computed value, in which `currentcolor` and percentages of boxes remain."""
        return self._values.get(name) or self._compute_downwards(name, longhand(name).is_inherited) or ""

    def variable(self, name: str) -> str | None:
        if name in self._values:
            return self._values[name]
        if (self, name) in self._resolving or len(self._resolving) > MAX_VARIABLE_CHAIN:
            start = self._resolving.index((self, name)) if (self, name) in self._resolving else 0
            for style, each in self._resolving[start:]:
                style._values[each] = None
            return None
        registered = self.cascade.registered(name)
        return self._compute_downwards(name, registered is None or registered.inherits)

    def variable_names(self) -> list[str]:
        names: set[str] = set()
        style: Style | None = self
        while style is not None:
            names.update(filter(is_custom, style.declared))
            style = style.parent
        return sorted(name for name in names if self.variable(name) is not None)

    def pixels(self, name: str, whole: float | None = None) -> float | None:
        """A length, or a percentage of `whole`, as a number."""
        return to_pixels(self.value(name), whole)

    def font_size(self) -> float:
        return self.pixels("font-size") or 0

    def _compute_downwards(self, name: str, is_inherited: bool) -> str | None:
        """Start from the highest ancestor that can matter, so that a deep tree needs no recursion."""
        chain = []
        style: Style | None = self
        while style is not None and name not in style._values:
            chain.append(style)
            declared = style.declared.get(name, "")
            style = style.parent if is_inherited or declared == "inherit" or "(" in declared else None
        value = None if style is None else style._values[name]
        for each in reversed(chain):
            compute = each._compute_variable if name[:2] == "--" else each._compute
            value = each._values.setdefault(name, compute(name, value, is_inherited))
        return value

    def _compute_variable(self, name: str, inherited: str | None, is_inherited: bool) -> str | None:
        value: str | None = self.declared.get(name, "unset")
        if value == "inherit" or (value == "unset" and is_inherited):
            value = inherited
        elif value in ("initial", "unset"):
            value = None
        elif value and REFERENCE.search(value):
            self._resolving.append((self, name))
            try:
                value = substitute(value, self.variable, self.element.attrs)
            except Invalid:
                value = None
            self._resolving.pop()
            value = {"initial": None, "unset": inherited, "inherit": inherited}.get(value or "", value)
        if value is None and (registered := self.cascade.registered(name)):
            return registered.initial_value
        return value

    def _compute(self, name: str, inherited: str | None, is_inherited: bool) -> str:
        value = self.declared.get(name, "unset")
        if value[0] == PENDING or ("(" in value and REFERENCE.search(value)):
            value = self._substituted(name, value)
        is_unset = value in ("unset", "revert", "revert-layer") or (name == "color" and value == "currentcolor")
        if inherited is not None and (value == "inherit" or (is_unset and is_inherited)):
            return self._display(inherited) if name == "display" else inherited
        if is_unset or value in ("initial", "inherit"):
            value = longhand(name).initial
        if name == "display":
            return self._display(value)
        if name == "font-size":
            return self._font_size(value, to_pixels(inherited or "16px") or 0)
        if name == "font-weight":
            return _font_weight(value, float(inherited or 400))
        if ", initial" in value or value.startswith("initial, "):
            value = re.sub(r"\binitial\b", longhand(name).initial, value)
        if not _ALREADY_ABSOLUTE.fullmatch(value) or name == "line-height":
            value = self._absolute(name, value)
            if value[:1] == "-" and value[1:2].isdigit() and "<negative>" not in longhand(name).alone:
                value = "0px" if value.endswith("px") else "0"
        return _ADJUSTMENTS[name](self, name, value) if name in _ADJUSTMENTS else value

    def _substituted(self, name: str, value: str) -> str:
        written_name, text = pending_parts(value) if value[0] == PENDING else (name, value)
        try:
            longhands = parse_value(written_name, substitute(text, self.variable, self.element.attrs))
        except Invalid:
            return "unset"
        value = next((value for each, value in longhands if PHYSICAL.get(each, each) == name), "unset")
        return "unset" if value[0] == PENDING else with_absolute_urls(value, self.cascade.document.base_url)

    def _display(self, value: str) -> str:
        """https://drafts.csswg.org/css-display/#transformations"""
        value = {"-webkit-flex": "flex", "-webkit-inline-flex": "inline-flex"}.get(value, value)
        parent, declared = self.parent, self.declared
        if parent is None:
            return "block" if value == "contents" else _AS_BLOCK.get(value, "block")
        is_out_of_flow = ("position" in declared and self.value("position") in ("absolute", "fixed")) or (
            "float" in declared and self.value("float") != "none"
        )
        is_item = parent.declared.get("display", "").endswith(("flex", "grid"))
        return _AS_BLOCK.get(value, "block") if is_out_of_flow or is_item else value

    def _font_size(self, value: str, inherited: float) -> str:
        if value in _FONT_SIZES:
            return f"{_FONT_SIZES[value]}px"
        value = {"larger": "120%", "smaller": "83.33333%", "math": "100%"}.get(value, value)
        root_size = 16 if self.parent is None else self.root.font_size()
        return _absolute(value, inherited, root_size, self.cascade.viewport, percent_of=inherited)

    def _absolute(self, name: str, value: str) -> str:
        accepted = longhand(name).alone | longhand(name).together
        if value == "normal" or accepted.isdisjoint(_CONVERTED_TYPES):
            return value
        size = self.font_size()
        return _absolute(
            value, size, self.root.font_size(), self.cascade.viewport, size if name == "line-height" else None
        )


def with_absolute_urls(value: str, base_url: str) -> str:
    return _URL.sub(lambda url: f'url("{urls.resolve(url[1], base_url) or url[1]}")', value)


@lru_cache(maxsize=1024)
def to_pixels(value: str, whole: float | None = None) -> float | None:
    try:
        tokens = tokenize(value)
        pixels = evaluate(tokens[0], {} if whole is None else {"%": whole / 100}).only("px") if tokens else None
    except Invalid:
        return None
    return None if pixels is None else max(-_LARGEST_LENGTH, min(_LARGEST_LENGTH, finite(pixels)))


@lru_cache(maxsize=1024)
def _absolute(value: str, size: float, root_size: float, viewport: tuple[int, int], percent_of: float | None) -> str:
    """Lengths in pixels, times in seconds and colours by their channels."""
    pixels = pixels_per_unit(size, root_size, *viewport) | ({} if percent_of is None else {"%": percent_of / 100})

    def convert(tokens: Tokens) -> Tokens:
        result = []
        for token in tokens:
            if token.type in ("dimension", "percentage") or getattr(token, "lower_name", "") in MATH_FUNCTIONS:
                with suppress(Invalid):
                    total = evaluate(token, pixels)
                    is_plain = len(total.terms) == 1 and next(iter(total.terms)) in UNIT_TYPES
                    token = tokenize(total.text() if is_plain else total.as_function())[0]
            elif keyword(token) in NAMED_COLORS:
                token = tokenize(NAMED_COLORS[keyword(token)])[0]
            elif inner := contents(token):
                inner[:] = convert(inner)
            result.append(token)
        return result

    return source_of(convert(tokenize(value)))


def _font_weight(value: str, inherited: float) -> str:
    if value == "bolder":
        return "400" if inherited < 350 else "700" if inherited < 550 else number(max(900, inherited))
    if value == "lighter":
        return number(min(100, inherited)) if inherited < 550 else "400" if inherited < 750 else "700"
    return {"normal": "400", "bold": "700"}.get(value) or number(_plain_number(value, 400))


def _plain_number(value: str, default: float) -> float:
    amount = evaluate(tokenize(value)[0], {}).only("")
    return default if amount is None else amount


def _rounded(style: Style, name: str, value: str) -> str:
    return str(math.floor(_plain_number(value, 0) + 0.5)) if "." in value else value


def _line_width(style: Style, name: str, value: str) -> str:
    is_drawn = name == "outline-width" or style.value(name.replace("width", "style")) not in ("none", "hidden")
    width = (to_pixels(_LINE_WIDTHS.get(value, value)) or 0) if is_drawn else 0
    return f"{number(max(1, int(width)) if width else 0)}px"


def _position(style: Style, name: str, value: str) -> str:
    value = re.sub(r"(?:right|bottom) ([-\d.]+px)", r"calc(100% - \1)", value)
    return re.sub(r"[a-z]+", lambda word: POSITIONS.get(word[0], word[0]), value)


def _overflow(style: Style, name: str, value: str) -> str:
    other = style.declared.get("overflow-y" if name == "overflow-x" else "overflow-x")
    return {"visible": "auto", "clip": "hidden"}.get(value, value) if other in ("auto", "scroll", "hidden") else value


def _shadow(style: Style, name: str, value: str) -> str:
    shadows = []
    for shadow in items_of(value) if value != "none" else ():
        color, bracket, lengths = shadow.removesuffix(" inset").rpartition(") ")
        padded = [*lengths.removeprefix("currentcolor").split(), "0px", "0px"][: 4 if name == "box-shadow" else 3]
        shadows.append((color + bracket or "currentcolor ") + " ".join(padded) + " inset" * shadow.endswith("inset"))
    return ", ".join(shadows) or "none"


_ADJUSTMENTS: dict[str, Callable[[Style, str, str], str]] = {
    **dict.fromkeys([f"border-{side}-width" for side in SIDES] + ["outline-width"], _line_width),
    **dict.fromkeys(["background-position-x", "background-position-y", "object-position"], _position),
    **dict.fromkeys(["overflow-x", "overflow-y"], _overflow),
    **dict.fromkeys(["box-shadow", "text-shadow"], _shadow),
    "opacity": lambda style, name, value: number(max(0, min(1, _plain_number(value, 1)))),
    "letter-spacing": lambda style, name, value: "normal" if value == "0px" else value,
    **dict.fromkeys(["z-index", "order"], _rounded),
    "stroke-width": lambda style, name, value: f"{value}px" if value[-1].isdigit() else value,
    "float": lambda style, name, value: "none" if style.value("position") in ("absolute", "fixed") else value,
    "content": lambda style, name, value: (
        "none" if value == "normal" and style.pseudo in ("::before", "::after") else value
    ),
}
