"""Time zones and their names. https://tc39.es/ecma402/#sec-use-of-iana-time-zone-database"""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from hostobjects.idl import RangeError
from hostobjects.intl import corrections
from hostobjects.intl.locales import ResolvedLocale
from hostobjects.intl.tags import global_table

_OFFSET = re.compile("([-+])([01][0-9]|2[0-3])(?::?([0-5][0-9]))?")
# Chromium reports CLDR's identifiers, which never follow a renaming.
_OLD_NAMES = {
    "Africa/Asmara": "Africa/Asmera", "America/Argentina/Buenos_Aires": "America/Buenos_Aires",
    "America/Argentina/Cordoba": "America/Cordoba", "America/Argentina/Mendoza": "America/Mendoza",
    "America/Indiana/Indianapolis": "America/Indianapolis", "America/Kentucky/Louisville": "America/Louisville",
    "America/Nuuk": "America/Godthab", "Asia/Ho_Chi_Minh": "Asia/Saigon", "Asia/Kathmandu": "Asia/Katmandu",
    "Asia/Kolkata": "Asia/Calcutta", "Asia/Yangon": "Asia/Rangoon", "Atlantic/Faroe": "Atlantic/Faeroe",
    "Europe/Kyiv": "Europe/Kiev", "Etc/UTC": "UTC", "Etc/GMT": "UTC",
}  # fmt: skip


# ICU also takes Java's abbreviations, and pages use them.
_ABBREVIATIONS = {
    "AET": "Australia/Sydney", "AST": "America/Anchorage", "BET": "America/Sao_Paulo", "BST": "Asia/Dhaka",
    "CAT": "Africa/Maputo", "CST": "America/Chicago", "CTT": "Asia/Shanghai", "EAT": "Africa/Nairobi",
    "ECT": "Europe/Paris", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo", "NST": "Pacific/Auckland",
    "PST": "America/Los_Angeles",
}  # fmt: skip


@cache
def _identifiers() -> dict[str, str]:
    """The primary identifier of every name, by that name in lower case."""
    fixed = ["Etc/UTC", "Etc/GMT", *(f"Etc/GMT{hours:+}" for hours in range(-14, 13) if hours)]
    names = {name: name for name in (*global_table("zone_territories"), *fixed)}
    return {name.lower(): primary for name, primary in (names | _ABBREVIATIONS | global_table("zone_aliases")).items()}


def zone_names(region: str | None = None) -> list[str]:
    zones = global_table("zone_territories").items()
    return sorted(_OLD_NAMES.get(zone, zone) for zone, at in zones if region in (None, at) and "Etc/" not in zone)


class TimeZone:
    def __init__(self, name: str) -> None:
        self.rules: tzinfo = UTC
        if offset := _OFFSET.fullmatch(name):
            sign, hours, minutes = offset.groups("00")
            self.key = f"{sign}{hours}:{minutes}".replace("-00:00", "+00:00")
            self.rules = timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
        elif name == "UTC":
            self.key = "Etc/UTC"
        else:
            try:
                self.key = _identifiers()[name.lower()]
                self.rules = ZoneInfo(self.key)
            except (KeyError, ZoneInfoNotFoundError):
                raise RangeError(f"Invalid time zone specified: {name}") from None
        self.name = _OLD_NAMES.get(self.key, self.key)

    def display_name(self, locale: ResolvedLocale, field: str, moment: datetime) -> str:
        """https://unicode.org/reports/tr35/tr35-dates.html#Time_Zone_Format_Terminology"""
        width = "long" if len(field) == 4 else "short"
        offset = moment.utcoffset() or timedelta()
        # Winter has the lesser offset, also where the database calls it a negative saving.
        offsets = {moment.replace(month=month, day=1).utcoffset() or timedelta() for month in (1, 7)}
        name = None
        if field[0] == "z":
            name = self._names(locale, width).get("daylight" if offset > min(offsets) else "standard")
        elif field[0] == "v" and "Etc/" not in self.key:
            names = self._names(locale, width)
            name = (len(offsets) == 1 and names.get("standard")) or names.get("generic")
            if not name and (place := self._place(locale)):
                name = locale.cldr.zone_formats["region"] % place
        return name or _offset_name(locale, offset, width)

    def _names(self, locale: ResolvedLocale, width: str) -> dict[str, str]:
        key = "Etc/UTC" if self.name == "UTC" else self.key
        meta_zone, meta_zones = global_table("meta_zones").get(key), locale.cldr.meta_zones
        sources = [meta_zones.get(meta_zone, {}), locale.cldr.time_zones.get(key, {})]
        if meta_zone in ("British", "Irish"):
            sources.insert(0, meta_zones.get("GMT", {}))
        return {kind: name for source in sources for kind, name in source.get(width, {}).items() if "∅" not in name}

    def _place(self, locale: ResolvedLocale) -> str | None:
        region = global_table("zone_territories").get(self.key)
        if region in (None, "001"):
            return None
        if len(global_table("territory_zones")[region]) == 1 or self.key in ("Europe/Berlin", "Asia/Shanghai"):
            return str(locale.cldr.territories.get(region, region))
        return str(locale.cldr.time_zones.get(self.key, {}).get("city", self.key.rpartition("/")[2].replace("_", " ")))


def _offset_name(locale: ResolvedLocale, offset: timedelta, width: str) -> str:
    minutes, seconds = divmod(int(abs(offset).total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    text = (
        f"{hours:02}:{minutes:02}" if width == "long" else f"{hours}:{minutes:02}" if minutes or seconds else f"{hours}"
    )
    text += f":{seconds:02}" if seconds else ""
    minus = "−" if locale.is_among("fr sv") else "-"
    template: str = locale.entry(corrections.GMT_FORMATS) or locale.cldr.zone_formats["gmt"]
    return template % ((minus if offset < timedelta() else "+") + text)
