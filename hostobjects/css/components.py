"""Check one token of a value against the keywords and `<types>` that may stand there, and print it as Chrome does.

Departure: inside gradients, shapes and the like, types are checked but not their order or number.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Set

from hostobjects.css import colors
from hostobjects.css.calc import MATH_FUNCTIONS, UNIT_TYPES, evaluate
from hostobjects.css.properties import CSS_WIDE_KEYWORDS, NAMED_COLORS
from hostobjects.css.syntax import (
    Invalid,
    Token,
    Tokens,
    escape,
    keyword,
    number,
    quote,
    significant,
    source_of,
    split,
    url_of,
)

_LENGTHS = "<length> <percentage> <negative>"
_NUMBERS = "<number> <percentage> <negative>"
_ANGLES = "<angle> <zero-angle> <negative>"
_ANYTHING = f"{_LENGTHS} <word> <color> <angle> <string> <url> <image> <resolution> <slash>"
_GRADIENTS = " ".join(
    f"{vendor}{repeating}{shape}-gradient"
    for vendor in ("", "-webkit-")
    for repeating in ("", "repeating-")
    for shape in ("linear", "radial", "conic")
)
# The functions' names, the type that they have, and what they take.
_FUNCTIONS = {
    name.lower(): (name, kind, frozenset(arguments.split()))
    for names, kind, arguments in [
        ("translate translateX translateY translateZ translate3d", "<transform>", _LENGTHS),
        ("scale scaleX scaleY scaleZ scale3d matrix matrix3d", "<transform>", _NUMBERS),
        ("rotate rotateX rotateY rotateZ skew skewX skewY", "<transform>", _ANGLES),
        ("rotate3d", "<transform>", f"{_ANGLES} <number>"),
        ("perspective", "<transform>", "<length> none"),
        ("blur", "<filter>", "<length>"),
        ("brightness contrast grayscale invert opacity saturate sepia", "<filter>", "<number> <percentage>"),
        ("hue-rotate", "<filter>", _ANGLES),
        ("drop-shadow", "<filter>", "<length> <negative> <color>"),
        ("cubic-bezier linear steps", "<easing>", f"{_NUMBERS} <word>"),
        ("circle ellipse inset polygon rect xywh path shape ray", "<shape>", _ANYTHING),
        (f"{_GRADIENTS} image-set -webkit-image-set paint", "<image>", _ANYTHING),
        ("-webkit-gradient -webkit-cross-fade from to color-stop type", "<image>", f"{_ANYTHING} <number>"),
        ("color color-mix light-dark contrast-color", "<color>", f"{_NUMBERS} <word> <color>"),
        ("minmax fit-content", "<flex>", "<length> <percentage> <flex> auto min-content max-content"),
        ("repeat", "<flex>", f"{_LENGTHS} <flex> <integer> <word> <line-names>"),
        ("counter counters", "<counter>", "<ident> <string>"),
        ("anchor anchor-size", "<length>", f"{_LENGTHS} <ident>"),
        ("scroll view", "<timeline>", _ANYTHING),
    ]
    for name in names.split()
}
_MOST_ARGUMENTS = {
    "translate": 2, "scale": 2, "skew": 2, "translate3d": 3, "scale3d": 3, "rotate3d": 4, "matrix": 6, "matrix3d": 16,
}  # fmt: skip
# Arguments that only repeat the default.
_REDUNDANT = re.compile(
    r"(?<=^linear-gradient\()(?:to bottom|180deg), |(?<=circle) at (?:50% 50%|center)(?=,)"
    r"|, (?:decimal|(?:jump-)?end)(?=\)$)"
)
_LARGEST_INTEGER = 2**31 - 1


def component(token: Token, accepted: Set[str]) -> str:
    """Raises Invalid."""
    kind = token.type
    if kind == "ident":
        return _identifier(token, accepted)
    if kind in ("number", "percentage", "dimension"):
        if "<hashless>" in accepted and kind != "percentage":
            return colors.from_hex((token.representation + getattr(token, "unit", "")).zfill(6))
        unit = token.lower_unit if kind == "dimension" else "%" if kind == "percentage" else ""
        return quantity(token.value, unit, token.is_integer, accepted)
    if kind == "hash" and "<color>" in accepted:
        return colors.from_hex(token.value)
    if kind == "string" and "<string>" in accepted:
        return quote(token.value)
    if "<url>" in accepted and (url := url_of(token)) is not None:
        return f"url({quote(url)})"
    if kind == "function":
        return _function(token, accepted)
    if kind == "[] block" and "<line-names>" in accepted:
        return f"[{' '.join(components(significant(token.content), {'<ident>'}))}]"
    if token == "/" and "<slash>" in accepted:
        return "/"
    raise Invalid


def components(tokens: Tokens, accepted: Set[str]) -> list[str]:
    return [component(token, accepted) for token in tokens]


def quantity(value: float, unit: str, is_integer: bool, accepted: Set[str]) -> str:
    if value < 0 and "<negative>" not in accepted:
        raise Invalid
    if UNIT_TYPES.get(unit) in accepted:
        return number(value) + unit
    if not unit:
        if is_integer and "<integer>" in accepted:
            return str(int(max(-_LARGEST_INTEGER - 1, min(_LARGEST_INTEGER, value))))
        if "<length>" in accepted and (value == 0 or "<unitless>" in accepted):
            return f"{number(value)}px"
        if value == 0 and "<zero-angle>" in accepted:
            return "0deg"
    raise Invalid


def _identifier(token: Token, accepted: Set[str]) -> str:
    word = keyword(token)
    if word[0] != "<" and word in accepted:
        return word
    if "<color>" in accepted and (word in NAMED_COLORS or word == "currentcolor"):
        return word
    if word not in CSS_WIDE_KEYWORDS and word != "default":
        if "<ident>" in accepted or ("<dashed-ident>" in accepted and word.startswith("--")):
            return escape(token.value)
        if "<word>" in accepted:
            return escape(word)
    if "<hashless>" in accepted:
        return colors.from_hex(word)
    raise Invalid


def _function(token: Token, accepted: Set[str]) -> str:
    name = token.lower_name
    if name in MATH_FUNCTIONS:
        value = evaluate(token, {})
        fits = value.type in accepted or (value.type == "<number>" and "<integer>" in accepted)
        if not fits or ("%" in value.terms and "<percentage>" not in accepted):
            raise Invalid
        return value.as_function()
    if name in colors.COLOR_FUNCTIONS and "<color>" in accepted:
        arguments = significant(token.arguments)
        if arguments and keyword(arguments[0]) == "from":
            return f"{name}({source_of(token.arguments)})"
        return colors.from_function(name, arguments)
    name, kind, inside = _FUNCTIONS.get(name) or ("", "", frozenset())
    if kind not in accepted:
        raise Invalid
    if kind == "<color>" or "<unitless>" in accepted:
        inside |= {"<slash>" if kind == "<color>" else "<unitless>"}
    parts = [components(part, inside) for part in split(significant(token.arguments))]
    if not all(parts) and (len(parts) > 1 or kind not in ("<filter>", "<timeline>", "<shape>")):
        raise Invalid
    if kind == "<transform>":
        most = _MOST_ARGUMENTS.get(name, 1)
        if any(len(part) > 1 for part in parts) or not (most if most > 2 else 1) <= len(parts) <= most:
            raise Invalid
    if kind == "<image>" and name.endswith("gradient") and len(parts) == 1:
        component(significant(token.arguments)[0], {"<color>"})
    if name == "drop-shadow":
        parts = [shadow_order(part) for part in parts]
    if name == "inset" and "round" not in parts[0]:
        parts[0] = fewest_sides(parts[0])
    return _REDUNDANT.sub("", f"{name}({', '.join(map(' '.join, parts))})")


def fewest_sides(values: Iterable[str]) -> list[str]:
    sides = list(values)
    while len(sides) > 1 and sides[-1] == sides[max(0, len(sides) - 3)]:
        sides.pop()
    return sides


def is_numeric(text: str) -> bool:
    return text.removeprefix("-")[:1].isdigit() or text.partition("(")[0] in MATH_FUNCTIONS


def shadow_order(parts: list[str]) -> list[str]:
    if parts != ["none"] and not 2 <= sum(map(is_numeric, parts)) <= 4:
        raise Invalid
    return sorted(parts, key=lambda part: 2 if part == "inset" else is_numeric(part))
