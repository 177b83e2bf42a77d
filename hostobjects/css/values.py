"""From a property and the text of its value to the longhands that it sets."""

from __future__ import annotations

import re
from functools import lru_cache

from hostobjects.css.components import quantity
from hostobjects.css.longhands import CANONICAL_FORMS, parse_longhand
from hostobjects.css.properties import CSS_WIDE_KEYWORDS, LONGHANDS, SHORTHANDS, canonical_name, is_custom, longhand
from hostobjects.css.scanner import trimmed
from hostobjects.css.shorthands import Unexpanded, expand
from hostobjects.css.syntax import Invalid, Token, Tokens, keyword, significant, tokenize, walk
from hostobjects.infra import ascii_lower

Longhands = tuple[tuple[str, str], ...]

PENDING = "\0"
"""Starts the value of a longhand whose shorthand is not expanded yet: PENDING, shorthand, PENDING, its value."""

_QUANTITY = re.compile(r"(-?[0-9]+(\.[0-9]+)?)(px|%|r?em|)")
_REFERENCES = ("var", "env", "attr")


def pending_parts(value: str) -> tuple[str, str]:
    shorthand, _, text = value[1:].partition(PENDING)
    return shorthand, text


@lru_cache(maxsize=4096)
def parse_value(written_name: str, text: str, quirks: bool = False) -> Longhands:
    """Empty if the property is unknown or the value invalid."""
    name = canonical_name(written_name)
    if name is None:
        return ()
    if written_name in ("page-break-before", "page-break-after") and ascii_lower(text) == "always":
        text = "page"
    try:
        if name in LONGHANDS and (value := _plain_value(name, text, quirks)):
            return ((name, value),)
        return _any_value(name, text, quirks)
    except Invalid:
        return ()


def _plain_value(name: str, text: str, quirks: bool) -> str | None:
    """A lone keyword or quantity, which is most of what scripts set, needs no tokens."""
    accepted = longhand(name, quirks).alone
    if text in accepted and text[0] != "<":
        value = text
    elif (match := _QUANTITY.fullmatch(text)) and "<hashless>" not in accepted:
        value = quantity(float(match[1]), match[3], match[2] is None, accepted)
    else:
        return None
    return " ".join(CANONICAL_FORMS[name]([value])) if name in CANONICAL_FORMS else value


def _any_value(name: str, text: str, quirks: bool) -> Longhands:
    tokens = significant(tokenize(text))
    names = SHORTHANDS.get(name, (name,))
    if len(tokens) == 1 and (word := keyword(tokens[0])) in CSS_WIDE_KEYWORDS:
        return tuple((each, word) for each in names)
    if _is_substituted(tokens) or is_custom(name):
        if ";" in tokens or "!" in tokens or any(token.type == "error" for token in walk(tokens)):
            raise Invalid
        text = trimmed(text).replace("\0", "\ufffd")
        if name not in SHORTHANDS:
            return ((name, text),)
    elif name not in SHORTHANDS:
        return ((name, parse_longhand(name, tokens, quirks)),)
    else:
        try:
            return tuple(expand(name, tokens, quirks).items())
        except Unexpanded as whole:
            text = str(whole)
    return tuple((each, f"{PENDING}{name}{PENDING}{text}") for each in names)


def _is_substituted(tokens: Tokens) -> bool:
    """https://drafts.csswg.org/css-values-5/#arbitrary-substitution"""
    references = [token for token in walk(tokens) if token.type == "function" and token.lower_name in _REFERENCES]
    if not all(map(_is_valid_reference, references)):
        raise Invalid
    return bool(references)


def _is_valid_reference(token: Token) -> bool:
    arguments = significant(token.arguments)
    if not arguments or not keyword(arguments[0]) or ";" in arguments or "!" in arguments:
        return False
    return token.lower_name != "var" or (is_custom(arguments[0].value) and arguments[1:2] in ([], [","]))
