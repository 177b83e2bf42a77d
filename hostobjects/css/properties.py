"""Chrome's CSS properties, read from properties.json, which corpus/record_css_properties.py writes.

A longhand's row holds its initial value, its flags, what it accepts as a whole value, and what it accepts in a value of
several parts. The last two are keywords and `<types>`.
"""

from __future__ import annotations

import json
import os
import re
from functools import cache
from typing import NamedTuple

from hostobjects.infra import ascii_lower

with open(os.path.join(os.path.dirname(__file__), "properties.json"), encoding="utf-8") as _file:
    _TABLE = json.load(_file)

LONGHANDS: dict[str, list[str]] = _TABLE["longhands"]
SHORTHANDS = {name: tuple(longhands.split()) for name, longhands in _TABLE["shorthands"].items()}
ALIASES: dict[str, str] = _TABLE["aliases"]
NAMED_COLORS: dict[str, str] = _TABLE["colors"]
CSS_WIDE_KEYWORDS = frozenset(["initial", "inherit", "unset", "revert", "revert-layer"])
FONT_DESCRIPTORS = [
    "font-family", "src", "font-style", "font-weight", "font-stretch", "font-variant", "font-display", "unicode-range",
    "font-feature-settings", "font-variation-settings", "ascent-override", "descent-override", "line-gap-override",
    "size-adjust",
]  # fmt: skip
SIDES = ("top", "right", "bottom", "left")

# What the recorder's sample values cannot discover.
_ALSO_ACCEPTED = {
    "cursor": "<url> <image> <number>",
    "clip": "<shape>",
    "d": "<shape>",
    "object-view-box": "<shape>",
    "content": "<counter> <slash>",
    "aspect-ratio": "<slash>",
    "animation-timeline": "<timeline>",
    "grid-template-rows": "<line-names>",
    "grid-template-columns": "<line-names>",
    "font-feature-settings": "on off",
}
# https://quirks.spec.whatwg.org/#the-unitless-length-quirk
_UNITLESS_IN_QUIRKS = re.compile(
    r"(m(in|ax)-)?(width|height)|((margin|padding)-)?(top|right|bottom|left)|border-(top|right|bottom|left)-width"
    r"|background-position-.|font-size|(letter|word|-webkit-border-\w+)-spacing|text-indent|vertical-align|clip"
)
_HASHLESS_IN_QUIRKS = re.compile(r"(background-|border-(top|right|bottom|left)-)?color")
_PHYSICAL_PARTS = {
    "block-start": "top", "inline-end": "right", "block-end": "bottom", "inline-start": "left",
    "inline-size": "width", "block-size": "height", "start-start": "top-left", "start-end": "top-right",
    "end-start": "bottom-left", "end-end": "bottom-right",
}  # fmt: skip


class Longhand(NamedTuple):
    initial: str
    is_inherited: bool
    is_list: bool
    alone: frozenset[str]
    together: frozenset[str]


@cache
def longhand(name: str, quirks: bool = False) -> Longhand:
    initial, flags, alone, together = LONGHANDS[name]
    extra = _ALSO_ACCEPTED.get(name, "")
    if quirks and _UNITLESS_IN_QUIRKS.fullmatch(name):
        extra += " <unitless>"
    if quirks and _HASHLESS_IN_QUIRKS.fullmatch(name):
        extra += " <hashless>"
    as_whole = frozenset(f"{alone} {extra}".split())
    as_part = as_whole - {"none"} | set(together.split()) if together or name == "cursor" else frozenset[str]()
    if name in ("border-top-width", "border-right-width", "border-bottom-width", "border-left-width"):
        initial = "medium"
    return Longhand(initial, "inherited" in flags, "list" in flags or name == "cursor", as_whole, as_part)


def is_custom(name: str) -> bool:
    return name.startswith("--") and len(name) > 2


def is_reset_by_all(name: str) -> bool:
    return not name.startswith("--") and name not in ("direction", "unicode-bidi")


def canonical_name(name: str) -> str | None:
    """The name under which a property is stored, or None if there is no such property."""
    if name in LONGHANDS or is_custom(name):
        return name
    name = ascii_lower(name)
    return name if name in LONGHANDS or name in SHORTHANDS else ALIASES.get(name)


@cache
def script_names() -> dict[str, str]:
    """Each attribute of a style declaration, with the property it stands for."""
    names = {"cssFloat": "float"}
    for name in *LONGHANDS, *SHORTHANDS, *ALIASES, *FONT_DESCRIPTORS:
        first, *rest = name.split("-")
        camel = first + "".join(map(str.capitalize, rest))
        names[name] = names[camel] = names[camel[0].lower() + camel[1:]] = name
    return names


@cache
def shorthands_of() -> dict[str, list[tuple[str, frozenset[str]]]]:
    """For each longhand, the shorthands that set it, with all their longhands: the largest first."""
    found: dict[str, list[tuple[str, frozenset[str]]]] = {}
    for name, longhands in sorted(SHORTHANDS.items(), key=lambda item: -len(item[1])):
        entry = name, frozenset(longhands)
        for each in longhands:
            found.setdefault(each, []).append(entry)
    return found


def _physical_name(name: str) -> str | None:
    for logical, physical in _PHYSICAL_PARTS.items():
        if logical in name and (found := name.replace(logical, physical).removeprefix("inset-")) in LONGHANDS:
            return found
    return None


PHYSICAL = {name: physical for name in LONGHANDS if (physical := _physical_name(name))}
"""What each flow-relative property means in horizontal, left-to-right text."""


@cache
def logical_group(name: str) -> str:
    """https://drafts.csswg.org/css-logical/#logical-property-group"""
    return re.sub("top|right|bottom|left|width|height", "*", PHYSICAL.get(name, name))


@cache
def computed_names() -> list[str]:
    """The properties that a computed style enumerates."""
    return [name for name, row in LONGHANDS.items() if "listed" in row[1]]
