"""Print a shorthand from the values of its longhands. https://drafts.csswg.org/cssom/#serialize-a-css-value"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import zip_longest

from hostobjects.css.components import fewest_sides
from hostobjects.css.properties import CSS_WIDE_KEYWORDS, SHORTHANDS
from hostobjects.css.shorthands import (
    BORDER_DEFAULTS,
    FONT_PREFIX,
    WHITE_SPACE,
    Values,
    default_of,
    family_of,
    implied_grid_line,
    items_of,
)
from hostobjects.css.values import PENDING, pending_parts


@lru_cache(maxsize=1024)
def shorthand_text(name: str, values: tuple[str, ...]) -> str:
    """Empty if the shorthand cannot express these values."""
    first, family = values[0], family_of(name)
    all_alike = len(set(values)) == 1
    if any(value.startswith(PENDING) for value in values):
        return pending_parts(first)[1] if all_alike and pending_parts(first)[0] == name else ""
    if keywords := CSS_WIDE_KEYWORDS.intersection(values):
        if all_alike:
            return first
        if keywords != {"initial"} or family not in ("sparse", "background"):
            return ""
    if any("var(" in value for value in values):
        return ""
    return _PRINTERS[family](name, dict(zip(SHORTHANDS[name], values, strict=True)))


def _fewest_sides(values: Iterable[str]) -> str:
    return " ".join(fewest_sides(values))


def _not_default(values: Values) -> list[str]:
    return [value for name, value in values.items() if value not in ("initial", default_of(name))]


def border_line(values: Values) -> list[str]:
    """The width, style and colour that all the sides share, or nothing."""
    lines = {name: value for name, value in values.items() if "image" not in name}
    parts = [{value for name, value in lines.items() if name.endswith(part)} for part in BORDER_DEFAULTS]
    return [part.pop() for part in parts] if all(len(part) == 1 for part in parts) else []


def _border(name: str, values: Values) -> str:
    if _not_default({each: value for each, value in values.items() if "image" in each}):
        return ""
    return " ".join(part for part in border_line(values) if part not in BORDER_DEFAULTS.values())


def _radius(name: str, values: Values) -> str:
    corners = [[value] if "(" in value else value.split() for value in values.values()]
    x, y = (_fewest_sides(corner[axis] for corner in corners) for axis in (0, -1))
    return x if x == y else f"{x} / {y}"


def _by_layer(values: Values) -> list[Values]:
    layers = zip_longest(*map(items_of, values.values()), fillvalue="initial")
    return [dict(zip(values, layer, strict=True)) for layer in layers]


def _position(name: str, values: Values) -> str:
    layers = [list(layer.values()) for layer in _by_layer(values)]
    return ", ".join("initial" if "initial" in layer else " ".join(layer) for layer in layers)


def _layers(name: str, values: Values) -> str:
    if _not_default({each: values.pop(each) for each in SHORTHANDS[name][8:]}):
        return ""
    texts = []
    for layer in _by_layer(values):
        if "initial" in layer.values():
            return ""
        if name == "animation":
            texts.append(" ".join(layer.values()))
            continue
        if layer["transition-duration"] == "0s" and layer["transition-delay"] != "0s":
            layer["transition-delay"] = f"0s {layer['transition-delay']}"
        texts.append(" ".join(_not_default(layer)) or "all")
    return ", ".join(texts)


def _grid_lines(name: str, values: Values) -> str:
    lines = list(values.values())
    while len(lines) > 1 and lines[-1] == implied_grid_line(lines[:-1]):
        lines.pop()
    return " / ".join(lines)


def _font(name: str, values: Values) -> str:
    prefix = [value for each in FONT_PREFIX if (value := values.pop(each)) not in ("normal", "100%")]
    size, height, family = values.pop("font-size"), values.pop("line-height"), values.pop("font-family")
    if _not_default(values):
        return ""
    return " ".join([*prefix, size if height == "normal" else f"{size} / {height}", family])


def _background(name: str, values: Values) -> str:
    color = values.pop("background-color")
    layers = []
    for layer in _by_layer(values):
        if layer["background-size"] != "initial":
            position = " 0% 0% " if layer["background-position-x"] == "initial" else ""
            layer["background-size"] = f"{position}/ {layer['background-size']}"
        layers.append(list(layer.values()))
    layers[-1].append(color)
    return ", ".join(" ".join(part for part in layer if part != "initial") for layer in layers)


def _white_space(name: str, values: Values) -> str:
    pair = tuple(values.values())
    return next((word for word, meaning in WHITE_SPACE.items() if meaning == pair), None) or _any_order(name, values)


def _sparse(name: str, values: Values) -> str:
    if name in ("text-decoration", "text-wrap"):
        return _any_order(name, values)
    return " ".join(value for value in values.values() if value != "initial")


def _any_order(name: str, values: Values) -> str:
    names, given = SHORTHANDS[name], _not_default(values)
    if name in ("container", "grid", "grid-template") and given:
        first, second = values.pop(names[0]), values.pop(names[1])
        return "" if _not_default(values) else first if second == "normal" else f"{first} / {second}"
    if name == "border-image" and _not_default({each: values[each] for each in names[1:]}):
        return "{} {} / {} / {} {}".format(*values.values())
    return " ".join(given) or default_of(names[0])


_PRINTERS: dict[str, Callable[[str, Values], str]] = {
    "sides": lambda name, values: _fewest_sides(values.values()),
    "flex": lambda name, values: " ".join(values.values()),
    "border": _border,
    "border-radius": _radius,
    "position": _position,
    "layers": _layers,
    "grid-lines": _grid_lines,
    "font": _font,
    "background": _background,
    "white-space": _white_space,
    "sparse": _sparse,
    "any-order": _any_order,
}
