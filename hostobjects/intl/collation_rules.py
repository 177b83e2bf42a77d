"""The orders of CLDR's root collation and of its commonest tailorings, in brief."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

PUNCTUATION = (
    "\t\n\v\f\r\x85\u2028\u2029 _-‐‒–—―・,،、;؛:!¡?¿؟.。·'‘’‚‹›\"“”„«»()[]{}〈〉《》「」『』【】〔〕§¶@*/\\&#%‰†‡•"
)
SYMBOLS = "`´¨^¯°©®←→↑↓+±÷×<=>¬|¦~−"
CURRENCY_SIGNS = "¤¢$£¥"
ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304\u0335\u0309\u031b\u0323"

SPELLINGS = {
    "ß": "s\u036fs", "æ": "a\u036fe", "œ": "o\u036fe", "ø": "o\u0338", "đ": "d\u0335", "ð": "d\u036f", "ł": "l\u0335",
    "ħ": "h\u0335", "ς": "σ", "ґ": "г\u036f",
}  # fmt: skip
"""Letters that sort as others do, with an accent, though Unicode does not decompose them."""

# In a chain, each letter follows the one before it. Those joined by "=" differ only as accents do.
ROOT = "i<ı n<ŋ z<þ д<ђ е<є з<ѕ и<і<й<ј л<љ н<њ т<ћ ч<џ"
_NORWEGIAN = "y=ü z<æ=ä<ø=ö<å=aa"
_CROATIAN = "c<č<ć d<dž<đ l<lj n<nj s<š z<ž"
TAILORINGS = {
    "az": "c<ç e<ə g<ğ h<x<ı k<q o<ö s<ş u<ü",
    "bs": _CROATIAN,
    "cs": "c<č h<ch r<ř s<š z<ž",
    "da": _NORWEGIAN,
    "de-phonebk": "ae=ä oe=ö ue=ü",
    "es": "n<ñ",
    "es-trad": "c<ch l<ll n<ñ",
    "et": "s<š<z<ž w<õ<ä<ö<ü",
    "fi": "y=ü z<å<ä=æ<ö=ø",
    "fil": "n<ñ<ng",
    "gl": "n<ñ",
    "hr": _CROATIAN,
    "hu": "c<cs d<dz<dzs g<gy l<ly n<ny o<ö=ő s<sz t<ty u<ü=ű z<zs",
    "is": "a<á d<ð e<é i<í o<ó u<ú y<ý z<þ<æ=ä<ö=ø<å",
    "lt": "c<č i=į=y s<š z<ž",
    "lv": "a<ā c<č e<ē g<ģ i<y<ī k<ķ l<ļ n<ņ r<ŗ s<š u<ū z<ž",
    "nb": _NORWEGIAN,
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pl": "a<ą c<ć e<ę l<ł n<ń o<ó s<ś z<ź<ż",
    "ro": "a<ă<â i<î s<ș=ş t<ț=ţ",
    "sk": "a<ä c<č h<ch o<ô r<ř s<š z<ž",
    "sl": "c<č<ć d<đ s<š z<ž",
    "sq": "c<ç d<dh e<ë g<gj l<ll n<nj r<rr s<sh t<th x<xh z<zh",
    "sv": "y=ü z<å<ä=æ<ö=ø",
    "tr": "c<ç g<ğ h<ı o<ö s<ş u<ü",
    "uk": "г<ґ и<і<ї<й",
    "vi": "a<ă<â d<đ e<ê o<ô<ơ u<ư",
}
COLLATIONS = {"phonebk": "de", "pinyin": "zh", "stroke": "zh", "trad": "es"}
"""Each named order, and the language that has it."""

_CYRILLIC, _ARABIC, _HAN = range(0x400, 0x530), range(0x600, 0x700), range(0x3400, 0xA000)
FIRST_SCRIPTS: dict[str, Sequence[range]] = {
    **dict.fromkeys(["be", "bg", "kk", "mk", "mn", "ru", "sr", "uk"], (_CYRILLIC,)),
    **dict.fromkeys(["ar", "fa", "ur"], (_ARABIC,)),
    "el": [range(0x370, 0x400)],
    "he": [range(0x590, 0x600)],
    "hi": [range(0x900, 0x980)],
    "th": [range(0xE00, 0xE80)],
    "ja": [range(0x250), range(0x3040, 0x3100), _HAN],
    "ko": [range(0x1100, 0x1200), _HAN],
    "zh": [_HAN],
}
"""The scripts that a language puts before all others."""


def collations_of(language: str) -> list[str]:
    return [name for name, owner in COLLATIONS.items() if owner == language]


@cache
def han_ranks(order: str) -> dict[str, int]:
    """corpus/record_han_orders.js writes pinyin.txt and stroke.txt."""
    if order == "jis":
        rows = (bytes([row, cell]) for row in range(0xB0, 0xF5) for cell in range(0xA1, 0xFF))
        characters = "".join(code.decode("euc_jp", "ignore") for code in rows)
    else:
        characters = files(__package__).joinpath(f"{order}.txt").read_text("utf-8").replace("\n", "")
    return {character: rank for rank, character in enumerate(characters)}
