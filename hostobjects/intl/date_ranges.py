"""https://unicode.org/reports/tr35/tr35-dates.html#intervalFormats"""

from __future__ import annotations

from hostobjects.intl.date_fields import FieldWriter, Moment
from hostobjects.intl.date_patterns import (
    DATE_FIELDS,
    TIME_FIELDS,
    Offer,
    Pattern,
    Skeleton,
    best_pattern,
    distance,
    joined,
    only,
    parse_pattern,
    skeleton_of,
    with_hour_letter,
)
from hostobjects.intl.locales import ResolvedLocale
from hostobjects.intl.parts import Records, fill, range_records, records_of

# From the largest to the smallest, with the keys that CLDR's interval patterns may have for each.
_UNITS = {
    "era": "G", "year": "y", "month": "M", "day": "d", "dayPeriod": "aBhH", "hour": "hH", "minute": "m", "second": "",
    "fractionalSecond": "",
}  # fmt: skip
_DATE_UNITS = {"day": "d", "month": "M", "year": "y", "era": "G"}


def _largest_difference(start: Moment, end: Moment, skeleton: Skeleton) -> str | None:
    """None if the moments differ in nothing that the skeleton is fine enough to show."""

    def units(moment: Moment) -> tuple[int, ...]:
        local = moment.local
        time = local.hour // 12, local.hour, local.minute, local.second, local.microsecond
        return moment.year > 0, moment.year, local.month, local.day, *time

    names = list(_UNITS)
    shown = {"day" if kind == "weekday" else kind for kind in skeleton}
    for index, (first, second) in enumerate(zip(units(start), units(end), strict=True)):
        if first != second:
            return names[index] if shown.intersection(names[index:]) else None
    return None


def _interval(locale: ResolvedLocale, wanted: Skeleton, difference: str) -> Pattern | None:
    """A pattern that has some fields twice: for the start, then for the end."""
    formats = locale.cldr.interval_formats
    offers = [(skeleton_of(parse_pattern(key)), patterns) for key, patterns in formats.items() if key]
    offers = [offer for offer in offers if offer[0].keys() == wanted.keys()]
    if offers:
        skeleton, patterns = min(offers, key=lambda offer: distance(wanted, offer[0]))
        for key in _UNITS[difference]:
            if key in patterns:
                # A range keeps the locale's own hour width.
                widths = {kind: field for kind, field in wanted.items() if kind != "hour"}
                return Offer(skeleton, parse_pattern("".join(patterns[key]))).adjusted(widths)
    return None


def _twice(locale: ResolvedLocale, pattern: Pattern) -> Pattern:
    return fill(locale.cldr.interval_formats[None].replace("\u2009", " "), pattern, pattern)


def _range_pattern(locale: ResolvedLocale, pattern: Pattern, difference: str) -> Pattern:
    skeleton = skeleton_of(pattern)
    date, time = only(skeleton, DATE_FIELDS), only(skeleton, TIME_FIELDS)
    if difference not in _DATE_UNITS:
        times = _interval(locale, time, difference) or _twice(locale, best_pattern(locale, time))
        return joined(locale, "medium", best_pattern(locale, date) if date else [], times, at_time=False)
    # The ends must show the unit in which they differ, and those between it and the largest that was asked for.
    units = list(_DATE_UNITS)
    smallest = 0 if time else min(units.index("day" if kind == "weekday" else kind) for kind in date)
    date = {
        unit: _DATE_UNITS[unit] for unit in units[smallest : max(units.index(difference) + 1, 0 if date else 3)]
    } | date
    found = None if time else _interval(locale, date, difference)
    return found or _twice(locale, best_pattern(locale, date | time))


def format_range(writer: FieldWriter, pattern: Pattern, start: Moment, end: Moment) -> Records:
    skeleton = skeleton_of(pattern)
    difference = _largest_difference(start, end, skeleton)
    if difference is None:
        return records_of(writer.write(pattern, start), source="shared")
    both = with_hour_letter(_range_pattern(writer.locale, pattern, difference), skeleton.get("hour", "H")[0])
    places: dict[str, list[int]] = {}
    for index, (kind, _) in enumerate(both):
        places.setdefault(kind, []).append(index)
    repeated = [indexes for kind, indexes in places.items() if kind != "literal" and len(indexes) > 1]
    if not repeated:
        return records_of(writer.write(both, start), source="shared")
    firsts, seconds = [indexes[0] for indexes in repeated], [indexes[-1] for indexes in repeated]
    cuts = min(firsts), max(firsts) + 1, min(seconds), max(seconds) + 1
    parts = writer.write(both[: cuts[2]], start) + writer.write(both[cuts[2] :], end)
    return range_records(*(parts[low:high] for low, high in zip((0, *cuts), (*cuts, None), strict=True)))
