"""Markup that is meant for some versions of Internet Explorer, as in `<!--[if lt IE 8]>...<![endif]-->`."""

from __future__ import annotations

import operator
import re

_VERSION = 7
_MARKERS = (
    r"<!(?:--)?\[if\b(?P<condition>[^\]<>]{0,200})\]>(?:[ \t]{0,9}(?:<!-{0,9}>|-->))?"
    r"|(?P<end>(?:<!--\s{0,9})?<!\[endif\](?:--)?>)"
)
_MARKER = re.compile(_MARKERS, re.I)
# Raw text and ordinary comments are passed over whole.
_MARKER_OR_OPAQUE = re.compile(
    rf"{_MARKERS}|<!--(?:-?>|.*?(?:-->|\Z))|<(?P<raw>script|style|textarea|title|xmp)[\s>].*?(?:</(?P=raw)|\Z)",
    re.I | re.S,
)
_TERM = re.compile(r"[()!&|]|(?:(lte?|gte?)\s*)?([a-z]+)\s*(\d+(?:\.\d+)?)?")
_COMPARISONS = {"lt": operator.lt, "lte": operator.le, "gt": operator.gt, "gte": operator.ge, None: operator.eq}


def reveal(text: str) -> str:
    """Keep the markup whose condition holds and drop the rest, leaving every line at its number."""
    last_end = text.lower().rfind("<![endif]") if "<![" in text else -1
    if last_end < 0:
        return text
    pieces: list[str] = []
    position = hidden_depth = 0
    while match := (_MARKER if hidden_depth else _MARKER_OR_OPAQUE).search(text, position):
        before, condition = text[position : match.start()], match["condition"]
        pieces.append("\n" * before.count("\n") if hidden_depth else before)
        if match["end"]:
            hidden_depth = max(hidden_depth - 1, 0)
        elif condition is None or match.start() > last_end:
            pieces.append(match[0])
        elif hidden_depth or not holds(condition):
            hidden_depth += 1
        position = match.end()
    return "".join(pieces) + text[position:]


def holds(condition: str) -> bool:
    """Evaluate an expression such as `(gt IE 5)&!(IE 6)`."""
    # For each open parenthesis: whether an earlier alternative held, whether this one does so far, and a pending "!".
    frames = [[False, True, False]]
    for term in _TERM.finditer(condition.lower()):
        if term[0] == "(":
            frames.append([False, True, False])
        elif term[0] == "!":
            frames[-1][2] = not frames[-1][2]
        elif term[0] == "|":
            frames[-1] = [any(frames[-1][:2]), True, False]
        elif term[0] != "&" and (term[0] != ")" or len(frames) > 1):
            value = any(frames.pop()[:2]) if term[0] == ")" else _has_feature(*term.groups())
            earlier, so_far, negated = frames[-1]
            frames[-1] = [earlier, so_far and value != negated, False]
    return any(frames[0][:2])


def _has_feature(comparison: str | None, feature: str, version: str | None) -> bool:
    if feature != "ie":
        return feature == "true"
    return version is None or bool(_COMPARISONS[comparison](_VERSION, float(version)))
