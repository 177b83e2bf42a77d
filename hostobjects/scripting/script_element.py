"""https://html.spec.whatwg.org/multipage/scripting.html#the-script-element"""

from __future__ import annotations

from typing import Literal

from hostobjects.dom import mutation
from hostobjects.dom.element import Element
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import (
    reflect_bool,
    reflect_cross_origin,
    reflect_enum,
    reflect_referrer_policy,
    reflect_string,
    reflect_tokens,
    reflect_url,
    set_flag,
)
from hostobjects.idl import attribute, interface, method
from hostobjects.infra import WHITESPACE, ascii_lower
from hostobjects.mime import parse_mime

ScriptType = Literal["classic", "module", "importmap"]


def script_type(attrs: dict[str, str]) -> ScriptType | None:
    """None for a data block."""
    declared = attrs.get("type", f"text/{attrs['language']}" if attrs.get("language") else "")
    if not declared:
        return "classic"
    name = ascii_lower(declared)
    if name in ("module", "importmap"):
        return "module" if name == "module" else "importmap"
    mime = parse_mime(name := name.strip(WHITESPACE) if "type" in attrs else name)
    return "classic" if mime and mime.is_javascript and mime.essence == name else None


class ScriptElement(Element):
    """The state that HTML and SVG scripts share. The document's loader does the running."""

    source_name = "src"
    already_started = False
    parser_inserted = False
    force_async = True
    start_line = 1

    @property
    def source_url(self) -> str | None:
        return self.attrs.get("src")

    @attribute
    def async_(self) -> bool:
        return self.force_async or "async" in self.attrs

    @async_.setter
    def async_(self, value: bool) -> None:
        self.force_async = False
        set_flag(self, "async", value)

    def created(self, by_parser: bool) -> None:
        super().created(by_parser)
        self.parser_inserted, self.force_async = by_parser, not by_parser

    def after_connection(self) -> None:
        if not self.is_connected or self.parser_inserted or self.already_started:
            return
        if (loader := self.node_document.loader) is not None:
            loader.prepare_script(self)
        elif self.source_url is not None or self.child_text():
            self.already_started = script_type(self.attrs) is not None

    def children_changed(self) -> None:
        self.after_connection()

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == "async":
            self.force_async = False
        elif new is not None and self.attr_name(key).local_name == self.source_name:
            self.after_connection()

    def copy_state_to(self, copy: Element, deep: bool) -> None:
        super().copy_state_to(copy, deep)
        if isinstance(copy, ScriptElement):
            copy.already_started = self.already_started


@interface(tags="script")
class HTMLScriptElement(ScriptElement, HTMLElement):
    src = reflect_url("src")
    type = reflect_string("type")
    no_module = reflect_bool("nomodule")
    defer = reflect_bool("defer")
    cross_origin = reflect_cross_origin()
    integrity = reflect_string("integrity")
    referrer_policy = reflect_referrer_policy()
    fetch_priority = reflect_enum("fetchpriority", "high low auto", "auto")
    blocking = reflect_tokens("blocking", "render")
    charset = reflect_string("charset")
    event = reflect_string("event")
    html_for = reflect_string("for")

    @attribute
    def text(self) -> str:
        return self.child_text()

    @text.setter
    def text(self, value: str) -> None:
        mutation.replace_with_text(self, value)

    @staticmethod
    @method
    def supports(type: str) -> bool:
        return type in ("classic", "module", "importmap")
