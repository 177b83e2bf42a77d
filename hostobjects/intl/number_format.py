"""https://tc39.es/ecma402/#numberformat-objects"""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from typing import Any

from hostobjects.idl import RangeError
from hostobjects.intl.currencies import CURRENCY, currency_digits, currency_name, currency_symbol
from hostobjects.intl.locales import Request
from hostobjects.intl.options import Options
from hostobjects.intl.parts import Part, RangeFormat, Records, fill, range_records, records_of, text_of
from hostobjects.intl.rounding import DIGIT_OPTIONS, EXACT, Rounding, parse_number
from hostobjects.intl.units import is_unit, unit_templates

NOTATIONS = "standard scientific engineering compact"
# Babel leaves out CLDR's minimumGroupingDigits and range patterns.
_GROUP_FROM_FIVE_DIGITS = "be bg es es_ES es_EA es_IC et hu hy ia it ka lv pl pt_PT sl sq"
_RANGE_DASHES = {"-": "ca da es it nl ro th vi zh", "～": "ja", "~": "ko"}
_SIGNS = {"-": "minusSign", "+": "plusSign", "~": "approximatelySign", "%": "percentSign"}
_AFFIX_TOKEN = re.compile(r"([-+~%¤])|([\s\u200e\u200f\u061c()]+)|((?:'[^']*'|[^-+~%¤'\s\u200e\u200f()]|\s(?=\w))+)")
_PATTERN = re.compile(r"((?:'[^']*'|[^#0])*)([#0][#0,.]*)?(.*)", re.S)
_BIDI_MARKS = "\u200e\u200f\u061c"
_NUMERIC = frozenset(["integer", "group", "decimal", "fraction", "nan", "infinity", "exponentSeparator",
                      "exponentMinusSign", "exponentInteger"])  # fmt: skip

Affixes = tuple[list[Part], bool, list[Part]]
"""What precedes the digits, whether they are shown at all, and what follows them."""


