"""Write a moment by a pattern. https://unicode.org/reports/tr35/tr35-dates.html#Date_Field_Symbol_Table"""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from hostobjects.idl import RangeError
from hostobjects.intl import corrections
from hostobjects.intl.date_patterns import Pattern
from hostobjects.intl.locales import Numbering, ResolvedLocale
from hostobjects.intl.parts import Part
from hostobjects.intl.time_zones import TimeZone

CALENDARS = "buddhist", "gregory"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MAX_TIME = 8.64e15
_CYCLE = 146_097 * 86_400_000
"""The milliseconds in 400 years, after which the calendar repeats."""
_WIDTHS = {4: "wide", 5: "narrow", 6: "short"}


class Moment(NamedTuple):
    local: datetime
    """The date and time on the zone's clock, moved by whole cycles into the years that Python has."""
    year: int


class FieldWriter:
    def __init__(self, locale: ResolvedLocale, numbering: Numbering, calendar: str, zone: TimeZone) -> None:
        self.locale, self.digits, self.zone = locale, numbering.digits, zone
        self.is_buddhist = calendar == "buddhist"

    def moment(self, value: str) -> Moment:
        time = float(value)
        if not abs(time) <= _MAX_TIME:
            raise RangeError("Invalid time value")
        cycles = int(time // _CYCLE)
        cycles -= max(-4, min(cycles, 4))
        local = (_EPOCH + timedelta(milliseconds=int(time) - cycles * _CYCLE)).astimezone(self.zone.rules)
        return Moment(local, local.year + 400 * cycles)

    def write(self, pattern: Pattern, moment: Moment) -> list[Part]:
        return [(kind, text if kind == "literal" else self._field(text, moment, pattern)) for kind, text in pattern]

    def _field(self, field: str, moment: Moment, pattern: Pattern) -> str:
        local, letter, size = moment.local, field[0], len(field)
        match letter:
            case "y" | "Y":
                year = moment.year + 543 if self.is_buddhist else moment.year if moment.year > 0 else 1 - moment.year
                number = year % 100 if size == 2 else year
            case "M" | "L" if size < 3:
                number = local.month
            case "d":
                number = local.day
            case "h":
                number = local.hour % 12 or 12
            case "K":
                number = local.hour % 12
            case "H":
                number = local.hour
            case "k":
                number = local.hour or 24
            case "m":
                number = local.minute
            case "s":
                number = local.second
            case "S":
                number = local.microsecond // 10 ** (6 - size)
            case _:
                return self._name(field, moment, pattern)
        text = str(number).zfill(size)
        return text.translate(self.digits) if self.digits else text

    def _name(self, field: str, moment: Moment, pattern: Pattern) -> str:
        cldr, local, letter = self.locale.cldr, moment.local, field[0]
        width, context = _WIDTHS.get(len(field), "abbreviated"), "stand-alone" if letter in "Lc" else "format"
        name: str
        if letter in "ML":
            name = cldr.months[context][width][local.month]
        elif letter in "Ec":
            name = cldr.days[context][width][local.weekday()]
        elif letter == "G" and self.is_buddhist:
            name = "พ.ศ." if self.locale.language == "th" else "BE"
        elif letter == "G":
            name = cldr.eras[width][int(moment.year > 0)]
        elif letter in "abB":
            by_width = cldr.day_periods["format"]
            names = self.locale.entry(corrections.DAY_PERIODS) if letter == "a" else None
            names = names or {**by_width["abbreviated"], **by_width[width]}
            flexible = names.get(self._day_period(local, pattern)) if letter == "B" else None
            name = flexible or names["am" if local.hour < 12 else "pm"]
        else:
            name = self.zone.display_name(self.locale, field, local).translate(self.digits)
        return name.replace("\u202f", " ")

    def _day_period(self, local: datetime, pattern: Pattern) -> str:
        """https://unicode.org/reports/tr35/tr35-dates.html#Day_Period_Rule_Sets"""
        rules = self.locale.cldr.day_period_rules.get(None, {})
        shown = {kind for kind, _ in pattern}
        is_on_the_hour = not (local.minute and "minute" in shown) and not (local.second and "second" in shown)
        if local.hour == 12 and is_on_the_hour and "noon" in rules:
            return "noon"
        time, day = local.hour * 3600, 86_400
        for period, (rule, *_) in rules.items():
            if "from" in rule and (time - rule["from"]) % day < (rule["before"] - rule["from"]) % day:
                return str(period)
        return ""
