"""What a context draws with. https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tinycss2.color3 import parse_color

from hostobjects.canvas.paths import affine_from
from hostobjects.css.properties import CSS_WIDE_KEYWORDS
from hostobjects.css.values import PENDING, parse_value
from hostobjects.idl import DOMException, Double, PlatformObject, attribute, interface, method
from hostobjects.layout.geometry import MatrixInit

# Departure: relative sizes are those of the default font, whatever the canvas element's style.
_PIXELS_PER_UNIT = {"pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 9.6 / 2.54, "em": 16, "rem": 16, "%": 0.16}
_FONT_WORDS = ("font-style", "font-weight", "font-variant-caps")


@interface(exposed="all")
class CanvasGradient(PlatformObject):
    @method
    def add_color_stop(self, offset: Double, color: str) -> None:
        if not 0 <= offset <= 1:
            raise DOMException(f"the offset {offset} is not between 0 and 1", "IndexSizeError")
        if canvas_color(color) is None:
            raise DOMException(f"{color[:100]!r} is not a colour", "SyntaxError")


@interface(exposed="all")
class CanvasPattern(PlatformObject):
    @method
    def set_transform(self, transform: MatrixInit | None = None) -> None:
        """It only checks its argument, since nothing is painted."""
        affine_from(transform)


def _declared(name: str, text: str) -> dict[str, str]:
    """Nothing for a value that needs an element to mean something."""
    values = dict(parse_value(name, text))
    is_relative = any(value in CSS_WIDE_KEYWORDS or value[0] == PENDING or "var(" in value for value in values.values())
    return {} if is_relative else values


@lru_cache(maxsize=256)
def canvas_color(text: str) -> str | None:
    """https://html.spec.whatwg.org/multipage/canvas.html#serialisation-of-a-color"""
    if (value := _declared("color", text).get("color")) is None:
        return None
    if value.isalpha():
        if isinstance(named := parse_color(value), str | None):
            return "#000000"
        value = f"rgb{tuple(round(each * 255) for each in named[:3])}" if named.alpha else "rgba(0, 0, 0, 0)"
    return "#" + bytes(map(int, value[4:-1].split(","))).hex() if value.startswith("rgb(") else value


@lru_cache(maxsize=256)
def canvas_font(text: str) -> str | None:
    if not (values := _declared("font", text)):
        return None
    size = re.fullmatch(r"([0-9.]+)([a-z%]+)", values["font-size"])
    pixels = float(size[1]) * _PIXELS_PER_UNIT.get(size[2], 1) if size else 16
    words = [values[name].replace("700", "bold") for name in _FONT_WORDS if values[name] not in ("normal", "400")]
    return " ".join([*words, f"{pixels:g}px", values["font-family"]])


def font_pixels(font: str) -> float:
    return float(font.partition("px ")[0].rpartition(" ")[2])


def _setting(name: str, kind: Any, accepted: Callable[[Any], object]) -> Any:
    """An attribute of the drawing state. It ignores a value for which `accepted` gives None."""

    def read(self: Any) -> object:
        return self.state[name]

    def write(self: Any, value: Any) -> None:
        if (value := accepted(value)) is not None:
            self.state[name] = value

    write.__annotations__["value"] = kind
    return attribute(read, write)


def _paint(name: str) -> Any:
    kind = CanvasGradient | CanvasPattern | str
    return _setting(name, kind, lambda value: canvas_color(value) if isinstance(value, str) else value)


def _number(name: str, least: float = -math.inf, most: float = math.inf) -> Any:
    return _setting(name, float, lambda value: value if math.isfinite(value) and least <= value <= most else None)


def _keyword(name: str, words: str) -> Any:
    allowed = words.split()
    return _setting(name, str, lambda value: value if value in allowed else None)


DEFAULTS: dict[str, Any] = {
    "fill": "#000000", "stroke": "#000000", "alpha": 1, "operation": "source-over", "smoothing": True, "quality": "low",
    "width": 1, "cap": "butt", "join": "miter", "miter": 10, "dash": [], "dash offset": 0, "filter": "none",
    "shadow": "rgba(0, 0, 0, 0)", "blur": 0, "shadow x": 0, "shadow y": 0,
    "font": "10px sans-serif", "align": "start", "baseline": "alphabetic", "direction": "ltr",
}  # fmt: skip
_OPERATIONS = """source-over source-in source-out source-atop destination-over destination-in destination-out
destination-atop lighter copy xor clear multiply screen overlay darken lighten color-dodge color-burn hard-light
soft-light difference exclusion hue saturation color luminosity"""


class DrawingStyles(PlatformObject):
    state: dict[str, Any]

    fill_style, stroke_style = _paint("fill"), _paint("stroke")
    global_alpha = _number("alpha", 0, 1)
    global_composite_operation = _keyword("operation", _OPERATIONS)
    image_smoothing_enabled = _setting("smoothing", bool, bool)
    image_smoothing_quality = _keyword("quality", "low medium high")
    line_width, miter_limit = _number("width", math.ulp(0)), _number("miter", math.ulp(0))
    line_cap, line_join = _keyword("cap", "butt round square"), _keyword("join", "round bevel miter")
    line_dash_offset = _number("dash offset")
    filter = _setting("filter", str, lambda value: value if _declared("filter", value) else None)
    shadow_color, shadow_blur = _setting("shadow", str, canvas_color), _number("blur", 0)
    shadow_offset_x, shadow_offset_y = _number("shadow x"), _number("shadow y")
    font = _setting("font", str, canvas_font)
    text_align = _keyword("align", "start end left right center")
    text_baseline = _keyword("baseline", "top hanging middle alphabetic ideographic bottom")
    direction = _keyword("direction", "ltr rtl")

    @method
    def set_line_dash(self, segments: list[float]) -> None:
        if all(0 <= each < math.inf for each in segments):
            self.state["dash"] = segments * (1 + len(segments) % 2)

    @method
    def get_line_dash(self) -> list[float]:
        return list(self.state["dash"])
