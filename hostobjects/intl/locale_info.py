"""What `Intl.Locale` knows. https://tc39.es/ecma402/#locale-objects"""

from __future__ import annotations

import re
from typing import Any

from hostobjects.idl import UNDEFINED, RangeError
from hostobjects.intl.collation_rules import COLLATIONS, collations_of
from hostobjects.intl.date_fields import CALENDARS
from hostobjects.intl.date_format import preferred_calendar, preferred_hour_cycle
from hostobjects.intl.locales import NUMBERING_SYSTEMS, Request, ResolvedLocale
from hostobjects.intl.options import KEYWORD_VALUE, Options
from hostobjects.intl.tags import LANGUAGE, REGION, SCRIPT, VARIANTS, global_table, parse_tag
from hostobjects.intl.time_zones import zone_names
from hostobjects.intl.units import UNITS

_SUBTAGS = {"language": LANGUAGE, "script": SCRIPT, "region": REGION, "variants": VARIANTS}
_KEYWORDS = {
    "calendar": ("ca", KEYWORD_VALUE),
    "collation": ("co", KEYWORD_VALUE),
    "firstDayOfWeek": ("fw", re.compile(f"[0-7]|{KEYWORD_VALUE.pattern}")),
    "hourCycle": ("hc", re.compile("h11|h12|h23|h24")),
    "caseFirst": ("kf", re.compile("upper|lower|false")),
    "numberingSystem": ("nu", KEYWORD_VALUE),
}
_WEEKDAYS = "mon", "tue", "wed", "thu", "fri", "sat", "sun"


class Locale:
    OPTIONS = f"{' '.join(_SUBTAGS)} {' '.join(_KEYWORDS)} numeric"

    def __init__(self, request: Request) -> None:
        options, tag = request.options, parse_tag(request.tags[0])
        subtags: dict[str, Any] = {
            name: options.matching(name, syntax) or getattr(tag, name) for name, syntax in _SUBTAGS.items()
        }
        keywords = {
            key: value.lower() for name, (key, syntax) in _KEYWORDS.items() if (value := options.matching(name, syntax))
        }
        if keywords.get("fw", "").isdigit():
            keywords["fw"] = _WEEKDAYS[int(keywords["fw"]) % 7 - 1]
        if (numeric := options.flag("numeric")) is not None:
            keywords["kn"] = str(numeric).lower()
        self.tag = parse_tag(str(tag._replace(**subtags).with_keywords(keywords)))
        self.keywords = dict(self.tag.keywords)

    def _resolved(self) -> ResolvedLocale:
        return ResolvedLocale(Request((str(self.tag),), Options("Locale"), "en", "UTC"))

    def to_string(self) -> str:
        return str(self.tag)

    def field(self, name: str) -> object:
        if name in _SUBTAGS:
            return getattr(self.tag, name) or UNDEFINED
        if name in _KEYWORDS:
            return self.keywords.get(_KEYWORDS[name][0], UNDEFINED)
        return self.keywords.get("kn") == "" if name == "numeric" else self.tag.base_name

    def maximize(self) -> str:
        return str(self.tag.maximized())

    def minimize(self) -> str:
        return str(self.tag.minimized())

    def get_calendars(self) -> list[str]:
        return [self.keywords.get("ca") or preferred_calendar(self._resolved())]

    def get_collations(self) -> list[str]:
        return [self.keywords["co"]] if "co" in self.keywords else collations_of(self.tag.language)

    def get_hour_cycles(self) -> list[str]:
        return [self.keywords.get("hc") or preferred_hour_cycle(self._resolved())]

    def get_numbering_systems(self) -> list[str]:
        return [self.keywords.get("nu") or self._resolved().numbering().name]

    def get_time_zones(self) -> object:
        return zone_names(self.tag.region) if self.tag.region else UNDEFINED

    def get_text_info(self) -> dict[str, str]:
        return {"direction": self._resolved().cldr.text_direction}

    def get_week_info(self) -> dict[str, object]:
        # Week data belongs to the region, which a bare language only implies.
        regional = self.tag.maximized()._replace(script="")
        cldr = ResolvedLocale(Request((str(regional),), Options("Locale"), "en", "UTC")).cldr
        asked = self.keywords.get("fw")
        first = _WEEKDAYS.index(asked) if asked in _WEEKDAYS else cldr.first_week_day
        return {"firstDay": first + 1, "weekend": sorted({cldr.weekend_start + 1, cldr.weekend_end + 1})}


def supported_values(key: str) -> list[str]:
    """https://tc39.es/ecma402/#sec-intl.supportedvaluesof"""
    if key == "timeZone":
        return zone_names()
    if key == "currency":
        return sorted(global_table("all_currencies"))
    values = {"calendar": CALENDARS, "collation": COLLATIONS, "numberingSystem": NUMBERING_SYSTEMS, "unit": UNITS}
    if key not in values:
        raise RangeError(f"Invalid key : {key}")
    return sorted(values[key])
