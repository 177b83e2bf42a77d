"""https://tc39.es/ecma402/#datetimeformat-objects"""

from __future__ import annotations

from hostobjects.intl.date_fields import CALENDARS, FieldWriter
from hostobjects.intl.date_patterns import (
    STYLES,
    Pattern,
    Skeleton,
    best_pattern,
    joined,
    parse_pattern,
    skeleton_of,
    with_hour_letter,
)
from hostobjects.intl.locales import Request, ResolvedLocale
from hostobjects.intl.options import Options
from hostobjects.intl.parts import Part, RangeFormat, Records
from hostobjects.intl.time_zones import TimeZone

HOUR_CYCLES = {"h11": "K", "h12": "h", "h23": "H", "h24": "k"}
_NAMES = {"short": 1, "long": 4, "narrow": 5}
_NUMBERS = {"numeric": 1, "2-digit": 2}
# Each component's pattern letter, and how often it is repeated for each value.
_COMPONENTS = {
    "weekday": ("E", _NAMES),
    "era": ("G", _NAMES),
    "year": ("y", _NUMBERS),
    "month": ("M", _NUMBERS | _NAMES | {"short": 3}),
    "day": ("d", _NUMBERS),
    "dayPeriod": ("B", _NAMES),
    "hour": ("H", _NUMBERS),
    "minute": ("m", _NUMBERS),
    "second": ("s", _NUMBERS),
}
_ZONE_NAMES = {
    "short": "z", "long": "zzzz", "shortOffset": "O", "longOffset": "OOOO", "shortGeneric": "v", "longGeneric": "vvvv",
}  # fmt: skip
_DATE = "weekday", "year", "month", "day"
_TIME = "dayPeriod", "hour", "minute", "second", "fractionalSecond"
_NUMERIC_DATE = {"year": "y", "month": "M", "day": "d"}
_NUMERIC_TIME = {"hour": "H", "minute": "m", "second": "s"}


def preferred_hour_cycle(locale: ResolvedLocale) -> str:
    hour = skeleton_of(parse_pattern(locale.cldr.time_formats["short"].pattern))["hour"]
    return "h12" if hour[0] in "hK" else "h23"


def preferred_calendar(locale: ResolvedLocale) -> str:
    return "buddhist" if locale.tag.maximized().region == "TH" else "gregory"


def _components(options: Options) -> Skeleton:
    skeleton = {}
    for name, (letter, widths) in _COMPONENTS.items():
        if width := options.choice(name, " ".join(widths), None):
            skeleton[name] = letter * widths[width]
    if digits := options.integer("fractionalSecondDigits", 1, 3, None):
        skeleton["fractionalSecond"] = "S" * digits
    if zone_name := options.choice("timeZoneName", " ".join(_ZONE_NAMES), None):
        skeleton["timeZoneName"] = _ZONE_NAMES[zone_name]
    return skeleton


def _resolved_components(pattern: Pattern) -> dict[str, object]:
    fields = dict(pattern)
    resolved: dict[str, object] = {}
    for name, (_, widths) in _COMPONENTS.items():
        if (field := fields.get(name)) and field[0] != "a":
            fallback = "numeric" if name == "year" else "short"
            resolved[name] = next((width for width, size in widths.items() if size == len(field)), fallback)
    resolved["fractionalSecondDigits"] = len(fields.get("fractionalSecond", "")) or None
    resolved["timeZoneName"] = next((name for name, f in _ZONE_NAMES.items() if f == fields.get("timeZoneName")), None)
    return resolved


class DateTimeFormat(RangeFormat):
    OPTIONS = (
        f"localeMatcher calendar numberingSystem hour12 hourCycle timeZone {' '.join(_COMPONENTS)} "
        "fractionalSecondDigits timeZoneName formatMatcher dateStyle timeStyle"
    )
    REQUIRED: tuple[str, ...] = _DATE + _TIME
    """Without any of these components, the format gets the DEFAULTS."""
    DEFAULTS = _NUMERIC_DATE

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        options, locale = request.options, self.locale
        calendar = locale.keyword_option("ca", CALENDARS, "calendar") or preferred_calendar(locale)
        numbering = locale.numbering()
        cycle = self._hour_cycle(options)
        zone_name = options.text("timeZone")
        zone = TimeZone(request.default_time_zone if zone_name is None else zone_name)
        self.writer = FieldWriter(locale, numbering, calendar, zone)

        skeleton = _components(options)
        has_own_hour = "hour" in skeleton
        date_style, time_style = (options.choice(name, " ".join(STYLES), None) for name in ("dateStyle", "timeStyle"))
        if date_style or time_style:
            if skeleton:
                raise TypeError(f"Can't set option {next(iter(skeleton))} when dateStyle or timeStyle is used")
            if (date_style and "day" not in self.REQUIRED) or (time_style and "hour" not in self.REQUIRED):
                raise TypeError(f"Invalid option : {'timeStyle' if 'day' in self.REQUIRED else 'dateStyle'}")
            pattern = self._styled(date_style, time_style, HOUR_CYCLES[cycle])
            components: dict[str, object] = {"dateStyle": date_style, "timeStyle": time_style}
        else:
            if skeleton.keys().isdisjoint(self.REQUIRED):
                skeleton |= self.DEFAULTS
            pattern = best_pattern(locale, dict(with_hour_letter(list(skeleton.items()), HOUR_CYCLES[cycle])))
            components = _resolved_components(pattern)
        # Departure: as in Chromium, an hour that was not asked for keeps the locale's way to write 0 and 12.
        self.pattern = with_hour_letter(pattern, HOUR_CYCLES[cycle]) if has_own_hour or time_style else pattern

        self.resolved = {"calendar": calendar, "numberingSystem": numbering.name, "timeZone": zone.name}
        if time_style or "hour" in skeleton:
            self.resolved |= {"hourCycle": cycle, "hour12": cycle in ("h11", "h12")}
        self.resolved |= components

    def _hour_cycle(self, options: Options) -> str:
        option = options.choice("hourCycle", " ".join(HOUR_CYCLES), None)
        if (twelve := options.flag("hour12")) is not None:
            return ("h11" if self.locale.language == "ja" else "h12") if twelve else "h23"
        return self.locale.keyword("hc", HOUR_CYCLES, option) or preferred_hour_cycle(self.locale)

    def _styled(self, date_style: str | None, time_style: str | None, hour: str) -> Pattern:
        cldr = self.locale.cldr
        date = parse_pattern(cldr.date_formats[date_style].pattern) if date_style else []
        time = parse_pattern(cldr.time_formats[time_style].pattern) if time_style else []
        if time and (dict(time)["hour"][0] in "hK") != (hour in "hK"):
            time = best_pattern(self.locale, skeleton_of(with_hour_letter(time, hour)))
        return joined(self.locale, date_style or "short", date, time)

    def parts(self, value: str) -> list[Part]:
        return self.writer.write(self.pattern, self.writer.moment(value))

    def format_range_to_parts(self, start: str, end: str) -> Records:
        from hostobjects.intl.date_ranges import format_range

        return format_range(self.writer, self.pattern, self.writer.moment(start), self.writer.moment(end))


class LocaleString(DateTimeFormat):
    """The format of `Date.prototype.toLocaleString`."""

    DEFAULTS = _NUMERIC_DATE | _NUMERIC_TIME


class LocaleDateString(DateTimeFormat):
    REQUIRED = _DATE


class LocaleTimeString(DateTimeFormat):
    REQUIRED = _TIME
    DEFAULTS = _NUMERIC_TIME
