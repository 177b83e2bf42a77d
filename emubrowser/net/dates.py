"""Dates in headers, read as leniently as browsers read them."""

from __future__ import annotations

import re
from datetime import UTC, datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TOKEN = re.compile(r"[^\t\x20-\x2f\x3b-\x40\x5b-\x60\x7b-\x7e]+")
_TIME = re.compile(r"([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})(?![0-9])")
_NUMBER = re.compile(r"[0-9]{1,4}(?![0-9])")


def parse_date(text: str) -> float | None:
    """Seconds since 1970. The algorithm for cookies also reads all three forms of an HTTP date.

    https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-dates
    """
    clock = day = month = year = None
    for token in _TOKEN.findall(text):
        number = _NUMBER.match(token)
        if clock is None and (match := _TIME.match(token)):
            clock = int(match[1]), int(match[2]), int(match[3])
        elif day is None and number and len(number[0]) <= 2:
            day = int(number[0])
        elif month is None and token[:3].lower() in _MONTHS:
            month = _MONTHS.index(token[:3].lower()) + 1
        elif year is None and number and len(number[0]) >= 2:
            year = int(number[0])
    if clock is None or day is None or month is None or year is None:
        return None
    if year < 100:
        year += 1900 if year >= 70 else 2000
    try:
        return datetime(year, month, day, *clock, tzinfo=UTC).timestamp() if year >= 1601 else None
    except ValueError:
        return None


def parse_seconds(text: str | None) -> int | None:
    """A header's count of seconds, capped as RFC 9111 asks."""
    if not (text and text.isascii() and text.isdigit()):
        return None
    return min(int(text.lstrip("0")[:11] or "0"), 1 << 31)
