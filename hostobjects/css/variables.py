"""Replace `var()`, `env()` and `attr()` in a value. https://drafts.csswg.org/css-variables/#using-variables

It works on the text, because a custom property keeps its spelling.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from hostobjects.css.scanner import OPAQUE, closing_bracket, trimmed
from hostobjects.css.syntax import Invalid, identifier, quote

MAX_LENGTH = 1 << 16
"""A longer result is invalid: a few variables can otherwise double one another into gigabytes."""

REFERENCE = re.compile(r"(?<![-\w])(var|env|attr)\(", re.IGNORECASE)
_REFERENCE_OR_OPAQUE = re.compile(rf"{OPAQUE}|{REFERENCE.pattern}", re.IGNORECASE | re.DOTALL)
_WOULD_MERGE = re.compile(r"[-\w#@.][-\w(%]|[-+\w]\.|\+\d|/\*")


def substitute(text: str, variable: Callable[[str], str | None], attrs: dict[str, str]) -> str:
    """Raises Invalid."""
    result, copied, position = "", 0, 0
    while match := _REFERENCE_OR_OPAQUE.search(text, position):
        position = match.end()
        if match[1] is None:
            continue
        end = closing_bracket(text, position)
        written_name, comma, fallback = text[position:end].partition(",")
        name, function = identifier(trimmed(written_name)) or "", match[1].lower()
        if function == "var":
            value = variable(name)
        elif function == "attr":
            value = quote(attrs.get(name, "")) if name in attrs or not comma else None
        else:
            value = "0px" if name.startswith("safe-area-") else None
        if value is None and not comma:
            raise Invalid
        result = _joined(result, text[copied : match.start()])
        result = _joined(result, substitute(trimmed(fallback), variable, attrs) if value is None else value)
        copied = position = end + 1
    return _joined(result, text[copied:]).strip()


def _joined(left: str, right: str) -> str:
    if len(left) + len(right) > MAX_LENGTH:
        raise Invalid
    return f"{left}/**/{right}" if _WOULD_MERGE.fullmatch(left[-1:] + right[:1]) else left + right
