"""CSS text to tinycss2's tokens and back. https://drafts.csswg.org/css-syntax/"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from hostobjects.infra import scalar_values

Token: TypeAlias = Any
Tokens: TypeAlias = list[Any]

MAX_NESTING = 40
"""Brackets nested deeper than this make their construct invalid, so that nothing here recurses far."""

_NEEDS_ESCAPE = re.compile(r"(?P<code>[\x01-\x1f\x7f]|^[0-9]|(?<=^-)[0-9])|^-\Z|[^-\w\0\x80-\U0010ffff]")
_NEEDS_ESCAPE_IN_STRING = re.compile(r'(?P<code>[\x01-\x1f\x7f])|["\\]')
# tinycss2 lets these through, where the spec has U+FFFD.
_ESCAPED_SURROGATE = re.compile(r"(?i)(\\\\)|\\(?:00d[89a-f][0-9a-f]{2}|0?d[89a-f][0-9a-f]{2}(?![0-9a-f]))\s?")
_LARGEST = 3.4028235e38
_PLAIN_NAME = re.compile(r"[-\w]+")
_UNFINISHED = ("eof-in-string", "eof-in-url")
_BRACKETS = {"() block": ("(", ")"), "[] block": ("[", "]"), "{} block": ("{", "}")}


class Invalid(Exception):
    """The tokens do not fit the grammar. Each caller knows how much to drop."""


def tokenize(text: str) -> Tokens:
    from tinycss2 import ast, parse_component_value_list

    if "\\" in text:
        text = _ESCAPED_SURROGATE.sub(lambda match: match[1] or "\ufffd", text)
    try:
        tokens: Tokens = parse_component_value_list(scalar_values(text), skip_comments=True)
    except ValueError:  # An integer too long for Python to convert.
        return [ast.ParseError(0, 0, "invalid", "")]
    last = tokens
    while last and (inner := contents(last[-1])) is not None:
        last = inner
    if last and last[-1].type == "error" and last[-1].kind in _UNFINISHED:
        last.pop()
    if text.count("(") + text.count("[") + text.count("{") > MAX_NESTING:
        level = [tokens]
        for _ in range(MAX_NESTING):
            level = [inner for each in level for token in each if (inner := contents(token))]
        for too_deep in level:
            too_deep[:] = [ast.ParseError(0, 0, "invalid", "")]
    return tokens


def contents(token: Token) -> Tokens | None:
    """The tokens inside a function or block."""
    kind = token.type
    return token.arguments if kind == "function" else token.content if kind in _BRACKETS else None


def walk(tokens: Tokens) -> Iterator[Token]:
    for token in tokens:
        yield token
        if inner := contents(token):
            yield from walk(inner)


def significant(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.type != "whitespace"]


def stripped(tokens: Tokens) -> Tokens:
    start, end = 0, len(tokens)
    while start < end and tokens[start].type == "whitespace":
        start += 1
    while start < end and tokens[end - 1].type == "whitespace":
        end -= 1
    return tokens[start:end]


def split(tokens: Tokens, separator: str = ",") -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for token in tokens:
        if token.type == "literal" and token.value == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def keyword(token: Token) -> str:
    """An identifier in lower case, or "" for any other token."""
    return token.lower_value if token.type == "ident" else ""


def identifier(text: str) -> str | None:
    """The name that the text spells, escapes and all."""
    if _PLAIN_NAME.fullmatch(text):
        return text
    tokens = significant(tokenize(text))
    return tokens[0].value if len(tokens) == 1 and tokens[0].type == "ident" else None


def url_of(token: Token) -> str | None:
    if token.type == "function" and token.lower_name == "url" and len(inner := significant(token.arguments)) == 1:
        return str(inner[0].value) if inner[0].type == "string" else None
    return token.value if token.type == "url" else None


def source_of(tokens: Tokens) -> str:
    """The tokens as they were written, without comments."""
    from tinycss2.serializer import BAD_PAIRS

    pieces, previous = [], None
    for token in stripped(tokens):
        kind = token.value if token.type == "literal" else token.type
        if (previous, kind) in BAD_PAIRS and token.type != "unicode-range" and not _is_signed(token):
            pieces.append("/**/")
        pieces.append("" if token.type == "error" else _source_of_token(token))
        previous = kind
    return "".join(pieces)


def _is_signed(token: Token) -> bool:
    return getattr(token, "representation", "").startswith("+")


def _source_of_token(token: Token) -> str:
    if (inner := contents(token)) is None:
        return quote(token.value) if token.type == "string" else str(token.serialize())
    opening, closing = _BRACKETS.get(token.type) or (escape(token.name) + "(", ")")
    before = inner[0].value if inner and inner[0].type == "whitespace" else ""
    after = inner[-1].value if len(inner) > 1 and inner[-1].type == "whitespace" else ""
    return f"{opening}{before}{source_of(inner)}{after}{closing}"


def _escaped(match: re.Match[str]) -> str:
    return f"\\{ord(match[0]):x} " if match["code"] else f"\\{match[0]}"


def escape(identifier: str) -> str:
    """https://drafts.csswg.org/cssom/#serialize-an-identifier"""
    return _NEEDS_ESCAPE.sub(_escaped, identifier).replace("\0", "\ufffd")


def quote(text: str) -> str:
    return '"' + _NEEDS_ESCAPE_IN_STRING.sub(_escaped, text).replace("\0", "\ufffd") + '"'


def number(value: float) -> str:
    """Six significant digits, as Chrome prints numbers in CSS."""
    return f"{finite(value) + 0.0:.6g}"


def finite(value: float) -> float:
    return 0.0 if math.isnan(value) else max(-_LARGEST, min(_LARGEST, value))
