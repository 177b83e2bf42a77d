"""Strings as the standards treat them, where Python's methods differ. https://infra.spec.whatwg.org/#strings"""

import re
import string

from hostobjects.idl import RangeError

WHITESPACE = " \t\n\f\r"
_LONGEST_JOINED = 1 << 27
_TO_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_TO_UPPER = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_TOKEN = re.compile(f"[^{WHITESPACE}]+")


def joined(parts: list[str]) -> str:
    """For the text of many nodes. Clones share theirs, so a small DOM can spell out more than memory holds."""
    if len(parts) > 1 and sum(map(len, parts)) > _LONGEST_JOINED:
        raise RangeError("Invalid string length")
    return "".join(parts)


def ascii_lower(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_TO_LOWER)


def ascii_upper(text: str) -> str:
    return text.upper() if text.isascii() else text.translate(_TO_UPPER)


def split_on_whitespace(text: str) -> list[str]:
    return _TOKEN.findall(text)


def collapse_whitespace(text: str) -> str:
    return " ".join(_TOKEN.findall(text))


def utf16_length(text: str) -> int:
    """Scripts count UTF-16 code units; Python counts code points."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def utf16_slice(text: str, start: int, end: int | None = None) -> str:
    if text.isascii():
        return text[start:end]
    units = text.encode("utf-16-le", "surrogatepass")[2 * start : None if end is None else 2 * end]
    return units.decode("utf-16-le", "surrogatepass")


def scalar_values(text: str) -> str:
    """Join surrogate pairs, and replace lone surrogates by U+FFFD."""
    return text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
