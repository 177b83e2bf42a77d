"""From the fields that are wanted to a locale's pattern, as ICU finds it.

https://unicode.org/reports/tr35/tr35-dates.html#availableFormats_appendItems
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from hostobjects.intl import corrections
from hostobjects.intl.locales import ResolvedLocale
from hostobjects.intl.parts import Part, fill

Pattern = list[Part]
"""Literals, and fields such as ("month", "MMM")."""
Skeleton = dict[str, str]
"""The fields alone: {"month": "MMM"}."""

DATE_FIELDS = "era", "year", "month", "weekday", "day"
TIME_FIELDS = "dayPeriod", "hour", "minute", "second", "fractionalSecond", "timeZoneName"
STYLES = "full", "long", "medium", "short"
_LETTERS = "G", "yY", "ML", "Ec", "d", "abB", "hKHk", "m", "s", "S", "zOv"
_KINDS = {letter: kind for kind, letters in zip(DATE_FIELDS + TIME_FIELDS, _LETTERS, strict=True) for letter in letters}
_LETTER_DISTANCE = {"L": 1, "c": 2, "Y": 1, "K": 1, "H": 10, "k": 11, "b": 1, "B": 3, "O": 1, "v": 2}
_TOKEN = re.compile(r"(([a-zA-Z])\2*)|'((?:[^']|'')*)'|([^a-zA-Z']+)")
_MISSING = 0x1000
# Chromium shows plain spaces, for the sake of pages that parse what it formats.
_PLAIN_SPACES = str.maketrans("\u202f\u2009", "  ")


def parse_pattern(text: str) -> Pattern:
    return [
        (_KINDS.get(letter, "unknown"), field) if field else ("literal", plain or quoted.replace("''", "'") or "'")
        for field, letter, quoted, plain in _TOKEN.findall(text.translate(_PLAIN_SPACES))
    ]


def skeleton_of(pattern: Iterable[Part]) -> Skeleton:
    """A 12-hour clock implies a day period, and a 24-hour clock excludes it."""
    skeleton = {kind: field for kind, field in pattern if kind != "literal"}
    if hour := skeleton.get("hour"):
        period = skeleton.pop("dayPeriod", "a")
        if hour[0] in "hK":
            skeleton["dayPeriod"] = period
    return skeleton


def only(skeleton: Skeleton, kinds: Iterable[str]) -> Skeleton:
    return {kind: skeleton[kind] for kind in kinds if kind in skeleton}


def _is_numeric(field: str) -> bool:
    return field[0] in "yYdhKHkmsS" or (field[0] in "ML" and len(field) < 3)


def _position(field: str) -> int:
    """Where a field lies on a line on which similar forms are close."""
    letter = 16 * _LETTER_DISTANCE.get(field[0], 0)
    if _is_numeric(field):
        return 256 + letter + len(field)
    return -256 - letter - {4: 4, 5: 1, 6: 2}.get(len(field), 3)


def distance(wanted: Skeleton, offered: Skeleton) -> int:
    return sum(
        abs(_position(field) - _position(offered[kind])) if kind in offered else _MISSING
        for kind, field in wanted.items()
    )


class Offer(NamedTuple):
    skeleton: Skeleton
    pattern: Pattern
    is_deliberate: bool = True
    """The locale chose this pattern for this skeleton, so where their widths differ, it means it."""

    def adjusted(self, wanted: Skeleton) -> Pattern:
        return [(kind, self._field(kind, field, wanted.get(kind))) for kind, field in self.pattern]

    def _field(self, kind: str, field: str, wanted: str | None) -> str:
        if wanted is None or kind in ("minute", "second") or (kind, wanted) == ("dayPeriod", "a"):
            return field
        letter = field[0] if kind in ("year", "month", "weekday", "hour") else wanted[0]
        offered = self.skeleton.get(kind, field)
        keeps_width = len(offered) == len(wanted) or _is_numeric(offered) != _is_numeric(field)
        if self.is_deliberate and keeps_width and kind != "timeZoneName":
            return letter * len(field)
        return letter * (max(len(wanted), 3) if kind == "weekday" else len(wanted))


_OFFERS: dict[str, list[Offer]] = {}


def _offers(locale: ResolvedLocale) -> list[Offer]:
    if locale.identifier in _OFFERS:
        return _OFFERS[locale.identifier]
    cldr = locale.cldr
    # Ordinal days and years with an apostrophe are for callers that ask for them by name.
    listed = {key: value.pattern for key, value in cldr.datetime_skeletons.items() if not re.search("ddd|yy", key)}
    listed |= locale.entry(corrections.SKELETONS) or {}
    offers = [Offer(skeleton_of(parse_pattern(key)), parse_pattern(pattern)) for key, pattern in listed.items()]
    styled = [formats[style].pattern for style in STYLES for formats in (cldr.date_formats, cldr.time_formats)]
    for text in *styled, *(letters[0] for letters in _LETTERS):
        pattern = parse_pattern(text)
        offers.append(Offer(skeleton_of(pattern), pattern, is_deliberate=False))
    _OFFERS[locale.identifier] = offers
    return offers


def _closest(locale: ResolvedLocale, wanted: Skeleton) -> Offer:
    usable = (offer for offer in _offers(locale) if offer.skeleton.keys() <= wanted.keys())
    return min(usable, key=lambda offer: (distance(wanted, offer.skeleton), "year" not in offer.skeleton))


def _with_appended(locale: ResolvedLocale, wanted: Skeleton) -> Pattern:
    """The closest pattern, followed by patterns for the fields that it lacks."""
    pattern: Pattern = []
    while wanted:
        offer = _closest(locale, wanted)
        found, last = offer.adjusted(wanted), list(offer.skeleton)[-1]
        if not pattern:
            pattern = found
        elif last in ("era", "year", "weekday", "timeZoneName"):
            pattern = fill("{0} {1}", pattern, found)
        else:
            pattern = fill(f"{{0}} ({last}: {{1}})", pattern, found)
        wanted = {kind: field for kind, field in wanted.items() if kind not in offer.skeleton}
    return pattern


def joined(locale: ResolvedLocale, style: str, date: Pattern, time: Pattern, at_time: bool = True) -> Pattern:
    if not date or not time:
        return date or time
    template = locale.cldr.datetime_formats[style]
    if at_time and (templates := locale.entry(corrections.AT_TIME)):
        template = templates[STYLES.index(style)]
    elif at_time and style in ("full", "long"):
        # The words of "tomorrow at 5" are mostly those of "May 1 at 5".
        template = locale.data["datetime_formats_relative"].get(style, template)
    return fill(template.replace("'", "").translate(_PLAIN_SPACES), time, date)


def best_pattern(locale: ResolvedLocale, skeleton: Skeleton) -> Pattern:
    wanted = skeleton_of(skeleton.items())
    fraction = wanted.pop("fractionalSecond", None) if "second" in wanted else None
    offer = _closest(locale, wanted)
    if offer.skeleton.keys() == wanted.keys():
        pattern = offer.adjusted(wanted)
    else:
        month = len(wanted.get("month", ""))
        style = ("full" if "weekday" in wanted else "long") if month == 4 else "medium" if month == 3 else "short"
        date, time = (_with_appended(locale, only(wanted, kinds)) for kinds in (DATE_FIELDS, TIME_FIELDS))
        pattern = joined(locale, style, date, time)
    if fraction:
        after = 1 + [kind for kind, _ in pattern].index("second")
        pattern[after:after] = (
            ("literal", locale.cldr.number_symbols["latn"]["decimal"]),
            ("fractionalSecond", fraction),
        )
    return pattern


def with_hour_letter(pattern: Pattern, letter: str) -> Pattern:
    return [(kind, letter * len(field) if kind == "hour" else field) for kind, field in pattern]
