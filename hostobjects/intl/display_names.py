"""https://tc39.es/ecma402/#intl-displaynames-objects"""

from __future__ import annotations

import re
from collections.abc import Callable

from hostobjects.idl import UNDEFINED, RangeError, Undefined
from hostobjects.intl.currencies import CURRENCY, currency_symbol
from hostobjects.intl.locales import Request
from hostobjects.intl.options import KEYWORD_VALUE
from hostobjects.intl.parts import Service
from hostobjects.intl.tags import REGION, SCRIPT, parse_tag

# Departure: Babel has no names for calendars and date fields, so they are English in every locale.
_FIELDS = {
    "era": "era", "year": "year", "quarter": "quarter", "month": "month", "weekOfYear": "week",
    "weekday": "day of the week", "day": "day", "dayPeriod": "AM/PM", "hour": "hour", "minute": "minute",
    "second": "second", "timeZoneName": "time zone",
}  # fmt: skip
_CALENDARS = {
    name: f"{name.title()} Calendar"
    for name in ("buddhist", "chinese", "coptic", "dangi", "ethiopic", "hebrew", "japanese", "persian")
} | {"gregory": "Gregorian Calendar", "islamic": "Hijri Calendar", "roc": "Minguo Calendar"}
_CODES: dict[str, tuple[re.Pattern[str], Callable[[str], str]]] = {
    "region": (REGION, str.upper),
    "script": (SCRIPT, str.title),
    "currency": (CURRENCY, str.upper),
    "calendar": (KEYWORD_VALUE, str.lower),
    "dateTimeField": (re.compile("|".join(_FIELDS)), str),
}
_QUALIFIED = {"zh": ("{}（{}）", "，"), "ja": ("{} ({})", "、"), "ko": ("{}({})", ", ")}


class DisplayNames(Service):
    OPTIONS = "localeMatcher style type fallback languageDisplay"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        options = request.options
        self.style = options.choice("style", "narrow short long", "long")
        self.kind = options.choice("type", f"language {' '.join(_CODES)}", "")
        if not self.kind:
            raise TypeError("Intl.DisplayNames needs the option `type`")
        self.fallback = options.choice("fallback", "code none", "code")
        self.language_display = options.choice("languageDisplay", "dialect standard", "dialect")
        self.resolved = {"style": self.style, "type": self.kind, "fallback": self.fallback}
        if self.kind == "language":
            self.resolved["languageDisplay"] = self.language_display

    def of(self, code: str) -> str | Undefined:
        if self.kind == "language":
            code = str(parse_tag(code))
            name = self._language_name(code)
        else:
            syntax, normalize = _CODES[self.kind]
            if not syntax.fullmatch(code):
                raise RangeError(f"invalid {self.kind} code: {code}")
            code = normalize(code)
            name = self._name(code)
        return name or (code if self.fallback == "code" else UNDEFINED)

    def _name(self, code: str) -> str | None:
        cldr = self.locale.cldr
        if self.kind == "currency" and self.style != "long" and code in cldr.currencies:
            return currency_symbol(self.locale, code, "symbol" if self.style == "short" else "narrowSymbol")
        tables = {"region": cldr.territories, "script": cldr.scripts, "currency": cldr.currencies}
        name: str | None = (tables | {"calendar": _CALENDARS, "dateTimeField": _FIELDS})[self.kind].get(code)
        return name

    def _language_name(self, code: str) -> str | None:
        """https://unicode.org/reports/tr35/tr35-general.html#locale_display_name_algorithm"""
        tag, cldr = parse_tag(code), self.locale.cldr
        if tag.base_name != code:
            raise RangeError(f"invalid language code: {code}")
        is_dialect = self.language_display == "dialect"
        dialects = [(tag.script, tag.region)] if tag.script and tag.region else [(tag.script or tag.region,)]
        for named in *(dialects if is_dialect else []), ():
            if name := cldr.languages.get("_".join([tag.language, *named])):
                break
        else:
            return None
        subtags = [(cldr.scripts, tag.script), (cldr.territories, tag.region)]
        subtags += [(cldr.variants, variant) for variant in tag.variants.upper().split("-")]
        details = [table.get(subtag, subtag) for table, subtag in subtags if subtag and subtag not in named]
        template, comma = _QUALIFIED.get(self.locale.language, ("{} ({})", ", "))
        return template.format(name, comma.join(details)) if details else str(name)
