"""The services that choose words: plural rules, relative times and lists."""

from __future__ import annotations

import re
from decimal import Decimal

from hostobjects.idl import RangeError
from hostobjects.intl.locales import Request
from hostobjects.intl.number_format import NOTATIONS, NumberFormat
from hostobjects.intl.options import Options
from hostobjects.intl.parts import Part, Records, Service, fill, records_of, text_of
from hostobjects.intl.rounding import DIGIT_OPTIONS, Rounding, parse_number

_CATEGORIES = "zero", "one", "two", "few", "many", "other"
_TIME_UNITS = "second", "minute", "hour", "day", "week", "month", "quarter", "year"
_LIST_TYPES = {"conjunction": "standard", "disjunction": "or", "unit": "unit"}
# A conjunction changes before a word that starts with its own sound.
_SPANISH_CONJUNCTIONS = (" y ", " e ", r"i|hi(?![ae])"), (" o ", " u ", r"o|ho|8|11(?: |$)")


class PluralRules(Service):
    """https://tc39.es/ecma402/#pluralrules-objects"""

    OPTIONS = f"localeMatcher type notation {DIGIT_OPTIONS}"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        kind = request.options.choice("type", "cardinal ordinal", "cardinal")
        notation = request.options.choice("notation", NOTATIONS, "standard")
        self.rounding = Rounding(request.options, compact=notation == "compact")
        self.rule = self.locale.cldr.plural_form if kind == "cardinal" else self.locale.cldr.ordinal_form
        categories = [each for each in _CATEGORIES if each == "other" or each in self.rule.tags]
        self.resolved = {"type": kind, "notation": notation, **self.rounding.resolved_digits()}
        self.resolved |= {"pluralCategories": categories, **self.rounding.resolved_modes()}

    def select(self, value: str) -> str:
        number = parse_number(value)
        return self.rule(Decimal(self.rounding.digits(number))) if number.is_finite() else "other"

    def select_range(self, start: str, end: str) -> str:
        if "NaN" in (start, end):
            raise RangeError("a range cannot start or end at NaN")
        # Departure: Babel has no plural ranges. In most languages and cases the end decides.
        return self.select(end)


class RelativeTimeFormat(Service):
    """https://tc39.es/ecma402/#relativetimeformat-objects"""

    OPTIONS = "localeMatcher numberingSystem style numeric"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        numbering = self.locale.numbering().name
        self.style = request.options.choice("style", "long short narrow", "long")
        self.numeric = request.options.choice("numeric", "always auto", "always")
        self.numbers = NumberFormat(request._replace(options=Options("NumberFormat", [("numberingSystem", numbering)])))
        self.resolved = {"style": self.style, "numeric": self.numeric, "numberingSystem": numbering}

    def _parts(self, value: str, unit: str) -> list[Part]:
        number = parse_number(value)
        if not number.is_finite():
            raise RangeError(f"Invalid time value: {value}")
        if unit not in _TIME_UNITS:
            raise RangeError(f"Invalid unit argument for format() '{unit}'")
        field = self.locale.data["date_fields"][unit if self.style == "long" else f"{unit}-{self.style}"]
        if self.numeric == "auto" and (phrase := field.get("relative", {}).get(number)):
            return [("literal", phrase)]
        templates = field["past" if number.is_signed() else "future"]
        category = self.numbers.plural_category(Decimal(self.numbers.rounding.digits(number)))
        return fill(templates.get(category) or templates["other"], self.numbers.parts(value.removeprefix("-")))

    def format(self, value: str, unit: str) -> str:
        return text_of(self._parts(value, unit.removesuffix("s")))

    def format_to_parts(self, value: str, unit: str) -> Records:
        unit = unit.removesuffix("s")
        records = records_of(self._parts(value, unit))
        return [record if record["type"] == "literal" else record | {"unit": unit} for record in records]


class ListFormat(Service):
    """https://tc39.es/ecma402/#listformat-objects"""

    OPTIONS = "localeMatcher type style"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        kind = request.options.choice("type", " ".join(_LIST_TYPES), "conjunction")
        style = request.options.choice("style", "long short narrow", "long")
        name = _LIST_TYPES[kind]
        # Babel leaves out the aliases by which one list style inherits from another.
        lineage = [name, f"{name}-short", f"{name}-narrow"][: 1 + ("long", "short", "narrow").index(style)]
        if kind == "unit":
            lineage = ["standard", "standard-short", "unit-short", lineage[-1]]
        patterns = self.locale.cldr.list_patterns
        self.templates = {position: text for each in lineage for position, text in patterns.get(each, {}).items()}
        self.resolved = {"type": kind, "style": style}

    def _template(self, position: str, following: str) -> str:
        template: str = self.templates[position]
        if self.locale.language == "es":
            for usual, changed, start in _SPANISH_CONJUNCTIONS:
                if re.match(start, following, re.I):
                    template = template.replace(usual, changed)
        return template

    def _parts(self, items: list[str]) -> list[Part]:
        parts = [("element", item) for item in items[:1]]
        closing, last = "", len(items) - 1
        for index in range(1, len(items)):
            position = "2" if last == 1 else "start" if index == 1 else "end" if index == last else "middle"
            before, between, after = re.split(r"\{[01]\}", self._template(position, items[index]))
            parts[-1:] = ("literal", before), parts[-1], ("literal", between), ("element", items[index])
            closing = after + closing
        return [*parts, ("literal", closing)]

    def format(self, items: list[str]) -> str:
        return text_of(self._parts(items))

    def format_to_parts(self, items: list[str]) -> Records:
        return records_of(self._parts(items))
