"""Cut CSS text into rules and declarations without tokenizing it.

Most of a style sheet is never looked at, and this is some fifty times cheaper than making tokens of it all. It also
keeps each value as it was written, which custom properties need.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hostobjects.infra import WHITESPACE

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_URL = r"""[uU][rR][lL]\(\s*+(?!["'])(?:[^)\\]++|\\.)*+\)?"""
_COMMENT = r"/\*.*?(?:\*/|\Z)"
OPAQUE = rf"{_STRING}|{_URL}|{_COMMENT}|\\."
"""Text inside which brackets and separators mean nothing."""
_LANDMARK = re.compile(rf"{OPAQUE}|\{{[^][{{}}()\"'/\\]*+\}}|[][{{}}();]", re.DOTALL)
_LEADING_BLANKS = re.compile(rf"(?:[{WHITESPACE}]++|{_COMMENT})*+", re.DOTALL)
_SHEET_BLANKS = re.compile(rf"(?:[{WHITESPACE}]++|{_COMMENT}|<!--|-->)*+", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Statement(NamedTuple):
    prelude: str
    """A selector list, an at-rule up to its block, or a whole declaration."""
    body: str | None
    """The inside of the braces that follow."""


def statements(text: str, rules_only: bool = False) -> Iterator[Statement]:
    """https://drafts.csswg.org/css-syntax/#consume-block-contents"""
    blanks = _SHEET_BLANKS if rules_only else _LEADING_BLANKS
    position = 0
    while (start := _skip(blanks, text, position)) < len(text):
        ends_at_semicolon = not rules_only or text[start] == "@"
        may_have_body = rules_only or not text.startswith("--", start)
        closers: list[str] = []
        brace = None
        end = position = len(text)
        for landmark in _LANDMARK.finditer(text, start):
            mark = landmark[0]
            if not closers and mark[0] == "{" and may_have_body:
                brace = landmark.start()
            if mark in _CLOSERS:
                closers.append(_CLOSERS[mark])
            elif closers and mark == closers[-1]:
                closers.pop()
            if not closers and (brace is not None or (mark == ";" and ends_at_semicolon)):
                position = landmark.end()
                end = position - 1
                break
        if brace is not None:
            yield Statement(text[start:brace], text[brace + 1 : end])
        elif end > start:
            yield Statement(text[start:end], None)


@lru_cache(maxsize=32)
def rules_in(sheet_text: str) -> list[Statement]:
    """Remembered, since a site's pages share their sheets."""
    return list(statements(sheet_text, rules_only=True))


def closing_bracket(text: str, start: int) -> int:
    """Where the parenthesis that is open at `start` closes."""
    depth = 1
    for landmark in _LANDMARK.finditer(text, start):
        depth += (landmark[0] == "(") - (landmark[0] == ")")
        if depth == 0:
            return landmark.start()
    return len(text)


def _skip(blanks: re.Pattern[str], text: str, position: int) -> int:
    match = blanks.match(text, position)
    assert match is not None
    return match.end()


def trimmed(text: str) -> str:
    """Without the white space and comments at both ends."""
    if "/*" not in text:
        return text.strip(WHITESPACE)
    text = text[_skip(_LEADING_BLANKS, text, 0) :].rstrip(WHITESPACE)
    end = len(text)
    for landmark in reversed(list(_LANDMARK.finditer(text))):
        if not landmark[0].startswith("/*") or text[landmark.end() : end].strip(WHITESPACE):
            break
        end = landmark.start()
    return text[:end].rstrip(WHITESPACE)
