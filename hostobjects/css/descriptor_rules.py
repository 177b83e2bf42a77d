"""At-rules that describe fonts, pages, animations, counters and custom properties."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from hostobjects.css.block import Block, declarations_in
from hostobjects.css.components import component
from hostobjects.css.grouping_rules import CSSGroupingRule
from hostobjects.css.longhands import parse_longhand
from hostobjects.css.properties import CSS_WIDE_KEYWORDS, FONT_DESCRIPTORS, is_custom
from hostobjects.css.rule import CSSRule, CSSRuleList, HasDeclarations
from hostobjects.css.scanner import Statement, statements, trimmed
from hostobjects.css.syntax import (
    Invalid,
    Token,
    escape,
    keyword,
    number,
    quote,
    significant,
    source_of,
    split,
    tokenize,
)
from hostobjects.css.values import Longhands
from hostobjects.idl import DOMException, Readonly, Writable, attribute, interface, method
from hostobjects.infra import ascii_lower

_PAGE_PROPERTY = re.compile(
    r"margin|padding|border|background|outline|font|color|text-|counter-|size|page-orientation|(m..-)?(width|height)"
    r"|direction|line-height|letter-spacing|word-spacing|white-space|quotes|visibility|--"
)
_PAGE_SELECTOR = re.compile(r"([A-Za-z_][-\w]*)?((?::(?i:first|left|right))?)")
_DESCRIPTOR_PARTS = frozenset(
    ["<ident>", "<string>", "<url>", "<number>", "<percentage>", "<length>", "<angle>", "<negative>"]
)


class _Descriptors(Block):
    """Departure: a descriptor's name is checked, and its value only tidied."""

    names: ClassVar[list[str]]

    def name_of(self, name: str) -> str | None:
        return ascii_lower(name)

    def parse(self, name: str, text: str, quirks: bool) -> Longhands:
        tokens = significant(tokenize(text))
        with suppress(Invalid):
            if name == "font-family" and name in self.names:
                return ((name, parse_longhand(name, tokens)),)
            if name in self.names and tokens:
                return ((name, ", ".join(" ".join(map(_descriptor_part, part)) for part in split(tokens))),)
        return ()


def _descriptor_part(token: Token) -> str:
    if token.type == "unicode-range":
        return f"U+{token.start:X}" + (f"-{token.end:X}" if token.end != token.start else "")
    if token.type == "function" and token.lower_name in ("local", "format"):
        words = [each.value for each in token.arguments if each.type in ("ident", "string")]
        return f"{token.lower_name}({quote(' '.join(words))})"
    with suppress(Invalid):
        return component(token, _DESCRIPTOR_PARTS)
    return source_of([token])


class _FontDescriptors(_Descriptors):
    names = FONT_DESCRIPTORS


@interface()
class CSSFontFaceRule(HasDeclarations, at="font-face"):
    type = CSSRule.FONT_FACE_RULE
    block_class = _FontDescriptors

    def read_prelude(self) -> None:
        if self.prelude:
            raise Invalid

    def serialize(self) -> str:
        return f"@font-face {self.braces()}"


class _PageBlock(Block):
    def parse(self, name: str, text: str, quirks: bool) -> Longhands:
        return super().parse(name, text, quirks) if _PAGE_PROPERTY.match(name) else ()


@interface()
class CSSPageRule(HasDeclarations, CSSGroupingRule, at="page"):
    type = CSSRule.PAGE_RULE
    block_class = _PageBlock
    may_be_nested = False

    def read_prelude(self) -> None:
        if not _PAGE_SELECTOR.fullmatch(self.prelude):
            raise Invalid

    @attribute
    def selector_text(self) -> str:
        name, colon, kind = self.prelude.partition(":")
        return name + colon + kind.lower()

    @selector_text.setter
    def selector_text(self, text: str) -> None:
        if _PAGE_SELECTOR.fullmatch(text := trimmed(text)):
            self.prelude = text

    def serialize(self) -> str:
        return f"@page {self.selector_text}".rstrip() + f" {self.braces()}"


class _KeyframeBlock(Block):
    admits_important = False

    def parse(self, name: str, text: str, quirks: bool) -> Longhands:
        is_ignored = name.startswith("animation") and not name.endswith(("timing-function", "composition"))
        return () if is_ignored else super().parse(name, text, quirks)


def _key_text(text: str) -> str | None:
    keys = []
    for part in split(significant(tokenize(text))):
        if len(part) != 1:
            return None
        key = part[0].value if part[0].type == "percentage" else {"from": 0, "to": 100}.get(keyword(part[0]), -1)
        if not 0 <= key <= 100:
            return None
        keys.append(f"{number(key)}%")
    return ", ".join(keys)


