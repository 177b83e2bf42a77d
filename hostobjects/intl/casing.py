"""What a language changes before the usual case mapping. https://tc39.es/ecma402/#sec-transform-case"""

from __future__ import annotations

import re

from hostobjects.intl.normalization import normalized


def prepare_case_change(text: str, language: str, upper: bool) -> str:
    if language in ("tr", "az"):
        return text.replace("i", "İ") if upper else text.replace("I\u0307", "i").replace("İ", "i").replace("I", "ı")
    if language == "lt" and upper:
        return re.sub("(?<=[ijį])\u0307", "", text)
    if language == "lt":
        return re.sub("[ÌÍĨ]", lambda letter: "i\u0307" + normalized("NFD", letter[0])[1], text)
    if language == "el" and upper:
        return re.sub("[\u0370-\u03ff\u1f00-\u1fff]+", lambda word: _without_accents(word[0]), text)
    return text


def _without_accents(greek: str) -> str:
    bare = re.sub("[\u0300\u0301\u0313\u0314\u0342]", "", normalized("NFD", greek))
    return normalized("NFC", bare)
