"""Language tags. https://unicode.org/reports/tr35/#Unicode_locale_identifier"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from babel.core import get_global

from hostobjects.idl import RangeError

LANGUAGE = re.compile("[a-z]{2,3}|[a-z]{5,8}", re.I | re.A)
SCRIPT = re.compile("[a-z]{4}", re.I | re.A)
REGION = re.compile("[a-z]{2}|[0-9]{3}", re.I | re.A)
_VARIANT = "(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3})"
VARIANTS = re.compile(f"{_VARIANT}(?:-{_VARIANT})*", re.I | re.A)
_EXTENSION = "-[0-9a-wyz](?:-[a-z0-9]{2,8})+"
_TAG = re.compile(
    f"({LANGUAGE.pattern})(?:-({SCRIPT.pattern}))?(?:-({REGION.pattern}))?((?:-{_VARIANT})*)"
    f"((?:{_EXTENSION})*)(-x(?:-[a-z0-9]{{1,8}})+)?"
)
_MAX_LENGTH = 1024
_KEYWORD_ALIASES = {"true": "", "yes": "", "ethiopic-amete-alem": "ethioaa", "islamicc": "islamic-civil"}


class Tag(NamedTuple):
    language: str
    script: str = ""
    region: str = ""
    variants: str = ""
    keywords: tuple[tuple[str, str], ...] = ()
    """The -u- extension, sorted. Its attributes have the key ""."""
    extensions: tuple[str, ...] = ()
    private_use: str = ""

    @property
    def base_name(self) -> str:
        return "-".join(filter(None, self[:4]))

    def __str__(self) -> str:
        unicode = "".join(f"-{subtag}" for pair in self.keywords for subtag in pair if subtag)
        return self.base_name + "".join(sorted([*self.extensions, unicode and f"-u{unicode}"])) + self.private_use

    def with_keywords(self, keywords: dict[str, str]) -> Tag:
        merged = dict(self.keywords) | {key: _KEYWORD_ALIASES.get(value, value) for key, value in keywords.items()}
        return self._replace(keywords=tuple(sorted(merged.items())))

    def filled_from(self, identifier: str) -> Tag:
        """Take what this tag lacks from one of Babel's identifiers."""
        other = _split(identifier.replace("_", "-"))
        language = other.language if self.language == "und" else self.language
        return self._replace(language=language, script=self.script or other.script, region=self.region or other.region)

    def maximized(self) -> Tag:
        """https://unicode.org/reports/tr35/#Likely_Subtags"""
        likely = global_table("likely_subtags")
        for rest in (self.script, self.region), (self.script,), (self.region,), ():
            if all(rest) and (found := likely.get("_".join([self.language, *rest]))):
                return self.filled_from(found)
        return self

    def minimized(self) -> Tag:
        full = self.maximized()
        trials = full._replace(script="", region=""), full._replace(script=""), full._replace(region="")
        return next((trial for trial in trials if trial.maximized() == full), full)


def global_table(name: Any) -> Any:
    """One of CLDR's tables that belong to no locale."""
    return get_global(name)


def _split(text: str) -> Tag:
    match = _TAG.fullmatch(text.lower()) if text.isascii() and len(text) <= _MAX_LENGTH else None
    if match is not None:
        language, script, region, variant_text, extension_text, private_use = match.groups("")
        variants = sorted(variant_text.split("-")[1:])
        extensions = re.findall(_EXTENSION, extension_text)
        by_letter = {extension[1]: extension for extension in extensions}
        if len(set(variants)) == len(variants) and len(by_letter) == len(extensions):
            pairs = re.findall(r"(?:-(\w\w)\b|^(?=-))((?:-\w{3,})*)", by_letter.pop("u", "")[2:])
            tag = Tag(language, script.title(), region.upper(), "-".join(variants))
            tag = tag._replace(extensions=tuple(by_letter.values()), private_use=private_use)
            return tag.with_keywords({key: value[1:] for key, value in reversed(pairs)})
    raise RangeError(f"Invalid language tag: {text[:_MAX_LENGTH]}")


@lru_cache(maxsize=256)
def parse_tag(text: str) -> Tag:
    """https://tc39.es/ecma402/#sec-canonicalizeunicodelocaleid"""
    tag = _split(text)
    if alias := global_table("language_aliases").get(tag.language):
        tag = tag._replace(language="und").filled_from(alias)
    if regions := global_table("territory_aliases").get(tag.region):
        likely = tag._replace(region="").maximized().region
        tag = tag._replace(region=likely if likely in regions else regions[0])
    return tag._replace(script=global_table("script_aliases").get(tag.script, tag.script))
