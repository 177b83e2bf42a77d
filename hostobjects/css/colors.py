"""Colours as Chrome prints them. https://drafts.csswg.org/css-color-4/#serializing-color-values"""

from __future__ import annotations

import colorsys
import re

from hostobjects.css.calc import evaluate
from hostobjects.css.syntax import Invalid, Token, Tokens, finite, keyword, number, significant, split

_HEX = re.compile(r"[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}")
# What 100% means in each channel; 0 marks a hue.
_CHANNELS = {
    "rgb": (255, 255, 255), "rgba": (255, 255, 255), "hsl": (0, 100, 100), "hsla": (0, 100, 100), "hwb": (0, 100, 100),
    "lab": (100, 125, 125), "lch": (100, 150, 0), "oklab": (1, 0.4, 0.4), "oklch": (1, 0.4, 0),
}  # fmt: skip
COLOR_FUNCTIONS = frozenset(_CHANNELS)


def from_hex(digits: str) -> str:
    if not _HEX.fullmatch(digits):
        raise Invalid
    red, green, blue, *alpha = bytes.fromhex(digits if len(digits) > 4 else "".join(digit * 2 for digit in digits))
    return _srgb(red, green, blue, alpha[0] / 255 if alpha else 1)


def _srgb(red: float, green: float, blue: float, alpha: float) -> str:
    channels = ", ".join(str(int(max(0, min(255, each)) + 0.5000001)) for each in (red, green, blue))
    byte = int(alpha * 255 + 0.5)
    if byte == 255:
        return f"rgb({channels})"
    short = round(byte / 255, 2)
    return f"rgba({channels}, {number(short if int(short * 255 + 0.5) == byte else round(byte / 255, 3))})"


def _channel(token: Token, full: float) -> float:
    if keyword(token) == "none":
        return 0
    value = evaluate(token, {})
    for unit, factor in ("", 1), ("%", full / 100) if full else ("deg", 1):
        if (amount := value.only(unit)) is not None:
            return finite(amount * factor)
    raise Invalid


def _arguments(name: str, tokens: Tokens) -> Tokens:
    parts = split(significant(tokens))
    if len(parts) == 1:
        if len(parts[0]) == 3 or (len(parts[0]) == 5 and parts[0].pop(3) == "/"):
            return parts[0]
    elif len(parts) in (3, 4) and name.startswith(("rgb", "hsl")):
        arguments = [part[0] for part in parts if len(part) == 1 and part[0].type != "ident"]
        kinds = {each.type for each in arguments[name.startswith("hsl") : 3]} - {"function"}
        if len(arguments) == len(parts) and (len(kinds) < 2 if name.startswith("rgb") else "number" not in kinds):
            return arguments
    raise Invalid


def from_function(name: str, tokens: Tokens) -> str:
    arguments = _arguments(name, tokens)
    first, second, third = map(_channel, arguments, _CHANNELS[name])
    alpha = max(0, min(1, _channel(arguments[3], 1))) if len(arguments) == 4 else 1
    if name.startswith("rgb"):
        return _srgb(first, second, third, alpha)
    if not name.startswith("h"):
        return f"{name}({number(first)} {number(second)} {number(third)}{f' / {number(alpha)}' if alpha < 1 else ''})"
    hue, second, third = first % 360 / 360, max(0, min(1, second / 100)), max(0, min(1, third / 100))
    if name.startswith("hsl"):
        red, green, blue = colorsys.hls_to_rgb(hue, third, second)
    elif second + third >= 1:
        red = green = blue = second / (second + third)
    else:
        red, green, blue = colorsys.hsv_to_rgb(hue, 1 - second / (1 - third), 1 - third)
    return _srgb(red * 255, green * 255, blue * 255, alpha)
