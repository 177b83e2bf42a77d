"""At-rules that hold other rules, or say where they come from. https://drafts.csswg.org/css-conditional-3/#apis"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from hostobjects.css.conditions import condition, supports
from hostobjects.css.media import media_matches
from hostobjects.css.media_list import MediaList
from hostobjects.css.properties import CSS_WIDE_KEYWORDS
from hostobjects.css.rule import IMPORTS, NAMESPACES, CSSRule, HasRules
from hostobjects.css.syntax import (
    Invalid,
    Token,
    Tokens,
    escape,
    keyword,
    quote,
    significant,
    source_of,
    split,
    stripped,
    tokenize,
    url_of,
)
from hostobjects.css.viewport import Viewport
from hostobjects.idl import Readonly, attribute, interface, put_forwards

if TYPE_CHECKING:
    from hostobjects.css.sheet import CSSStyleSheet


@interface()
class CSSGroupingRule(HasRules):
    may_be_nested = True

    def applies(self, viewport: Viewport) -> bool:
        """Whether the rules inside take part in the cascade."""
        return False

    def heading(self) -> str:
        raise NotImplementedError

    def serialize(self) -> str:
        return f"{self.heading()} {self.children.block_text()}"


@interface()
class CSSConditionRule(CSSGroupingRule):
    @attribute
    def condition_text(self) -> str:
        return self.prelude


@interface()
class CSSMediaRule(CSSConditionRule, at="media"):
    type = CSSRule.MEDIA_RULE

    def read_prelude(self) -> None:
        self._media = MediaList(self.prelude, self.changed)

    @attribute
    @put_forwards("mediaText")
    def media(self) -> MediaList:
        return self._media

    @property
    def condition_text(self) -> str:
        return self._media.media_text

    def applies(self, viewport: Viewport) -> bool:
        return media_matches(self._media.text, viewport)

    def heading(self) -> str:
        return f"@media {self.condition_text}"


@interface()
class CSSSupportsRule(CSSConditionRule, at="supports"):
    type = CSSRule.SUPPORTS_RULE

    def read_prelude(self) -> None:
        if supports(self.prelude) is None:
            raise Invalid

    def applies(self, viewport: Viewport) -> bool:
        return bool(supports(self.prelude))

    def heading(self) -> str:
        return f"@supports {self.prelude}"


@interface()
class CSSContainerRule(CSSConditionRule, at="container"):
    """Departure: it never applies, since containers have no real size."""

    container_name: Readonly[str] = ""
    container_query: Readonly[str] = ""

    def read_prelude(self) -> None:
        tokens = significant(tokenize(self.prelude))
        if tokens and keyword(tokens[0]) not in ("", "not"):
            self.container_name = escape(tokens.pop(0).value)
        if tokens or not self.container_name:
            self.container_query = condition(tokens, lambda token: (source_of([token]), None))[0]

    def heading(self) -> str:
        return f"@container {self.prelude}"


@interface()
class CSSStartingStyleRule(CSSGroupingRule, at="starting-style"):
    def heading(self) -> str:
        return "@starting-style"


def _layer_name(tokens: Tokens) -> str:
    parts = split(stripped(tokens), ".")
    if any(len(part) != 1 or keyword(part[0]) in ("", *CSS_WIDE_KEYWORDS) for part in parts):
        raise Invalid
    return ".".join(escape(part[0].value) for part in parts)


@interface()
class CSSLayerBlockRule(CSSGroupingRule, at="layer"):
    name: Readonly[str]

    def read_prelude(self) -> None:
        self.name = self.prelude and _layer_name(tokenize(self.prelude))

    def applies(self, viewport: Viewport) -> bool:
        return True

    def heading(self) -> str:
        return f"@layer {self.name}".rstrip()


@interface()
class CSSLayerStatementRule(CSSRule, at="layer", has_block=False):
    name_list: Readonly[list[str]]

    def read_prelude(self) -> None:
        self.name_list = [_layer_name(part) for part in split(tokenize(self.prelude))]

    def serialize(self) -> str:
        return f"@layer {', '.join(self.name_list)};"


def _url_or_string(token: Token) -> str:
    if (url := token.value if token.type == "string" else url_of(token)) is None:
        raise Invalid
    return str(url)


@interface()
class CSSImportRule(CSSRule, at="import", has_block=False):
    type = CSSRule.IMPORT_RULE
    section = IMPORTS
    href: Readonly[str]
    layer_name: Readonly[str | None] = None
    supports_text: Readonly[str | None] = None

    def read_prelude(self) -> None:
        if not (tokens := tokenize(self.prelude)):
            raise Invalid
        self.href, tokens = _url_or_string(tokens[0]), stripped(tokens[1:])
        if tokens and (getattr(tokens[0], "lower_name", "") or keyword(tokens[0])) == "layer":
            self.layer_name = "" if keyword(tokens[0]) else _layer_name(tokens[0].arguments)
            tokens = stripped(tokens[1:])
        if tokens and getattr(tokens[0], "lower_name", "") == "supports":
            self.supports_text = source_of(tokens.pop(0).arguments)
        self._media = MediaList(source_of(tokens), self.changed)

    def applies(self, viewport: Viewport) -> bool:
        is_supported = self.supports_text is None or supports(f"({self.supports_text})")
        return bool(is_supported) and media_matches(self._media.text, viewport)

    @cached_property
    def imported(self) -> CSSStyleSheet | None:
        return self.owner.sheet.sheet_to_import(self)

    @attribute
    @put_forwards("mediaText")
    def media(self) -> MediaList:
        return self._media

    @attribute
    def style_sheet(self) -> CSSStyleSheet | None:
        return self.imported

    def serialize(self) -> str:
        layer = None if self.layer_name is None else f"layer({self.layer_name})".removesuffix("()")
        supported = self.supports_text and f"supports({self.supports_text})"
        return (
            " ".join(filter(None, [f"@import url({quote(self.href)})", layer, supported, self._media.media_text])) + ";"
        )


@interface()
class CSSNamespaceRule(CSSRule, at="namespace", has_block=False):
    type = CSSRule.NAMESPACE_RULE
    section = NAMESPACES
    namespace_uri: Readonly[str]
    prefix: Readonly[str] = ""

    def read_prelude(self) -> None:
        tokens = significant(tokenize(self.prelude))
        if len(tokens) == 2 and keyword(tokens[0]):
            self.prefix = tokens.pop(0).value
        if len(tokens) != 1:
            raise Invalid
        self.namespace_uri = _url_or_string(tokens[0])

    def serialize(self) -> str:
        return f"@namespace {escape(self.prefix)}".rstrip() + f" url({quote(self.namespace_uri)});"
