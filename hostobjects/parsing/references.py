"""https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state

The `unescape` functions of html and turbohtml drop references to controls and noncharacters, which browsers keep, and
know nothing of attributes.
"""

from __future__ import annotations

import html
import re
from functools import lru_cache
from html.entities import html5 as _NAMED

_REFERENCE = re.compile(r"(&(?:#[0-9]++|#[xX][0-9a-fA-F]++|[a-zA-Z0-9]{1,32}+);?)")
_REFERENCE_START = re.compile(r"&#?[a-zA-Z0-9]*+")
_MOST_DIGITS = 8


def resolve_in_text(text: str) -> str:
    parts = _REFERENCE.split(text)
    parts[1::2] = map(_resolve, parts[1::2])
    return "".join(parts)


def resolve_in_attribute(value: str) -> str:
    return _REFERENCE.sub(_resolve_unless_parameter, value)


def before_open_reference(text: str, start: int, end: int) -> int:
    """Where a character reference begins that more input could extend, or else `end`."""
    ampersand = text.rfind("&", start, end)
    return ampersand if ampersand >= 0 and _REFERENCE_START.fullmatch(text, ampersand, end) else end


@lru_cache(maxsize=512)
def _resolve(reference: str) -> str:
    if reference[1] != "#":
        return html.unescape(reference)
    # More digits are out of range anyway, and int() refuses thousands of them.
    digits = reference.rstrip(";").lstrip("&#xX0")[:_MOST_DIGITS] or "0"
    code = int(digits, 16 if reference[2] in "xX" else 10)
    return html.unescape(f"&#{code};") or chr(code)


def _resolve_unless_parameter(found: re.Match[str]) -> str:
    """Leave the "&copy" of "?a=1&copy=2" alone."""
    reference = found[0]
    if reference[1] == "#":
        return _resolve(reference)
    if reference[-1] != ";" and found.string.startswith("=", found.end()):
        return reference
    return _NAMED.get(reference[1:], reference)
