"""Embedded content that is never fetched or drawn: marquees, and the parameters of plug-ins."""

from __future__ import annotations

from hostobjects.html.element import HTMLElement
from hostobjects.html.numbers import parse_integer
from hostobjects.html.reflection import MAX_LONG, reflect_bool, reflect_string, reflect_unsigned
from hostobjects.idl import DOMException, attribute, interface, method


@interface(tags="param")
class HTMLParamElement(HTMLElement):
    name = reflect_string("name")
    value = reflect_string("value")
    type = reflect_string("type")
    value_type = reflect_string("valuetype")


@interface(tags="marquee")
class HTMLMarqueeElement(HTMLElement):
    """https://html.spec.whatwg.org/multipage/obsolete.html#the-marquee-element"""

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
        """Nothing is drawn, so nothing moves."""

    @method
    def stop(self) -> None:
        """Nothing is drawn, so nothing moves."""
