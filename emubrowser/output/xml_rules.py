"""How names and text that XML 1.0 cannot hold are made to fit. https://www.w3.org/TR/xml/"""

from __future__ import annotations

import re
from functools import lru_cache

from hostobjects.infra import scalar_values

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
MAX_DEPTH = 2000
"""libxml2 refuses a depth over 2,048, even with `huge_tree`."""

_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_REPLACEMENTS = bytes.maketrans(_CONTROLS, bytes(32 if chr(code) in "\v\f" else 0 for code in _CONTROLS))
_ESCAPED = r"_x([0-9a-f]{4}|0[0-9a-f]{5}|10[0-9a-f]{4})_"
_DOUBTFUL_IN_NAME = re.compile(r"^[-.0-9]|[^-.0-9A-Za-z_]|_(?=x[0-9a-f]{4})")


def has_forbidden_characters(text: str) -> bool:
    """Several times as fast as a regular expression."""
    try:
        data = text.encode()
    except UnicodeEncodeError:
        return True
    return len(data.translate(None, _CONTROLS)) != len(data) or "\ufffe" in text or "\uffff" in text


def allowed_characters(text: str) -> str:
    """Forbidden white space becomes a space, and any other forbidden character U+FFFD."""
    if not has_forbidden_characters(text):
        return text
    text = scalar_values(text).encode().translate(_REPLACEMENTS).decode()
    return text.replace("\0", "\ufffd").replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def escape_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def escape_value(value: str) -> str:
    """A parser would turn a literal tab or line break in an attribute into a space."""
    return escape_text(value).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def escape_comment(text: str) -> str:
    return re.sub(r"-(?=-|\Z)", "- ", text)


@lru_cache(maxsize=4096)
def escape_name(name: str) -> str:
    """Write each character that may not stand where it does as `_xhhhh_`. Colons and `xmlns` would make namespaces."""
    return "_x0078_mlns" if name == "xmlns" else _DOUBTFUL_IN_NAME.sub(_escape_name_character, name)


def unescape_name(name: str) -> str:
    """The name that an element or attribute had in the page."""
    return re.sub(_ESCAPED, lambda match: chr(int(match[1], 16)), name) if "_x" in name else name


def _escape_name_character(match: re.Match[str]) -> str:
    character = match[0]
    if not character.isascii() and _may_start_name(character):
        return character
    code = ord(character)
    return f"_x{code:04x}_" if code <= 0xFFFF else f"_x{code:06x}_"


@lru_cache(maxsize=4096)
def _may_start_name(character: str) -> bool:
    """expat follows the fourth edition of XML, which allows fewer letters than libxml2's fifth, so it is the judge."""
    from xml.parsers import expat

    try:
        expat.ParserCreate().Parse(f"<{character}/>", True)
    except (expat.ExpatError, UnicodeEncodeError):
        return False
    return True
