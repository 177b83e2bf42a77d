"""https://tc39.es/ecma402/#segmenter-objects, by the rules of https://unicode.org/reports/tr29/"""

from __future__ import annotations

import regex

from hostobjects.intl.locales import Request
from hostobjects.intl.parts import Service

_MARKS = r"[\p{WB=Extend}\p{WB=Format}\p{WB=ZWJ}]*+"
_LETTER = r"[\p{WB=ALetter}\p{WB=Hebrew_Letter}]"
# As in Chromium, a colon or a full stop between letters ends a word.
_WORD = (
    rf"(?:{_LETTER}{_MARKS}(?:[\p{{WB=MidLetter}}\p{{WB=MidNumLet}}'](?<![:.])(?={_LETTER}))?"
    rf"|\p{{WB=Numeric}}{_MARKS}(?:[\p{{WB=MidNum}}\p{{WB=MidNumLet}}'](?=\p{{WB=Numeric}}))?"
    rf"|\p{{WB=ExtendNumLet}}{_MARKS})++"
)
_BREAK = r"(?:\r\n|[\p{SB=Sep}\r\n])"
_ENDERS = r"\p{SB=STerm}\p{SB=ATerm}"
# A full stop ends no sentence within a number or an acronym, or before a word in lower case.
_INNER_STOP = (
    r"\p{SB=ATerm}(?=\p{SB=Numeric}|(?<=[\p{SB=Upper}\p{SB=Lower}].)\p{SB=Upper}"
    rf"|[^\p{{SB=OLetter}}\p{{SB=Upper}}\p{{SB=Lower}}\p{{SB=Sep}}\r\n{_ENDERS}]*+\p{{SB=Lower}})"
)
_END = rf"[{_ENDERS}]\p{{SB=Close}}*+\p{{SB=Sp}}*+"
_SEGMENTS = {
    "grapheme": r"\X",
    # Departure: with no dictionary, each Han character is a word, and so is each run of kana or of Thai.
    "word": rf"{_WORD}|(?:\p{{WB=Katakana}}{_MARKS})++|\p{{Hiragana}}++|\p{{LB=SA}}++|\p{{WB=WSegSpace}}++|\X",
    "sentence": (
        rf"(?=.)(?:[^{_ENDERS}\p{{SB=Sep}}\r\n]++|{_INNER_STOP}|{_END}(?=[\p{{SB=SContinue}}{_ENDERS}]))*+"
        rf"(?:{_END})?{_BREAK}?"
    ),
}


class Segmenter(Service):
    OPTIONS = "localeMatcher granularity"

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.granularity = request.options.choice("granularity", " ".join(_SEGMENTS), "grapheme")
        self.pattern = regex.compile(_SEGMENTS[self.granularity], regex.S)
        self.resolved = {"granularity": self.granularity}

    def segment(self, text: str) -> list[dict[str, object]]:
        if self.granularity != "word":
            return [{"segment": each} for each in self.pattern.findall(text)]
        return [{"segment": each, "isWordLike": any(map(str.isalnum, each))} for each in self.pattern.findall(text)]
