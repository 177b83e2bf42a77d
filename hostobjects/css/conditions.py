"""The `not`, `and` and `or` of conditional rules, and feature queries. https://drafts.csswg.org/css-conditional-3/"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from hostobjects.css.block import split_declaration
from hostobjects.css.syntax import Invalid, Token, Tokens, keyword, significant, source_of, split, tokenize
from hostobjects.css.values import parse_value
from hostobjects.selectors.parser import SelectorParser

Verdict = tuple[str, bool | None]
"""A condition's serialization, and its truth: None if unknown."""

_FONT_FORMATS = ("collection", "opentype", "truetype", "woff", "woff2")


def condition(tokens: Tokens, leaf: Callable[[Token], Verdict]) -> Verdict:
    """`leaf` judges a function or parenthesis that holds no further condition. Raises Invalid."""
    tokens = significant(tokens)
    if len(tokens) == 2 and keyword(tokens[0]) == "not":
        text, truth = _operand(tokens[1], leaf)
        return f"not {text}", None if truth is None else not truth
    operators = {keyword(token) for token in tokens[1::2]}
    if len(tokens) % 2 == 0 or operators not in (set(), {"and"}, {"or"}):
        raise Invalid
    texts, truths = zip(*(_operand(token, leaf) for token in tokens[::2]), strict=True)
    deciding = operators == {"or"}
    text = (" or " if deciding else " and ").join(texts)
    return text, deciding if deciding in truths else None if None in truths else not deciding


def _operand(token: Token, leaf: Callable[[Token], Verdict]) -> Verdict:
    if token.type == "() block":
        try:
            text, truth = condition(token.content, leaf)
        except Invalid:
            return leaf(token)
        return f"({text})", truth
    if token.type != "function":
        raise Invalid
    return leaf(token)


def _feature(token: Token) -> Verdict:
    return source_of([token]), _is_supported(token)


def _is_supported(token: Token) -> bool:
    if token.type != "function":
        declaration = split_declaration(source_of(token.content))
        return declaration is not None and bool(parse_value(*declaration[:2]))
    if token.lower_name == "selector" and len(split(token.arguments)) == 1:
        try:
            return bool(SelectorParser(forgiving=False).parse(token.arguments))
        except Invalid:
            return False
    return token.lower_name == "font-format" and source_of(token.arguments).lower() in _FONT_FORMATS


@lru_cache(maxsize=256)
def supports(text: str) -> bool | None:
    """None if the text is not a condition."""
    try:
        return condition(tokenize(text), _feature)[1]
    except Invalid:
        return None
