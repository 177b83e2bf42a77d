"""The elements that bring in style sheets. A sheet object is made only when something asks for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.css.sheet_set import SheetSet, sheet_set
from hostobjects.dom.element import Element
from hostobjects.events.dispatch import fire
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import (
    reflect_bool,
    reflect_cross_origin,
    reflect_enum,
    reflect_referrer_policy,
    reflect_string,
    reflect_tokens,
    reflect_url,
)
from hostobjects.idl import attribute, interface
from hostobjects.infra import ascii_lower, split_on_whitespace
from hostobjects.network import Request
from hostobjects.svg.element import SVGElement

if TYPE_CHECKING:
    from hostobjects.css.sheet import CSSStyleSheet
    from hostobjects.dom.node import Node

_RESOURCE_HINTS = frozenset(["preload", "modulepreload", "prefetch"])


class SheetOwner(Element):
    """https://drafts.csswg.org/cssom/#the-linkstyle-interface"""

    media = reflect_string("media")
    type = reflect_string("type")

    _listed_in: tuple[SheetSet, Node] | None = None
    _sheet: CSSStyleSheet | None = None
    _loads = 0

    def has_sheet(self) -> bool:
        raise NotImplementedError

    def sheet_source(self) -> str | Request:
        raise NotImplementedError

    @property
    def is_alternate(self) -> bool:
        return False

    def is_chosen(self, preferred_title: str | None) -> bool:
        title = self.attrs.get("title")
        if self._listed_in is None or self._listed_in[1] is not self.node_document or not title:
            return not self.is_alternate
        return title == preferred_title

    @attribute
    def sheet(self) -> CSSStyleSheet | None:
        if self._sheet is None and self._listed_in is not None:
            from hostobjects.css.sheet import CSSStyleSheet

            self._sheet = CSSStyleSheet(self.node_document, self.sheet_source(), self.attrs.get("media", ""))
            self._sheet.owner_node = self
        return self._sheet

    def update(self) -> None:
        """Drop the sheet, and offer a new one if the element calls for it."""
        if self._sheet is not None:
            self._sheet.owner_node = None
            self._sheet = None
        if self._listed_in is not None:
            self._listed_in[0].remove(self._listed_in[1], self)
            self._listed_in = None
        if self.is_connected and self.has_sheet():
            sheets, root = self._listed_in = sheet_set(self.node_document), self.root()
            sheets.add(root, self)
            if sheets.preferred_title is None and root is self.node_document and not self.is_alternate:
                sheets.preferred_title = self.attrs.get("title") or None

    def announce(self, outcome: str = "load") -> None:
        """Fire the event from a task, before the window's `load`, unless a later change overtakes it."""
        document = self.node_document
        if document.window is None:
            return
        self._loads = load = self._loads + 1
        release = document.loader and document.loader.delay_load()

        def finish() -> None:
            if self._loads == load and self.is_connected:
                fire(self, outcome)
            if release:
                release()

        document.window.agent.queue_task(document.window, finish)

    def connected(self) -> None:
        self.update()

    def disconnected(self) -> None:
        self.update()

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == "media" and self._sheet is not None:
            self._sheet.media.media_text = new or ""
        elif key == "title" and self._listed_in is not None:
            self._listed_in[0].version += 1


class StyleElement(SheetOwner):
    """https://html.spec.whatwg.org/multipage/semantics.html#update-a-style-block"""

    def has_sheet(self) -> bool:
        return ascii_lower(self.attrs.get("type", "")) in ("", "text/css")

    def sheet_source(self) -> str:
        return self.child_text()

    def update(self) -> None:
        super().update()
        if self._listed_in is not None:
            self.announce()

    def children_changed(self) -> None:
        self.update()

    def finished_parsing(self) -> None:
        if self._sheet is not None:
            self.update()

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == "type":
            self.update()

    @attribute
    def disabled(self) -> bool:
        return self._sheet is not None and self._sheet.disabled

    @disabled.setter
    def disabled(self, disabled: bool) -> None:
        if (sheet := self.sheet) is not None:
            sheet.disabled = disabled


@interface(tags="style")
class HTMLStyleElement(StyleElement, HTMLElement):
    blocking = reflect_tokens("blocking", "render")


@interface(tags="style", namespace="svg")
class SVGStyleElement(StyleElement, SVGElement):
    title = reflect_string("title")


@interface(tags="link")
class HTMLLinkElement(SheetOwner, HTMLElement):
    """https://html.spec.whatwg.org/multipage/semantics.html#the-link-element

    Departure: `load` fires although nothing is fetched, because pages wait for it.
    """

    href = reflect_url("href")
    rel = reflect_string("rel")
    rel_list = reflect_tokens(
        "rel",
        "alternate apple-touch-icon apple-touch-icon-precomposed canonical dns-prefetch icon manifest modulepreload "
        "next preconnect prefetch preload prerender stylesheet",
    )
    as_ = reflect_enum("as", "audio fetch font image json script style track video")
    disabled = reflect_bool("disabled")
    cross_origin = reflect_cross_origin()
    referrer_policy = reflect_referrer_policy()
    fetch_priority = reflect_enum("fetchpriority", "high low auto", "auto")
    sizes = reflect_tokens("sizes")
    blocking = reflect_tokens("blocking", "render")
    image_srcset = reflect_string("imagesrcset")
    image_sizes = reflect_string("imagesizes")
    hreflang, integrity, charset, rev, target = map(
        reflect_string, ["hreflang", "integrity", "charset", "rev", "target"]
    )

    _is_explicitly_enabled = False

    def _relations(self) -> list[str]:
        return split_on_whitespace(ascii_lower(self.attrs.get("rel", "")))

    def _url(self) -> str | None:
        href = self.attrs.get("href", "").strip()
        return self.node_document.resolve_url(href) if href else None

    def _wants_sheet(self) -> bool:
        is_css = ascii_lower(self.attrs.get("type", "")).partition(";")[0].strip() in ("", "text/css")
        return is_css and "stylesheet" in self._relations() and "disabled" not in self.attrs

    def has_sheet(self) -> bool:
        return self.node_document.window is not None and self._wants_sheet() and self._url() is not None

    def sheet_source(self) -> Request:
        request = Request(self._url() or "", "style")
        if self.cross_origin is not None:
            request.mode = "cors"
            request.credentials = "include" if self.cross_origin == "use-credentials" else "same-origin"
        return request

    @property
    def is_alternate(self) -> bool:
        return "alternate" in self._relations()

    def is_chosen(self, preferred_title: str | None) -> bool:
        return self._is_explicitly_enabled or super().is_chosen(preferred_title)

    def update(self) -> None:
        super().update()
        if self._listed_in is not None:
            self.announce()
        elif self.is_connected and self.attrs.get("href", "").strip():
            is_hint = not _RESOURCE_HINTS.isdisjoint(self._relations())
            if is_hint or self._wants_sheet():
                self.announce("load" if self._url() else "error")

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == "disabled" and new is None:
            self._is_explicitly_enabled = True
        if key in ("rel", "href", "disabled", "type", "crossorigin", "as") and old != new:
            self.update()
