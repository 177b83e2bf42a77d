"""Choose a locale, and reach its data. https://tc39.es/ecma402/#locale-and-parameter-negotiation"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from babel import Locale, localedata

from hostobjects.intl.options import KEYWORD_VALUE, Options
from hostobjects.intl.tags import Tag, parse_tag

T = TypeVar("T")

_ZEROS = {
    "adlm": 0x1E950, "arab": 0x660, "arabext": 0x6F0, "bali": 0x1B50, "beng": 0x9E6, "cakm": 0x11136, "deva": 0x966,
    "fullwide": 0xFF10, "gujr": 0xAE6, "guru": 0xA66, "java": 0xA9D0, "khmr": 0x17E0, "knda": 0xCE6, "laoo": 0xED0,
    "latn": 0x30, "limb": 0x1946, "mlym": 0xD66, "mong": 0x1810, "mtei": 0xABF0, "mymr": 0x1040, "nkoo": 0x7C0,
    "olck": 0x1C50, "orya": 0xB66, "tamldec": 0xBE6, "telu": 0xC66, "thai": 0xE50, "tibt": 0xF20, "vaii": 0xA620,
}  # fmt: skip
NUMBERING_SYSTEMS = {name: "".join(map(chr, range(zero, zero + 10))) for name, zero in _ZEROS.items()}
NUMBERING_SYSTEMS["hanidec"] = "〇一二三四五六七八九"


class Request(NamedTuple):
    """A constructor's arguments, with the page's defaults."""

    tags: tuple[str, ...]
    options: Options
    default_locale: str
    default_time_zone: str


@cache
def _identifiers() -> frozenset[str]:
    return frozenset(localedata.locale_identifiers())


def best_available(tag: Tag) -> tuple[Tag, str] | None:
    """The longest start of the tag that there is data for, and Babel's name for that data."""
    language, script, region = tag[:3]
    for candidate in Tag(language, script, region), Tag(language, script), Tag(language):
        # CLDR files zh-TW as zh_Hant_TW.
        for spelling in candidate, candidate.maximized():
            if (identifier := spelling.base_name.replace("-", "_")) in _identifiers():
                return candidate, identifier
    return None


def canonical_tags(tags: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(str(parse_tag(tag)) for tag in tags))


def supported_tags(tags: Iterable[str]) -> list[str]:
    return [tag for tag in canonical_tags(tags) if best_available(parse_tag(tag))]


class ResolvedLocale:
    """https://tc39.es/ecma402/#sec-resolvelocale"""

    def __init__(self, request: Request) -> None:
        self._options = request.options
        if self._options.text("localeMatcher") not in (None, "lookup", "best fit"):
            raise self._options.out_of_range("localeMatcher")
        wanted = [parse_tag(tag) for tag in (*request.tags, request.default_locale, "en-US")]
        asked, (self.tag, self.identifier) = next((tag, found) for tag in wanted if (found := best_available(tag)))
        self._asked = dict(asked.keywords)
        self.language = self.tag.language
        self.cldr: Any = Locale.parse(self.identifier)
        self.data: Any = self.cldr._data
        """The tables for which Babel has no property."""

    def keyword(self, key: str, supported: Container[str], option: str | None) -> str | None:
        """The value of a -u- key: an option's, or else the tag's, which then stays in the resolved tag."""
        asked = self._asked.get(key)
        asked = "true" if asked == "" else asked
        if option is not None and option != asked and option in supported:
            return option
        if asked is None or asked not in supported:
            return None
        self.tag = self.tag.with_keywords({key: asked})
        return asked

    def keyword_option(self, key: str, supported: Container[str], name: str) -> str | None:
        option = self._options.matching(name, KEYWORD_VALUE)
        return self.keyword(key, supported, option and option.lower())

    def numbering(self) -> Numbering:
        name = self.keyword_option("nu", NUMBERING_SYSTEMS, "numberingSystem") or self.cldr.default_numbering_system
        name = name if name in NUMBERING_SYSTEMS else "latn"
        symbols = self.cldr.number_symbols
        digits = {} if name == "latn" else str.maketrans("0123456789", NUMBERING_SYSTEMS[name])
        return Numbering(name, digits, {**symbols["latn"], **symbols.get(name, {})})

    def entry(self, table: Mapping[str, T]) -> T | None:
        return table.get(self.identifier) or table.get(self.language)

    def is_among(self, identifiers: str) -> bool:
        """Whether the locale or its language is in a list of Babel's identifiers, between spaces."""
        return not {self.identifier, self.language}.isdisjoint(identifiers.split())


class Numbering(NamedTuple):
    name: str
    digits: dict[int, int]
    """A translation table from ASCII digits."""
    symbols: dict[str, str]