@interface()
class CSSKeyframeRule(HasDeclarations):
    type = CSSRule.KEYFRAME_RULE
    block_class = _KeyframeBlock

    @attribute
    def key_text(self) -> str:
        return self.prelude

    @key_text.setter
    def key_text(self, text: str) -> None:
        if (keys := _key_text(text)) is None:
            raise DOMException(f"'{text}' is not a list of keyframe offsets", "SyntaxError")
        self.prelude = keys

    def serialize(self) -> str:
        return f"{self.prelude} {self.braces()}"


class _Keyframes(CSSRuleList):
    def parse(self, statement: Statement) -> CSSRule | None:
        keys = _key_text(statement.prelude)
        return None if keys is None or statement.body is None else CSSKeyframeRule(self, keys, statement.body)


@interface()
class CSSKeyframesRule(CSSRule, at="keyframes"):
    """https://drafts.csswg.org/css-animations/#interface-csskeyframesrule"""

    type = CSSRule.KEYFRAMES_RULE
    name: Writable[str]
    at_keyword = "keyframes"

    def read_prelude(self) -> None:
        tokens = tokenize(self.prelude)
        if len(tokens) != 1 or keyword(tokens[0]) == "none":
            raise Invalid
        component(tokens[0], {"<ident>", "<string>"})
        self.name = tokens[0].value

    @cached_property
    def _frames(self) -> CSSRuleList:
        return _Keyframes(self.owner.sheet, self, list(statements(self.body, rules_only=True)))

    def indexed_length(self) -> int:
        return self._frames.length

    def indexed_item(self, index: int) -> CSSRule:
        return self._frames.rules[index]

    @attribute
    def css_rules(self) -> CSSRuleList:
        return self._frames

    @attribute
    def length(self) -> int:
        return self._frames.length

    @method
    def append_rule(self, rule: str) -> None:
        with suppress(DOMException):
            self._frames.insert(rule, self.length)

    @method
    def find_rule(self, select: str) -> CSSRule | None:
        keys = _key_text(select)
        return next((rule for rule in reversed(self._frames.rules) if rule.prelude == keys), None)

    @method
    def delete_rule(self, select: str) -> None:
        if (rule := self.find_rule(select)) is not None:
            self._frames.delete(self._frames.rules.index(rule))

    def serialize(self) -> str:
        is_reserved = ascii_lower(self.name) in ("", "none", "default", *CSS_WIDE_KEYWORDS)
        name = quote(self.name) if is_reserved else escape(self.name)
        return f"@{self.at_keyword} {name} {{ {self._frames.block_text()[1:]}"


class _PrefixedKeyframesRule(CSSKeyframesRule, at="-webkit-keyframes"):
    at_keyword = "-webkit-keyframes"


def _descriptor(name: str) -> Any:
    def read(self: _Definition) -> str:
        return self.descriptors.get(name)

    return attribute(read)


class _Definition(CSSRule):
    """A rule that gives a name to a few descriptors."""

    name: Readonly[str]
    descriptors_class: ClassVar[type[Block]]

    def read_prelude(self) -> None:
        tokens = tokenize(self.prelude)
        if len(tokens) != 1 or not keyword(tokens[0]):
            raise Invalid
        self.name = tokens[0].value
        self.descriptors = self.descriptors_class().read(declarations_in(self.body), quirks=False)


class _CounterDescriptors(_Descriptors):
    names = [
        "system", "symbols", "additive-symbols", "negative", "prefix", "suffix", "range", "pad", "speak-as", "fallback",
    ]  # fmt: skip


@interface()
class CSSCounterStyleRule(_Definition, at="counter-style"):
    type = CSSRule.COUNTER_STYLE_RULE
    descriptors_class = _CounterDescriptors
    system, symbols, additive_symbols, negative, prefix = map(_descriptor, _CounterDescriptors.names[:5])
    suffix, range, pad, speak_as, fallback = map(_descriptor, _CounterDescriptors.names[5:])

    def serialize(self) -> str:
        return f"@counter-style {escape(self.name)} {{ {self.descriptors.text()} }}"


class _PropertyDescriptors(_Descriptors):
    names = ["syntax", "inherits", "initial-value"]


@interface()
class CSSPropertyRule(_Definition, at="property"):
    """https://drafts.css-houdini.org/css-properties-values-api/#the-css-property-rule-interface"""

    descriptors_class = _PropertyDescriptors

    def read_prelude(self) -> None:
        super().read_prelude()
        if not (is_custom(self.name) and self.syntax and self.descriptors.get("inherits") in ("true", "false")):
            raise Invalid

    @attribute
    def syntax(self) -> str:
        return self.descriptors.get("syntax")[1:-1]

    @attribute
    def inherits(self) -> bool:
        return self.descriptors.get("inherits") == "true"

    @attribute
    def initial_value(self) -> str | None:
        return self.descriptors.get("initial-value") or None

    def serialize(self) -> str:
        return f"@property {escape(self.name)} {{ {self.descriptors.text()} }}"
