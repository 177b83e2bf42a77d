"""Style sheets, which are fetched and parsed only when asked. https://drafts.csswg.org/cssom/#css-style-sheets"""

from __future__ import annotations

from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, TypedDict

from hostobjects import urls
from hostobjects.css.grouping_rules import CSSImportRule, CSSNamespaceRule
from hostobjects.css.media_list import MediaList
from hostobjects.css.rule import BODY, IMPORTS, CSSRule, CSSRuleList
from hostobjects.css.rule_index import RuleIndex
from hostobjects.css.scanner import rules_in
from hostobjects.css.sheet_set import sheet_set
from hostobjects.css.viewport import Viewport
from hostobjects.dom.element import Element
from hostobjects.encoding.charsets import decode, lookup
from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    PlatformObject,
    Promise,
    Readonly,
    Undefined,
    UnsignedLong,
    attribute,
    constructor,
    interface,
    method,
    put_forwards,
)
from hostobjects.mime import mime_of
from hostobjects.network import NetworkError, Request, Response

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node
    from hostobjects.window.window import Window

MAX_IMPORTS = 64
"""How many sheets one sheet may import, directly or not."""


class SheetInit(TypedDict, total=False):
    base_url: str
    media: MediaList | str
    disabled: bool


@interface()
class StyleSheet(PlatformObject):
    type: Readonly[str] = "text/css"
    href: Readonly[str | None] = None
    owner_node: Readonly[Node | None] = None
    owner_rule: CSSRule | None = None

    def __init__(self, document: Document, media: str = "") -> None:
        self.document = document
        self._media = MediaList(media, self.restyle)
        self._disabled = False

    def restyle(self) -> None:
        sheet_set(self.document).version += 1

    @attribute
    def parent_style_sheet(self) -> CSSStyleSheet | None:
        return self.owner_rule.parent_style_sheet if self.owner_rule else None

    @attribute
    def title(self) -> str | None:
        owner = self.owner_node
        return (
            (owner.attrs.get("title") or None) if isinstance(owner, Element) and owner.root() is self.document else None
        )

    @attribute
    @put_forwards("mediaText")
    def media(self) -> MediaList:
        return self._media

    @attribute
    def disabled(self) -> bool:
        return self._disabled

    @disabled.setter
    def disabled(self, disabled: bool) -> None:
        self._disabled = disabled
        self.restyle()