class NumberFormat(RangeFormat):
    OPTIONS = (
        "localeMatcher numberingSystem style currency currencyDisplay currencySign unit unitDisplay notation "
        f"{DIGIT_OPTIONS} compactDisplay useGrouping signDisplay"
    )

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        options = request.options
        self.numbering = self.locale.numbering()
        self.style = options.choice("style", "decimal percent currency unit", "decimal")
        self.resolved = {"numberingSystem": self.numbering.name, "style": self.style}
        self._read_currency(options)
        self._read_unit(options)
        self.notation = options.choice("notation", NOTATIONS, "standard")
        is_compact = self.notation == "compact"
        if self.style == "currency" and self.notation == "standard":
            least = most = currency_digits(self.currency)
        else:
            least, most = 0, 0 if self.style == "percent" else 3
        self.rounding = Rounding(options, least, most, is_compact)
        compact_display = options.choice("compactDisplay", "short long", "short")
        self.compact_patterns = self._compact_patterns(compact_display)
        grouping = self._read_grouping(options)
        self.sign_display = options.choice("signDisplay", "auto never always exceptZero negative", "auto")
        self.resolved |= self.rounding.resolved_digits()
        self.resolved |= {"useGrouping": grouping, "notation": self.notation}
        self.resolved |= {"compactDisplay": compact_display if is_compact else None, "signDisplay": self.sign_display}
        self.resolved |= self.rounding.resolved_modes()
        self._affix_cache: dict[tuple[str, str], Affixes] = {}

    def _read_currency(self, options: Options) -> None:
        self.currency = (options.matching("currency", CURRENCY) or "").upper()
        display = options.choice("currencyDisplay", "code symbol narrowSymbol name", "symbol")
        sign = options.choice("currencySign", "standard accounting", "standard")
        self.symbol = ""
        self.pattern = self.locale.cldr.decimal_formats[None]
        if self.style == "percent":
            self.pattern = self.locale.cldr.percent_formats[None]
        elif self.style == "currency":
            if not self.currency:
                raise TypeError("Currency code is required with currency style.")
            self.resolved |= {"currency": self.currency, "currencyDisplay": display, "currencySign": sign}
            if display != "name":
                self.symbol = currency_symbol(self.locale, self.currency, display)
                self.pattern = self.locale.cldr.currency_formats[sign]

    def _read_unit(self, options: Options) -> None:
        unit = options.text("unit")
        if unit is not None and not is_unit(unit):
            raise RangeError(f"Invalid unit argument for Intl.NumberFormat() '{unit}'")
        self.unit_templates: dict[str, str] = {}
        display = options.choice("unitDisplay", "short narrow long", "short")
        if self.style == "unit":
            if unit is None:
                raise TypeError("Unit is required with unit style.")
            self.resolved |= {"unit": unit, "unitDisplay": display}
            if unit == "percent" and display != "long":
                self.pattern = self.locale.cldr.percent_formats[None]
            else:
                self.unit_templates = unit_templates(self.locale, unit, display)

    def _read_grouping(self, options: Options) -> str | bool:
        default = "min2" if self.notation == "compact" else "auto"
        given = options.values.get("useGrouping", default)
        grouping = (
            "always"
            if given is True
            else given and options.choice("useGrouping", "min2 auto always true false", default)
        )
        grouping = default if grouping in ("true", "false") else grouping
        is_latin_american = self.locale.language == "es" and self.locale.tag.region not in ("", "ES", "EA", "IC", "GQ")
        is_sparing = self.locale.is_among(_GROUP_FROM_FIVE_DIGITS) and not is_latin_american
        extra = 2 if grouping == "min2" or (grouping == "auto" and is_sparing) else 1
        self.group_from = self.pattern.grouping[0] + extra if grouping else None
        symbols = self.numbering.symbols
        self.group = (self.symbol and symbols.get("currencyGroup")) or symbols["group"]
        self.point = (self.symbol and symbols.get("currencyDecimal")) or symbols["decimal"]
        return str(grouping) if grouping else False

    def _compact_patterns(self, display: str) -> Any:
        cldr = self.locale.cldr
        return cldr.compact_currency_formats["short"] if self.symbol else cldr.compact_decimal_formats[display]

    def _compact_key(self, magnitude: int) -> str:
        return max((key for key in self.compact_patterns["other"] if len(key) <= magnitude + 1), key=len, default="")

    def _exponent(self, magnitude: int) -> int:
        """https://tc39.es/ecma402/#sec-computeexponentformagnitude"""
        if self.notation != "compact":
            return magnitude if self.notation == "scientific" else magnitude // 3 * 3
        key = self._compact_key(magnitude)
        pattern = self.compact_patterns["other"][key].pattern if key else "0"
        return 0 if pattern == "0" else len(key) - pattern.partition(";")[0].count("0")

    def _scaled(self, number: Decimal) -> tuple[str, int]:
        """The digits to show, and the power of ten that they leave out."""
        if self.notation == "standard" or not number:
            return self.rounding.digits(number), 0
        magnitude = number.adjusted()
        exponent = self._exponent(magnitude)
        digits = self.rounding.digits(number.scaleb(-exponent, EXACT))
        if Decimal(digits).adjusted() > magnitude - exponent:
            exponent = self._exponent(magnitude + 1)
            digits = self.rounding.digits(number.scaleb(-exponent, EXACT))
        return digits, exponent

    def _digit_parts(self, digits: str) -> list[Part]:
        whole, _, fraction = digits.partition(".")
        whole = whole.zfill(self.rounding.integer_digits)
        if local := self.numbering.digits:
            whole, fraction = whole.translate(local), fraction.translate(local)
        parts = [("fraction", fraction), ("decimal", self.point)] if fraction else []
        end = len(whole)
        if self.group_from and end >= self.group_from:
            size, later_size = self.pattern.grouping
            while end > size:
                parts += ("integer", whole[end - size : end]), ("group", self.group)
                end, size = end - size, later_size
        parts.append(("integer", whole[:end]))
        return parts[::-1]

    def _symbol(self, kind: str, name: str) -> list[Part]:
        """A sign, apart from the direction marks around it."""
        text = self.numbering.symbols[name]
        before, sign, after = text.partition(text.strip(_BIDI_MARKS))
        return [part for part in (("literal", before), (kind, sign), ("literal", after)) if part[1]]

    def _affix(self, text: str) -> list[Part]:
        parts: list[Part] = []
        for sign, literal, word in _AFFIX_TOKEN.findall(text):
            if sign == "¤":
                parts.append(("currency", self.symbol))
            elif sign == "%" and self.style == "unit":
                parts += self._symbol("unit", "percentSign")
            elif sign:
                parts += self._symbol(_SIGNS[sign], _SIGNS[sign])
            else:
                parts.append(("compact", word.replace("'", "")) if word else ("literal", literal))
        return parts

    def _affixes(self, pattern: str, sign: str) -> Affixes:
        """https://unicode.org/reports/tr35/tr35-numbers.html#Number_Format_Patterns"""
        if (cached := self._affix_cache.get((pattern, sign))) is not None:
            return cached
        positive, _, negative = pattern.partition(";")
        if negative and ("-" in sign or (sign and "-" in negative)):
            chosen = negative.replace("-", sign)
        else:
            chosen = sign + positive
        prefix, digits, suffix = _PATTERN.findall(chosen)[0]
        if self.symbol and prefix.endswith("¤") and unicodedata.category(self.symbol[-1])[0] not in "SZ":
            prefix += "\xa0"
        if self.symbol and suffix.startswith("¤") and unicodedata.category(self.symbol[0])[0] not in "SZ":
            suffix = "\xa0" + suffix
        affixes = self._affix_cache[pattern, sign] = self._affix(prefix), bool(digits), self._affix(suffix)
        return affixes

    def _sign(self, is_negative: bool, is_zero: bool) -> str:
        display = self.sign_display
        if display == "never" or (is_zero and display in ("exceptZero", "negative")):
            return ""
        return "-" if is_negative else "+" if display in ("always", "exceptZero") else ""

    def _compact_pattern(self, digits: str, exponent: int) -> str:
        shown = Decimal(digits)
        key = self._compact_key(shown.adjusted() + exponent)
        categories = digits, self.locale.cldr.plural_form(shown), "other"
        pattern: str = next(
            found for each in categories if (found := self.compact_patterns.get(each, {}).get(key))
        ).pattern
        return pattern if self.style != "percent" else re.sub("[#0,.]+", pattern, self.pattern.pattern)

    def _layout(self, number: Decimal, approximate: bool = False) -> tuple[list[Part], Decimal]:
        """The number with its sign and symbols, and the amount that decides the plural form of its unit."""
        pattern = self.pattern.pattern
        if number.is_finite():
            digits, exponent = self._scaled(number.scaleb(2, EXACT) if self.style == "percent" else number)
            amount = Decimal(digits).scaleb(exponent, EXACT)
            parts = self._digit_parts(digits)
            if self.notation in ("scientific", "engineering"):
                parts.append(("exponentSeparator", self.numbering.symbols["exponential"]))
                parts += self._symbol("exponentMinusSign", "minusSign") if exponent < 0 else []
                parts.append(("exponentInteger", str(abs(exponent)).translate(self.numbering.digits)))
            elif exponent:
                pattern = self._compact_pattern(digits, exponent)
        else:
            kind = "nan" if number.is_nan() else "infinity"
            parts, amount = [(kind, self.numbering.symbols[kind])], number
        sign = "~" * approximate + self._sign(number.is_signed(), not amount or amount.is_nan())
        prefix, shows_digits, suffix = self._affixes(pattern, sign)
        return prefix + parts + suffix if shows_digits else list(prefix), amount

    def plural_category(self, amount: Decimal) -> str:
        return self.locale.cldr.plural_form(amount) if amount.is_finite() else "other"

    def _named(self, parts: list[Part], amount: Decimal) -> list[Part]:
        """Add the name of the unit or currency."""
        if templates := self.unit_templates:
            return fill(templates.get(self.plural_category(amount)) or templates["other"], parts, kind="unit")
        if self.style == "currency" and not self.symbol:
            category, templates = self.plural_category(amount), self.locale.data["currency_unit_patterns"]
            name = currency_name(self.locale, self.currency, category)
            return fill(templates.get(category) or templates["other"], parts, [("currency", name)])
        return parts

    def parts(self, value: str) -> list[Part]:
        return self._named(*self._layout(parse_number(value)))

    def format_range_to_parts(self, start: str, end: str) -> Records:
        """https://unicode.org/reports/tr35/tr35-numbers.html#Number_Range_Formatting"""
        low, high = parse_number(start), parse_number(end)
        if low.is_nan() or high.is_nan():
            raise RangeError("a range cannot start or end at NaN")
        (first, _), (second, amount) = self._layout(low), self._layout(high)
        if first == second:
            return records_of(self._named(*self._layout(low, approximate=True)), source="shared")
        (prefix, first_digits, suffix), (other_prefix, second_digits, other_suffix) = _around(first), _around(second)
        dash = next((dash for dash, where in _RANGE_DASHES.items() if self.locale.is_among(where)), "–")
        is_compact = any(kind == "compact" for kind, _ in first)
        if (prefix, suffix) == (other_prefix, other_suffix) and len(text_of(prefix + suffix)) > 1 and not is_compact:
            first, second = first_digits, second_digits
        else:
            dash = f" {dash} " if prefix or suffix else dash
            prefix, suffix = [], []
        before, _, after = _around(self._named([*prefix, ("integer", ""), *suffix], amount))
        return range_records(before, first, [("literal", dash)], second, after)


def _around(parts: list[Part]) -> tuple[list[Part], list[Part], list[Part]]:
    """What precedes the digits, the digits, and what follows."""
    numeric = [index for index, (kind, _) in enumerate(parts) if kind in _NUMERIC] or [0, len(parts) - 1]
    return parts[: numeric[0]], parts[numeric[0] : numeric[-1] + 1], parts[numeric[-1] + 1 :]
