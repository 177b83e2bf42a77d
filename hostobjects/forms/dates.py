"""The values of date and time inputs, to and from numbers: months for a month, milliseconds for the rest.

https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times
"""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date

DAY = 86_400_000
_LAST_MOMENT = 100_000_000 * DAY
_EPOCH = date(1970, 1, 1).toordinal()
# The calendar repeats every 400 years, which takes us past the year 9999 that `date` stops at.
_CYCLE_DAYS = 146_097
_YEAR = "0*([0-9]{4,6})"
_TIME = re.compile(r"([01][0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9])(?:\.([0-9]{1,3}))?)?")


def _moment(pattern: str, text: str, make: Callable[..., date]) -> float | None:
    if not (match := re.fullmatch(f"{_YEAR}-{pattern}", text)):
        return None
    year, *rest = map(int, match.groups())
    try:
        days = make(2000 + year % 400, *rest).toordinal() + (year // 400 - 5) * _CYCLE_DAYS - _EPOCH
    except ValueError:
        return None
    return days * DAY if year and days * DAY <= _LAST_MOMENT else None


def _calendar(moment: float) -> tuple[int, date] | None:
    """A date in the first 400 years, and the years to add to it."""
    cycles, day = divmod(int(moment // DAY) + _EPOCH - 1, _CYCLE_DAYS)
    return (cycles * 400, date.fromordinal(day + 1)) if cycles >= 0 and moment <= _LAST_MOMENT else None


def parse_date(text: str) -> float | None:
    return _moment("([0-9]{2})-([0-9]{2})", text, date)


def format_date(moment: float) -> str:
    found = _calendar(moment)
    return f"{found[0] + found[1].year:04}-{found[1].month:02}-{found[1].day:02}" if found else ""


def parse_month(text: str) -> float | None:
    if parse_date(f"{text}-01") is None:
        return None
    return (int(text[:-3].lstrip("0")) - 1970) * 12 + int(text[-2:]) - 1


def format_month(months: float) -> str:
    years, month = divmod(int(months // 1), 12)
    text = f"{years + 1970:04}-{month + 1:02}"
    return "" if parse_month(text) is None else text


def parse_week(text: str) -> float | None:
    return _moment("W([0-9]{2})", text, lambda year, week: date.fromisocalendar(year, week, 1))


def format_week(moment: float) -> str:
    if not (found := _calendar(moment)):
        return ""
    year, week, _ = found[1].isocalendar()
    return f"{found[0] + year:04}-W{week:02}"


def parse_time(text: str) -> float | None:
    if not (match := _TIME.fullmatch(text)):
        return None
    hours, minutes, seconds, fraction = match.groups("0")
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))


def format_time(moment: float) -> str:
    minutes, rest = divmod(int(moment % DAY), 60_000)
    seconds = f":{rest // 1000:02}.{rest % 1000:03}".rstrip("0").rstrip(".") if rest else ""
    return f"{minutes // 60:02}:{minutes % 60:02}{seconds}"


def parse_local(text: str) -> float | None:
    day_text, _, time_text = text.replace(" ", "T").partition("T")
    day, time = parse_date(day_text), parse_time(time_text)
    return None if day is None or time is None or day + time > _LAST_MOMENT else day + time


def format_local(moment: float) -> str:
    return (day := format_date(moment)) and f"{day}T{format_time(moment)}"