@interface()
class CSSStyleSheet(StyleSheet):
    owner_rule: Readonly[CSSRule | None] = None
    is_constructed = False
    is_origin_clean = True
    _imports = 0
    _index: RuleIndex | None = None

    def __init__(self, document: Document, source: str | Request, media: str = "") -> None:
        super().__init__(document, media)
        self.quirks = document.mode == "quirks"
        self.base_url = document.base_url
        self.request = None if isinstance(source, str) else source
        """Set until the sheet has been fetched."""
        self._text = source if isinstance(source, str) else ""
        if self.request is not None:
            self.href = self.base_url = self.request.url

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window], options: SheetInit | None = None) -> CSSStyleSheet:
        options = options or {}
        media = options.get("media", "")
        sheet = cls(scope.document, "", media if isinstance(media, str) else media.text)
        if (base := urls.resolve(options.get("base_url", ""), sheet.base_url)) is None and "base_url" in options:
            raise DOMException("the base URL is not valid", "NotAllowedError")
        sheet.is_constructed, sheet.base_url = True, base or sheet.base_url
        sheet._disabled = options.get("disabled", False)
        return sheet

    def load(self) -> None:
        request, window = self.request, self.document.window
        if request is None or window is None:
            return
        self.request = None
        try:
            response = window.agent.fetch_now(window, request)
        except NetworkError:
            return
        is_same_origin = response.url.startswith("data:") or urls.origin_of(response.url) == self.document.origin
        self.is_origin_clean = is_same_origin or request.mode == "cors"
        mime = mime_of(response)
        if response.ok and (mime is None or mime.essence == "text/css" or (self.quirks and is_same_origin)):
            self.base_url = response.url
            self._text = decode(response.body, _encoding_of(response) or self.document.encoding)
            self.changed()

    @cached_property
    def children(self) -> CSSRuleList:
        """Not to be touched before the sheet is loaded."""
        return CSSRuleList(self, None, rules_in(self._text))

    def namespaces(self) -> dict[str, str]:
        rules = self.children.rules if "children" in vars(self) else ()
        preamble = takewhile(lambda rule: rule.section != BODY, rules)
        return {rule.prefix: rule.namespace_uri for rule in preamble if isinstance(rule, CSSNamespaceRule)}

    def sheet_to_import(self, rule: CSSImportRule) -> CSSStyleSheet | None:
        url = urls.resolve(rule.href, self.base_url)
        chain = [self]
        while chain[-1].owner_rule is not None:
            chain.append(chain[-1].owner_rule.owner.sheet)
        chain[-1]._imports += 1
        if url is None or chain[-1]._imports > MAX_IMPORTS or any(sheet.href == url for sheet in chain):
            return None
        sheet = CSSStyleSheet(self.document, Request(url, "style"))
        sheet.owner_rule = rule
        return sheet

    def index(self, viewport: Viewport) -> RuleIndex:
        if self._index is None or self._index.viewport != viewport:
            self._index = RuleIndex(viewport, self.children.rules)
        return self._index

    def changed(self, appended: CSSRule | None = None) -> None:
        if appended is None:
            self._index = None
        elif self._index is not None:
            self._index.add([appended])
        self.restyle()
        if self.owner_rule is not None:
            self.owner_rule.changed()

    @attribute
    def css_rules(self) -> CSSRuleList:
        # A foreign sheet's rules are secret whatever it holds, so there is no need to fetch it.
        request = self.request
        if request and request.mode != "cors" and urls.origin_of(request.url) not in (self.document.origin, "null"):
            self.is_origin_clean = False
        else:
            self.load()
        if not self.is_origin_clean:
            raise DOMException("Cannot access rules", "SecurityError")
        return self.children

    @attribute
    def rules(self) -> CSSRuleList:
        return self.css_rules

    @method
    def insert_rule(self, rule: str, index: UnsignedLong = 0) -> int:
        return self.css_rules.insert(rule, index)

    @method
    def delete_rule(self, index: UnsignedLong) -> None:
        self.css_rules.delete(index)

    @method
    def add_rule(
        self, selector: str = "undefined", style: str = "undefined", index: UnsignedLong | Undefined = UNDEFINED
    ) -> int:
        self.insert_rule(f"{selector} {{ {style} }}", self.css_rules.length if index is UNDEFINED else index)
        return -1

    @method
    def remove_rule(self, index: UnsignedLong = 0) -> None:
        self.delete_rule(index)

    @method
    def replace_sync(self, text: str) -> None:
        if not self.is_constructed:
            raise DOMException("only a constructed style sheet can be replaced", "NotAllowedError")
        self.children.replace(rules_in(text))
        self.children.rules = [rule for rule in self.children.rules if rule.section != IMPORTS]
        self.changed()

    @method
    def replace(self, scope: Current[Window], text: str) -> Promise:
        self.replace_sync(text)
        return scope.realm.resolved(self)


def _encoding_of(response: Response) -> str | None:
    """https://drafts.csswg.org/css-syntax/#determine-the-fallback-encoding"""
    mime = mime_of(response)
    if mime is not None and (labelled := lookup(mime.parameters.get("charset", ""))):
        return labelled
    if response.body.startswith(b'@charset "'):
        declared = lookup(response.body[10:1024].partition(b'";')[0].decode("latin-1"))
        return "UTF-8" if declared in ("UTF-16BE", "UTF-16LE") else declared
    return None
