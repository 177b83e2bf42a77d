"""https://tc39.es/ecma402/#collator-objects

A string's sort key holds its letters, then its accents, then its cases (https://unicode.org/reports/tr10/). Keys order
by code unit, so the glue keeps them and compares them itself: a sort enters Python once a string, not once a pair.
"""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from hostobjects.intl import collation_rules as rules
from hostobjects.intl.locales import Request
from hostobjects.intl.normalization import normalized
from hostobjects.intl.parts import Service

# The first character of a primary weight.
_PUNCTUATION, _SYMBOL, _CURRENCY, _DIGIT, _FIRST_SCRIPT, _LETTER = "abcdem"
_AFTER = "z"
"""Follows a weight to make one that comes after every word that starts with it."""
_LEVEL_SEPARATOR, _PLAIN = "\x01", "\x02"
_KATAKANA = range(0x30A1, 0x30F7)
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎ"

Weights = tuple[str, str, str, str]
"""For letters, accents, case, and case with other variants."""


def _number(value: int) -> str:
    """Two characters that order as the values do, and are never surrogates."""
    return chr(0x100 + (value >> 11)) + chr(0x100 + (value & 0x7FF))


class Collator(Service):
    OPTIONS = "usage localeMatcher collation numeric caseFirst sensitivity ignorePunctuation"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        options, locale, language = request.options, self.locale, self.locale.language
        usage = options.choice("usage", "sort search", "sort")
        collation = locale.keyword_option("co", rules.collations_of(language), "collation")
        numeric = options.flag("numeric")
        self.numeric = (
            locale.keyword("kn", ("true", "false"), None if numeric is None else str(numeric).lower()) == "true"
        )
        case_first = locale.keyword(
            "kf", ("upper", "lower", "false"), options.choice("caseFirst", "upper lower false", None)
        )
        self.case_first = case_first or ("upper" if language == "da" else "false")
        sensitivity = options.choice("sensitivity", "base accent case variant", "variant")
        self.levels = {"base": (0,), "accent": (0, 1), "case": (0, 2), "variant": (0, 1, 3)}[sensitivity]
        ignores = options.flag("ignorePunctuation")
        self.ignores_punctuation = language == "th" if ignores is None else ignores
        self.resolved = {"usage": usage, "sensitivity": sensitivity, "ignorePunctuation": self.ignores_punctuation}
        self.resolved |= {"collation": collation or "default", "numeric": self.numeric, "caseFirst": self.case_first}

        self.first_scripts = rules.FIRST_SCRIPTS.get(language, [])
        self.han_order = "jis" if language == "ja" else None
        if language == "zh":
            self.han_order = collation or ("stroke" if locale.tag.maximized().script == "Hant" else "pinyin")
        if (language, usage) == ("de", "search"):
            collation = "phonebk"
        self._tailor(rules.TAILORINGS.get(f"{language}-{collation}") or rules.TAILORINGS.get(language, ""))
        self._weights = lru_cache(maxsize=8192)(self._weigh)

    def _tailor(self, tailoring: str) -> None:
        self.tailored: dict[str, tuple[str, str]] = {}
        for chain in f"{rules.ROOT} {tailoring}".split():
            anchor, *steps = re.split("([<=])", chain)
            primary = base = "".join(map(self._primary, anchor))
            for rank, (relation, letter) in enumerate(zip(steps[::2], steps[1::2], strict=True)):
                if relation == "<":
                    primary = base + _AFTER + _number(rank)
                accent = "" if relation == "<" else chr(0x2000 + rank)
                self.tailored[letter] = primary, _PLAIN * len(anchor) + accent
        contractions = sorted((letter for letter in self.tailored if len(letter) > 1), key=len, reverse=True)
        units = [*contractions, *([r"\d+"] if self.numeric else [])]
        self._split = re.compile("|".join([*units, "."]), re.I | re.S).findall if units else list

    def _primary(self, character: str) -> str:
        category, code = unicodedata.category(character), ord(character)
        for group, listed in (
            (_PUNCTUATION, rules.PUNCTUATION),
            (_SYMBOL, rules.SYMBOLS),
            (_CURRENCY, rules.CURRENCY_SIGNS),
        ):
            if character in listed:
                return group + _number(listed.index(character))
        if category in ("Cc", "Cf"):
            return ""
        if category == "Nd":
            return _DIGIT + _number(unicodedata.digit(character))
        if category[0] in "PZS":
            return (_CURRENCY if category == "Sc" else _SYMBOL if category[0] == "S" else _PUNCTUATION) + _number(code)
        rank = code
        if self.han_order and code > 0x3400:
            rank = rules.han_ranks(self.han_order).get(character, 0x8000 + code)
        for index, script in enumerate(self.first_scripts):
            if code in script:
                return chr(ord(_FIRST_SCRIPT) + index) + _number(rank)
        return _LETTER + _number(code)

    def _weigh(self, unit: str) -> Weights:
        """The weights of a character, a contraction or a run of digits."""
        if self.numeric and unit.isdecimal():
            digits = "".join(str(unicodedata.digit(digit)) for digit in unit).lstrip("0")
            return _DIGIT + _number(len(digits)) + digits, _PLAIN, _PLAIN, _PLAIN
        is_turkic = self.locale.language in ("tr", "az")
        lower = (unit.replace("I", "ı").replace("İ", "i") if is_turkic else unit).lower()
        primary, secondary, is_variant = self._spell(lower)
        if not primary:
            return "", secondary, "", ""
        if self.ignores_punctuation and primary[0] == _PUNCTUATION:
            return "", "", "", ""
        case = 4 + 8 * ((lower != unit) != (self.case_first == "upper"))
        return primary, secondary, chr(case), chr(case + is_variant)

    def _spell(self, lower: str) -> tuple[str, str, int]:
        if lower in self.tailored:
            return *self.tailored[lower], 0
        canonical = unicodedata.normalize("NFD", lower)
        # A tailored letter may carry a further accent, as Vietnamese vowels do.
        for index in range(1, len(canonical)):
            if found := self.tailored.get(unicodedata.normalize("NFC", canonical[0] + canonical[index])):
                rest = canonical[1:index] + canonical[index + 1 :]
                return found[0], found[1] + self._spell(rest)[1], 0
        compatible = unicodedata.normalize("NFKD", lower).lower()
        primary, secondary, variant = "", "", int(compatible != canonical)
        for character in "".join(rules.SPELLINGS.get(each, each) for each in compatible):
            if unicodedata.combining(character):
                rank = rules.ACCENTS.find(character)
                secondary += chr(0x10 + rank if rank >= 0 else 0x100 + ord(character) % 0x1000)
                continue
            if ord(character) in _KATAKANA:
                character, variant = chr(ord(character) - 0x60), 0 if self.han_order == "jis" else 2
            if character in _SMALL_KANA:
                character, variant = chr(ord(character) + 1), variant - 1
            if weight := self.tailored[character][0] if character in self.tailored else self._primary(character):
                primary += weight
                secondary += _PLAIN
        return primary, secondary, variant

    def sort_key(self, text: str) -> str:
        weights = list(map(self._weights, self._split(normalized("NFC", text))))
        return _LEVEL_SEPARATOR.join(["".join([each[level] for each in weights]) for level in self.levels])
