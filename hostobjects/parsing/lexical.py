"""The shapes of HTML's tokens. https://html.spec.whatwg.org/multipage/parsing.html#tokenization

The patterns stand for the standard's states. None of them backtracks, so each runs in linear time.
"""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from hostobjects.infra import WHITESPACE, ascii_lower
from hostobjects.parsing.references import resolve_in_attribute

_S = "\t\n\f "
_NAME = f"[^{_S}/>][^{_S}/>=]*+"
_VALUE = f"""(?:"[^"]*+"|'[^']*+'|(?!["'])[^{_S}>]*+)"""
# An atomic group, because possessive groups match wrongly before Python 3.11.5.
_ATTRIBUTES = f"(?>(?:[{_S}/]*+{_NAME}(?:[{_S}]*+=[{_S}]*+{_VALUE}|(?![{_S}]*+=)))*)"
_TAG_NAME = f"[a-zA-Z][^{_S}/>]*+"

TEXT_AND_TAG = re.compile(f"([^<]*+)(?:<(/?({_TAG_NAME})(?:(?=>)|{_ATTRIBUTES}[{_S}/]*+))>(?:([^<\0]*+)</\\3>|)|)")
"""Always matches. Its groups are: text; what is between the brackets, if a whole tag comes next; that tag's name; and
more text, if the end tag of that name follows it."""
MARKUP_START = re.compile(r"<(?:[a-zA-Z!/?]|\Z)")
COMMENT = re.compile(r"<!--(?:-?>|(.*?)--!?>)", re.DOTALL)
COMMENT_CUT_OFF = re.compile(r"(?:--!|--?)\Z")
_TAG_START = re.compile(f"/?({_TAG_NAME})")
_ATTRIBUTE = re.compile(f"""({_NAME})(?:[{_S}]*+=[{_S}]*+(?:"([^"]*+)"|'([^']*+)'|([^{_S}>]*+)))?""")
_DOCTYPE = re.compile(f"[{_S}]*+([^{_S}]*+)[{_S}]*+(?:(public|system)[{_S}]*+)?", re.IGNORECASE | re.ASCII)


Tag: TypeAlias = tuple[str, dict[str, str] | None, bool]
"""Name, attributes (None for an end tag) and self-closing flag. A plain tuple unpacks faster than a named one."""


class Doctype(NamedTuple):
    name: str
    public_id: str | None
    system_id: str | None
    force_quirks: bool


def without_nul(text: str) -> str:
    return text.replace("\0", "\ufffd")


def read_tag(source: str) -> Tag:
    """`source` is what TEXT_AND_TAG found between the brackets."""
    source = without_nul(source)
    start = _TAG_START.match(source)
    assert start is not None
    name = ascii_lower(start[1])
    if source[0] == "/":
        return name, None, False
    attrs: dict[str, str] = {}
    bare = ""
    for key, double_quoted, single_quoted, bare in _ATTRIBUTE.findall(source, start.end()):
        value = double_quoted or single_quoted or bare
        if "&" in value:
            value = resolve_in_attribute(value)
        attrs.setdefault(key if key.islower() else ascii_lower(key), value)
    # The slash of <a href=x/> belongs to the value.
    in_value = bare[-1:] == "/" and source.endswith(bare) and source[: -len(bare)].rstrip(_S)[-1] == "="
    return name, attrs, source[-1] == "/" and not in_value


def read_doctype(source: str, cut_off: bool) -> Doctype:
    """`source` is what follows "<!DOCTYPE", up to ">" or, if `cut_off`, the end of the input."""
    source = without_nul(source)
    start = _DOCTYPE.match(source)
    assert start is not None
    name, keyword, rest = ascii_lower(start[1]), (start[2] or "").lower(), source[start.end() :]
    if not keyword:
        return Doctype(name, None, None, cut_off or not name or bool(rest))
    public_id = None
    if keyword == "public":
        public_id, rest, complete = _read_identifier(rest)
        if not complete or not rest:
            return Doctype(name, public_id, None, cut_off or not complete)
    system_id, rest, complete = _read_identifier(rest)
    return Doctype(name, public_id, system_id, not complete or (cut_off and not rest))


def _read_identifier(source: str) -> tuple[str | None, str, bool]:
    if not source.startswith(('"', "'")):
        return None, "", False
    identifier, quote, rest = source[1:].partition(source[0])
    return identifier, rest.lstrip(WHITESPACE), bool(quote)
