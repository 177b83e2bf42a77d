"""The value of a longhand: validated by the property table, then put in Chrome's canonical form."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from hostobjects.css.components import component, components, is_numeric, shadow_order
from hostobjects.css.properties import CSS_WIDE_KEYWORDS, longhand
from hostobjects.css.syntax import Invalid, Tokens, escape, keyword, number, quote, split

_GENERIC_FAMILIES = frozenset(
    ["serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math", "-webkit-body"]
)
_TWO_WORD_DISPLAYS = {
    "block flow": "block", "block flow-root": "flow-root", "block flex": "flex", "block grid": "grid",
    "block table": "table", "flow inline": "inline", "flow-root inline": "inline-block", "flex inline": "inline-flex",
    "grid inline": "inline-grid", "inline table": "inline-table", "block list-item": "list-item",
    "flow list-item": "list-item", "inline list-item": "inline list-item", "block ruby": "block ruby",
    "inline ruby": "ruby", "block math": "block math", "inline math": "math", "flow": "block",
}  # fmt: skip
_ANY_NUMBER_OF_PARTS = re.compile(
    r"transform|(backdrop-)?filter|content|quotes|counter-.*|grid-(template|auto)-.*|stroke-dasharray|font-variant-.*"
    r"|contain|.*-(name|class)|color-scheme|.*-shadow"
)


def parse_longhand(name: str, tokens: Tokens, quirks: bool = False) -> str:
    """`tokens` hold no white space. Raises Invalid."""
    if name == "font-family":
        return ", ".join(map(_family, split(tokens)))
    rules = longhand(name, quirks)
    canonical = CANONICAL_FORMS.get(name)
    items = []
    for item in split(tokens) if rules.is_list else [tokens]:
        if not item or (len(item) > 4 and not _ANY_NUMBER_OF_PARTS.fullmatch(name)):
            raise Invalid
        parts = [component(item[0], rules.alone)] if len(item) == 1 else components(item, rules.together)
        items.append(" ".join(canonical(parts) if canonical else parts))
    if name == "cursor" and not items[-1].replace("-", "").isalpha():
        raise Invalid
    if name == "transition-property" and len(items) > 1 and "none" in items:
        raise Invalid
    return ", ".join(items)


def _family(tokens: Tokens) -> str:
    if len(tokens) == 1 and keyword(tokens[0]) in _GENERIC_FAMILIES:
        return keyword(tokens[0])
    reserved = CSS_WIDE_KEYWORDS | {"default"}
    kinds = [token.type for token in tokens]
    if kinds != ["string"] and (set(kinds) != {"ident"} or (len(tokens) == 1 and keyword(tokens[0]) in reserved)):
        raise Invalid
    name = " ".join(token.value for token in tokens)
    return name if name and escape(name) == name and name.lower() not in reserved | _GENERIC_FAMILIES else quote(name)


def position_axes(parts: list[str]) -> tuple[str, str]:
    """https://drafts.csswg.org/css-backgrounds/#typedef-bg-position"""
    if len(parts) > 2:
        grouped: list[str] = []
        for part in parts:
            if not is_numeric(part):
                grouped.append(part)
            elif grouped and grouped[-1] in ("left", "right", "top", "bottom"):
                grouped[-1] += f" {part}"
            else:
                raise Invalid
        parts = grouped
    if len(parts) > 2:
        raise Invalid
    x, y = parts[0], parts[1] if len(parts) == 2 else "center"
    if (x.startswith(("top", "bottom")) or y.startswith(("left", "right"))) and not (is_numeric(x) or is_numeric(y)):
        x, y = y, x
    if x.startswith(("top", "bottom")) or y.startswith(("left", "right")):
        raise Invalid
    return x, y


def _position(parts: list[str]) -> list[str]:
    return list(position_axes(parts))


def _display(parts: list[str]) -> list[str]:
    short = _TWO_WORD_DISPLAYS.get(" ".join(sorted(parts)))
    if short is None and len(parts) > 1 and "list-item" not in parts:
        raise Invalid
    return [short] if short else parts


def _one_if_equal(parts: list[str]) -> list[str]:
    if len(parts) > 2:
        raise Invalid
    return parts[:1] if parts[0] == parts[-1] else parts


def _repeat(parts: list[str]) -> list[str]:
    short = {"repeat no-repeat": "repeat-x", "no-repeat repeat": "repeat-y"}.get(" ".join(parts))
    return [short] if short else _one_if_equal(parts)


def _size(parts: list[str]) -> list[str]:
    if len(parts) > 2 or (len(parts) == 2 and {"cover", "contain"} & set(parts)):
        raise Invalid
    return (
        ["auto"] if set(parts) == {"auto"} else [*parts, "auto"] if len(parts) == 1 and is_numeric(parts[0]) else parts
    )


def _fractions(parts: list[str]) -> list[str]:
    return [number(float(part[:-1]) / 100) if part.endswith("%") else part for part in parts]


def _between(least: float, most: float) -> Callable[[list[str]], list[str]]:
    def check(parts: list[str]) -> list[str]:
        if parts[0][0].isdigit() and not least <= float(parts[0]) <= most:
            raise Invalid
        return parts

    return check


def _in_order(keywords: str) -> Callable[[list[str]], list[str]]:
    def arrange(parts: list[str]) -> list[str]:
        ordered = [word for word in keywords.split() if word in parts] if len(parts) > 1 else parts
        if len(ordered) != len(parts):
            raise Invalid
        return ordered

    return arrange


def _counters(default: str) -> Callable[[list[str]], list[str]]:
    return lambda parts: [
        part if part == "none" or is_numeric(part) or is_numeric(following) else f"{part} {default}"
        for part, following in zip(parts, [*parts[1:], ""], strict=True)
    ]


CANONICAL_FORMS: dict[str, Callable[[list[str]], list[str]]] = {
    "display": _display,
    "box-shadow": shadow_order,
    "text-shadow": shadow_order,
    "object-position": _position,
    "perspective-origin": _position,
    "transform-origin": lambda parts: _position(parts[:2]) + parts[2:],
    "background-repeat": _repeat,
    "mask-repeat": _repeat,
    "background-size": _size,
    "aspect-ratio": lambda parts: [*parts, "/", "1"] if len(parts) == 1 and is_numeric(parts[0]) else parts,
    "clip": lambda parts: [re.sub(r"(?<=px|em|to) (?![-+*/] )", ", ", parts[0])],
    "stroke-dasharray": lambda parts: [", ".join(parts)],
    "scale": lambda parts: _fractions(parts if len(parts) == 3 else _one_if_equal(parts)),
    "translate": lambda parts: parts[:1] if parts[1:] == ["0px"] else parts,
    "font-feature-settings": lambda parts: parts[:1] if parts[1:] in (["1"], ["on"]) else parts,
    "text-decoration-line": _in_order("underline overline line-through blink"),
    "contain": _in_order("size inline-size layout style paint"),
    "grid-auto-flow": lambda parts: ["dense"] if sorted(parts) == ["dense", "row"] else sorted(parts),
    "font-weight": _between(1, 1000),
    **dict.fromkeys(["orphans", "widows", "column-count", "-webkit-line-clamp"], _between(1, math.inf)),
    "counter-increment": _counters("1"),
    "counter-reset": _counters("0"),
    "counter-set": _counters("0"),
    **{f"{kind}opacity": _fractions for kind in ("", "fill-", "stroke-", "stop-", "flood-")},
    **{f"border-{y}-{x}-radius": _one_if_equal for y in ("top", "bottom") for x in ("left", "right")},
}
