"""Embedded content that is never fetched or drawn: plug-ins and marquees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.document import Document
from hostobjects.forms.control import ListedElement
from hostobjects.html.element import HTMLElement
from hostobjects.html.numbers import parse_integer
from hostobjects.html.pending_loads import load_source
from hostobjects.html.reflection import (
    MAX_LONG,
    reflect_bool,
    reflect_string,
    reflect_unsigned,
    reflect_url,
)
from hostobjects.idl import DOMException, attribute, interface, method, named

if TYPE_CHECKING:
    pass


@interface(tags="embed")
class HTMLEmbedElement(HTMLElement):
    """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-embed-element"""

    exposes_name = True

    src = reflect_url("src")
    type = reflect_string("type")
    width = reflect_string("width")
    height = reflect_string("height")
    align = reflect_string("align")
    name = reflect_string("name")

    def connected(self) -> None:
        load_source(self, self.attrs.get("src") or None)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if key == "src" and self.is_connected:
            self.connected()

    @method
    @named("getSVGDocument")
    def get_svg_document(self) -> Document | None:
        return None


@interface(tags="object")
class HTMLObjectElement(ListedElement):
    """https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-object-element"""

    exposes_name = True
    is_submittable = heeds_disabled = False

    data_ = reflect_url("data")
    type = reflect_string("type")
    width = reflect_string("width")
    height = reflect_string("height")
    use_map = reflect_string("usemap")
    align = reflect_string("align")
    archive = reflect_string("archive")
    code = reflect_string("code")
    declare = reflect_bool("declare")
    hspace = reflect_unsigned("hspace")
    vspace = reflect_unsigned("vspace")
    standby = reflect_string("standby")
    code_base = reflect_url("codebase")
    code_type = reflect_string("codetype")
    border = reflect_string("border", null_to_empty=True)
    get_svg_document = HTMLEmbedElement.get_svg_document

    def connected(self) -> None:
        load_source(self, self.attrs.get("data") or None)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == "data" and self.is_connected:
            self.connected()

    @attribute
    def content_document(self) -> Document | None:
        return None

    @attribute
    def content_window(self) -> object:
        return None


@interface(tags="param")
class HTMLParamElement(HTMLElement):
    name = reflect_string("name")
    value = reflect_string("value")
    type = reflect_string("type")
    value_type = reflect_string("valuetype")


@interface(tags="marquee")
class HTMLMarqueeElement(HTMLElement):
    """https://html.spec.whatwg.org/multipage/obsolete.html#the-marquee-element"""

    is_turned_on = True

    behavior = reflect_string("behavior")
    bg_color = reflect_string("bgcolor")
    direction = reflect_string("direction")
    height = reflect_string("height")
    width = reflect_string("width")
    hspace = reflect_unsigned("hspace")
    vspace = reflect_unsigned("vspace")
    scroll_amount = reflect_unsigned("scrollamount", 6)
    scroll_delay = reflect_unsigned("scrolldelay", 85)
    true_speed = reflect_bool("truespeed")

    @attribute
    def loop(self) -> int:
        count = parse_integer(self.attrs.get("loop")) or 0
        return count if 0 < count <= MAX_LONG else -1

    @loop.setter
    def loop(self, value: int) -> None:
        if value <= 0 and value != -1:
            raise DOMException("loop must be above 0, or -1", "IndexSizeError")
        self.set_attr("loop", str(value))

    @method
    def start(self) -> None:
        self.is_turned_on = True

    @method
    def stop(self) -> None:
        self.is_turned_on = False
