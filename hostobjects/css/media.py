"""Media queries, answered for a desktop screen with a mouse. https://drafts.csswg.org/mediaqueries-5/"""

from __future__ import annotations

import operator
from functools import lru_cache, partial

from hostobjects.css.calc import evaluate, pixels_per_unit
from hostobjects.css.conditions import Verdict, condition
from hostobjects.css.syntax import (
    Invalid,
    Token,
    Tokens,
    escape,
    keyword,
    number,
    significant,
    source_of,
    split,
    tokenize,
)
from hostobjects.css.viewport import Viewport

# Our value comes first.
_KEYWORD_FEATURES = {
    "hover": "hover none", "any-hover": "hover none", "pointer": "fine coarse none", "any-pointer": "fine coarse none",
    "prefers-color-scheme": "light dark", "prefers-reduced-motion": "no-preference reduce",
    "prefers-reduced-transparency": "no-preference reduce", "prefers-contrast": "no-preference more less custom",
    "forced-colors": "none active", "scripting": "enabled initial-only none", "update": "fast slow none",
    "color-gamut": "srgb p3 rec2020", "dynamic-range": "standard high", "overflow-block": "scroll paged none",
    "overflow-inline": "scroll none", "device-posture": "continuous folded",
    "display-mode": "browser standalone minimal-ui fullscreen picture-in-picture window-controls-overlay",
}  # fmt: skip
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_NOT_A_TYPE = ("", "not", "only", "and", "or", "layer")


def serialize_queries(text: str) -> list[str]:
    return [serialized for serialized, _ in _queries(text, Viewport(1, 1))]


def media_matches(text: str, viewport: Viewport) -> bool:
    return not text or not (queries := _queries(text, viewport)) or any(truth for _, truth in queries)


@lru_cache(maxsize=512)
def _queries(text: str, viewport: Viewport) -> list[Verdict]:
    verdicts = []
    tokens = tokenize(text)
    for part in split(tokens) if significant(tokens) else ():
        try:
            verdicts.append(_query(significant(part), viewport))
        except Invalid:
            verdicts.append(("not all", False))
    return verdicts


def _query(tokens: Tokens, viewport: Viewport) -> Verdict:
    leaf = partial(_feature, viewport)
    words = [*map(keyword, tokens), "", ""]
    modifier = words.pop(0) if words[0] in ("not", "only") and words[1] else ""
    if words[0] in _NOT_A_TYPE:
        return condition(tokens, leaf)
    texts, truth = [modifier, escape(words[0])], words[0] in ("all", "screen")
    if rest := tokens[2 if modifier else 1 :]:
        if words[1] != "and" or "or" in words:
            raise Invalid
        text, holds = condition(rest[1:], leaf)
        texts = [text] if texts == ["", "all"] else [*texts, "and", text]
        if truth and holds is None:
            return " ".join(texts).lstrip(), None
        truth = truth and bool(holds)
    return " ".join(texts).lstrip(), truth != (modifier == "not")


def _feature(viewport: Viewport, token: Token) -> Verdict:
    try:
        if token.type == "function":
            raise Invalid
        tokens = significant(token.content)
        if len(tokens) == 1 or tokens[1:2] == [":"]:
            text, truth = _plain_feature(keyword(tokens[0]), tokens[2:] if tokens[1:] else None, viewport)
        else:
            text, truth = _range(tokens, viewport)
    except Invalid:
        return source_of([token]), None
    return f"({text})", truth


def _measure(name: str, viewport: Viewport) -> tuple[float, str]:
    width, height = viewport
    measures = {
        "width": (width, "px"), "height": (height, "px"), "aspect-ratio": (width / (height or 1), "/"),
        "resolution": (1, "dppx"), "-webkit-device-pixel-ratio": (1, ""), "-webkit-transform-3d": (1, ""),
        "color": (8, ""), "color-index": (0, ""), "monochrome": (0, ""), "grid": (0, ""),
    }  # fmt: skip
    if (measure := measures.get(name.removeprefix("device-"))) is None:
        raise Invalid
    return measure


def _value(tokens: Tokens, unit: str, viewport: Viewport) -> tuple[str, float]:
    if unit == "/" and len(parts := split(tokens, "/")) <= 2:
        above, below, *_ = [_value(part, "", viewport)[1] for part in parts] + [1.0]
        return f"{number(above)} / {number(below)}", above / below if below else float("inf")
    if len(tokens) != 1:
        raise Invalid
    value = evaluate(tokens[0], pixels_per_unit(16, 16, *viewport))
    amount = 0 if unit == "px" and value.only("") == 0 else value.only(unit)
    if amount is None:
        raise Invalid
    if tokens[0].type == "function":
        return evaluate(tokens[0], {}).as_function(), amount
    return number(tokens[0].value) + getattr(tokens[0], "lower_unit", ""), amount


def _plain_feature(name: str, value: Tokens | None, viewport: Viewport) -> tuple[str, bool]:
    orientation = "landscape portrait" if viewport.width > viewport.height else "portrait landscape"
    if choices := (orientation if name == "orientation" else _KEYWORD_FEATURES.get(name, "")).split():
        if value is None:
            return name, choices[0] not in ("none", "no-preference")
        if len(value) != 1 or keyword(value[0]) not in choices:
            raise Invalid
        return f"{name}: {keyword(value[0])}", keyword(value[0]) == choices[0]
    if value is None:
        return name, _measure(name, viewport)[0] != 0
    actual, unit = _measure(name.replace("min-", "", 1).replace("max-", "", 1), viewport)
    text, wanted = _value(value, unit, viewport)
    return f"{name}: {text}", _COMPARISONS[">=" if "min-" in name else "<=" if "max-" in name else "="](actual, wanted)


def _range(tokens: Tokens, viewport: Viewport) -> tuple[str, bool]:
    operands: list[Tokens] = [[]]
    signs: list[str] = []
    for token in tokens:
        if token == "=" and signs and not operands[-1]:
            signs[-1] += "="
        elif token in ("<", ">", "="):
            signs.append(token.value)
            operands.append([])
        else:
            operands[-1].append(token)
    names = [keyword(operand[0]) if len(operand) == 1 else "" for operand in operands]
    is_interval = len(signs) == 2 and names[1] and signs[0][0] == signs[1][0] != "="
    if not (len(signs) == 1 or is_interval) or sum(map(bool, names)) != 1 or not _COMPARISONS.keys() >= set(signs):
        raise Invalid
    actual, unit = _measure("".join(names), viewport)
    sides = [
        (name, actual) if name else _value(each, unit, viewport) for name, each in zip(names, operands, strict=True)
    ]
    text = sides[0][0] + "".join(f" {sign} {side[0]}" for sign, side in zip(signs, sides[1:], strict=True))
    return text, all(_COMPARISONS[sign](sides[i][1], sides[i + 1][1]) for i, sign in enumerate(signs))
