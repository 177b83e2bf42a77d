"""Expand a shorthand's value into its longhands. https://drafts.csswg.org/css-cascade/#shorthand"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from hostobjects.css.components import component, components
from hostobjects.css.longhands import parse_longhand, position_axes
from hostobjects.css.properties import SHORTHANDS, longhand
from hostobjects.css.syntax import Invalid, Tokens, keyword, source_of, split, tokenize

T = TypeVar("T")
Values = dict[str, str]

WHITE_SPACE = {
    "normal": ("collapse", "wrap"), "nowrap": ("collapse", "nowrap"), "pre": ("preserve", "nowrap"),
    "pre-wrap": ("preserve", "wrap"), "pre-line": ("preserve-breaks", "wrap"), "break-spaces": ("break-spaces", "wrap"),
}  # fmt: skip
BORDER_DEFAULTS = {"width": "medium", "style": "none", "color": "currentcolor"}
FONT_PREFIX = ("font-style", "font-variant-caps", "font-weight", "font-stretch")
_SYSTEM_FONTS = frozenset(["caption", "icon", "menu", "message-box", "small-caption", "status-bar"])
_POSITION_PARTS = frozenset(["<length>", "<percentage>", "<negative>", "left", "right", "top", "bottom", "center"])
_SPECIFIED_DEFAULTS = {"animation-duration": "auto", "font-weight": "normal", "font-stretch": "normal"}
_FAMILIES = {
    "sides": r"(scroll-)?(margin|padding)(-block|-inline)?|inset(-.*)?|border(-block|-inline)?-(width|style|color)|gap"
    r"|overflow|overscroll-behavior|place-.*|border-spacing|corner-.*|contain-intrinsic-size|marker|interest-delay",
    "border": r"border(-(top|right|bottom|left|block|inline)(-start|-end)?)?",
    "position": r"(background|mask)-position",
    "layers": r"transition|animation",
    "grid-lines": r"grid-(area|row|column)",
    "sparse": r"outline|list-style|text-(decoration|emphasis|wrap)|-webkit-text-stroke",
    **{name: name for name in ("border-radius", "flex", "font", "background", "white-space")},
}


class Unexpanded(Exception):
    """Departure: the rarer forms of some shorthands are kept whole, as this text, and their longhands read as empty."""


@cache
def family_of(name: str) -> str:
    """Shorthands of one family share a grammar. In "sparse" ones, an omitted longhand is the keyword `initial`."""
    return next((family for family, pattern in _FAMILIES.items() if re.fullmatch(pattern, name)), "any-order")


def default_of(name: str) -> str:
    return _SPECIFIED_DEFAULTS.get(name) or longhand(name).initial


def expand(name: str, tokens: Tokens, quirks: bool) -> Values:
    """`tokens` hold no white space. Raises Invalid or Unexpanded."""
    if not tokens:
        raise Invalid
    return _EXPANDERS[family_of(name)](name, tokens, quirks)


def _take(name: str, tokens: Tokens, quirks: bool = False) -> str | None:
    """Remove from `tokens`, and return, the longest start that is a value of the longhand."""
    for count in range(min(len(tokens), 3 if longhand(name).together else 1), 0, -1):
        with suppress(Invalid):
            value = parse_longhand(name, tokens[:count], quirks)
            del tokens[:count]
            return value
    return None


def _take_any(names: Sequence[str], tokens: Tokens, found: Values) -> bool:
    for name in names:
        if name not in found and (value := _take(name, tokens)) is not None:
            found[name] = value
            return True
    return False


def _in_any_order(names: Sequence[str], tokens: Tokens) -> Values:
    found: Values = {}
    rest = list(tokens)
    while _take_any(names, rest, found):
        pass
    if rest or not found:
        raise Invalid
    return found


def with_omitted_sides(values: list[T], count: int) -> list[T]:
    """Fill in omitted sides: the second from the first, and each later one from its opposite."""
    if not 0 < len(values) <= count:
        raise Invalid
    while len(values) < count:
        values.append(values[max(0, len(values) - 2)])
    return values


def _sides(name: str, tokens: Tokens, quirks: bool) -> Values:
    names, rest = SHORTHANDS[name], list(tokens)
    values = []
    for each in names:
        if rest and name.startswith("place-") and keyword(rest[0]) not in ("safe", "unsafe", "first", "last", "legacy"):
            values.append(parse_longhand(each, [rest.pop(0)]))
        elif (value := _take(each, rest, quirks)) is not None:
            values.append(value)
        else:
            break
    if rest:
        raise Invalid
    return dict(zip(names, with_omitted_sides(values, len(names)), strict=True))


def _border(name: str, tokens: Tokens, quirks: bool) -> Values:
    found = _in_any_order([f"border-top-{part}" for part in BORDER_DEFAULTS], tokens)
    lines = [each for each in SHORTHANDS[name] if "image" not in each]
    values = {
        each: found.get(f"border-top-{part}", default)
        for part, default in BORDER_DEFAULTS.items()
        for each in lines
        if each.endswith(part)
    }
    return values | {each: default_of(each) for each in SHORTHANDS[name] if each not in values}


def _radius(name: str, tokens: Tokens, quirks: bool) -> Values:
    axes = [with_omitted_sides(components(part, {"<length>", "<percentage>"}), 4) for part in split(tokens, "/")]
    if len(axes) > 2:
        raise Invalid
    corners = zip(SHORTHANDS[name], axes[0], axes[-1], strict=True)
    return {corner: x if x == y else f"{x} {y}" for corner, x, y in corners}


def _position(name: str, tokens: Tokens, quirks: bool) -> Values:
    accepted = _POSITION_PARTS | {"<unitless>"} if quirks else _POSITION_PARTS
    if not all(layers := split(tokens)):
        raise Invalid
    axes = zip(*(position_axes(components(layer, accepted)) for layer in layers), strict=True)
    return dict(zip(SHORTHANDS[name], map(", ".join, axes), strict=True))


def _layers(name: str, tokens: Tokens, quirks: bool) -> Values:
    names = SHORTHANDS[name][:8]
    # The name or property takes any identifier, so it is tried last.
    order = sorted(names, key=lambda each: each.endswith(("name", "property")))
    layers = [_in_any_order(order, layer) for layer in split(tokens)]
    values = {each: ", ".join(layer.get(each) or default_of(each) for layer in layers) for each in names}
    return values | {each: default_of(each) for each in SHORTHANDS[name][8:]}


def _grid_lines(name: str, tokens: Tokens, quirks: bool) -> Values:
    names = SHORTHANDS[name]
    values = [parse_longhand("grid-row-start", part) for part in split(tokens, "/")]
    if len(values) > len(names):
        raise Invalid
    while len(values) < len(names):
        values.append(implied_grid_line(values))
    return dict(zip(names, values, strict=True))


def implied_grid_line(earlier: Sequence[str]) -> str:
    opposite = earlier[max(0, len(earlier) - 2)]
    return "auto" if " " in opposite or opposite.lstrip("-").isdigit() else opposite


def _flex(name: str, tokens: Tokens, quirks: bool) -> Values:
    if len(tokens) == 1 and keyword(tokens[0]) == "none":
        return {"flex-grow": "0", "flex-shrink": "0", "flex-basis": "auto"}
    return {"flex-grow": "1", "flex-shrink": "1", "flex-basis": "0%"} | _in_any_order(SHORTHANDS[name], tokens)


def _font(name: str, tokens: Tokens, quirks: bool) -> Values:
    if len(tokens) == 1 and keyword(tokens[0]) in _SYSTEM_FONTS:
        raise Unexpanded(keyword(tokens[0]))
    rest = list(tokens)
    found: Values = {}
    while rest and rest[0].type != "percentage" and getattr(rest[0], "value", None) != 0:
        if keyword(rest[0]) == "normal":
            del rest[0]
        elif not _take_any(FONT_PREFIX, rest, found):
            break
    found["font-size"] = parse_longhand("font-size", rest[:1], quirks)
    if rest[1:2] == ["/"]:
        found["line-height"] = parse_longhand("line-height", rest[2:3])
        del rest[:2]
    found["font-family"] = parse_longhand("font-family", rest[1:])
    return {each: found.get(each) or default_of(each) for each in SHORTHANDS[name]}


def _background(name: str, tokens: Tokens, quirks: bool) -> Values:
    layers = [_background_layer(layer) for layer in split(tokens)]
    if any("background-color" in layer for layer in layers[:-1]):
        raise Invalid
    values = {each: ", ".join(layer.get(each, "initial") for layer in layers) for each in SHORTHANDS[name]}
    return values | {"background-color": layers[-1].get("background-color", "initial")}


def _background_layer(tokens: Tokens) -> Values:
    others = [each for each in SHORTHANDS["background"] if "position" not in each and "size" not in each]
    found: Values = {}
    if not tokens:
        raise Invalid
    while tokens:
        position = []
        with suppress(Invalid):
            while tokens and "background-position-x" not in found:
                position.append(component(tokens[0], _POSITION_PARTS))
                del tokens[0]
        if position:
            found["background-position-x"], found["background-position-y"] = position_axes(position)
            if tokens[:1] == ["/"] and not (tokens.pop(0) and _take_any(["background-size"], tokens, found)):
                raise Invalid
        elif not _take_any(others, tokens, found):
            raise Invalid
    if "background-origin" in found:
        found.setdefault("background-clip", found["background-origin"])
    return found


def _white_space(name: str, tokens: Tokens, quirks: bool) -> Values:
    if len(tokens) == 1 and keyword(tokens[0]) in WHITE_SPACE:
        return dict(zip(SHORTHANDS[name], WHITE_SPACE[keyword(tokens[0])], strict=True))
    return _any_order(name, tokens, quirks)


def _sparse(name: str, tokens: Tokens, quirks: bool) -> Values:
    names = SHORTHANDS[name]
    order = names
    if name == "list-style":
        # `none` goes to whichever of the type and the image is left over.
        order, tokens = (names[0], names[2], names[1]), sorted(tokens, key=lambda token: keyword(token) == "none")
    return dict.fromkeys(names, "initial") | _in_any_order(order, tokens)


def _any_order(name: str, tokens: Tokens, quirks: bool) -> Values:
    names = SHORTHANDS[name]
    defaults = {each: default_of(each) for each in names}
    with suppress(Invalid):
        if name in ("container", "grid", "grid-template") and len(parts := split(tokens, "/")) == 2:
            return defaults | {each: parse_longhand(each, part) for each, part in zip(names, parts, strict=False)}
        return defaults | _in_any_order(names, tokens)
    if name in ("flex-flow", "columns", "white-space"):
        raise Invalid
    accepted = {"<slash>", "auto-flow", "weight", "style", "small-caps"}
    accepted.update(*(longhand(each).alone | longhand(each).together for each in names))
    raise Unexpanded(", ".join(" ".join(components(part, accepted)) for part in split(tokens)))


def items_of(value: str) -> list[str]:
    """The comma-separated items of a longhand's text."""
    if "(" not in value and '"' not in value:
        return value.split(", ")
    return [source_of(part) for part in split(tokenize(value))]


_EXPANDERS: dict[str, Callable[[str, Tokens, bool], Values]] = {
    "sides": _sides,
    "border": _border,
    "border-radius": _radius,
    "position": _position,
    "layers": _layers,
    "grid-lines": _grid_lines,
    "flex": _flex,
    "font": _font,
    "background": _background,
    "white-space": _white_space,
    "sparse": _sparse,
    "any-order": _any_order,
}
