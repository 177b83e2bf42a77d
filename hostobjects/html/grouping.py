"""https://html.spec.whatwg.org/multipage/grouping-content.html"""

from __future__ import annotations

from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_bool, reflect_long, reflect_string, reflect_url
from hostobjects.idl import interface


@interface(tags="div")
class HTMLDivElement(HTMLElement):
    align = reflect_string("align")


@interface(tags="p")
class HTMLParagraphElement(HTMLElement):
    align = reflect_string("align")


@interface(tags="hr")
class HTMLHRElement(HTMLElement):
    align = reflect_string("align")
    color = reflect_string("color")
    no_shade = reflect_bool("noshade")
    size = reflect_string("size")
    width = reflect_string("width")


@interface(tags="pre listing xmp")
class HTMLPreElement(HTMLElement):
    width = reflect_long("width")


@interface(tags="blockquote q")
class HTMLQuoteElement(HTMLElement):
    cite = reflect_url("cite")


@interface(tags="ol")
class HTMLOListElement(HTMLElement):
    reversed = reflect_bool("reversed")
    start = reflect_long("start", 1)
    type = reflect_string("type")
    compact = reflect_bool("compact")


@interface(tags="ul")
class HTMLUListElement(HTMLElement):
    type = reflect_string("type")
    compact = reflect_bool("compact")


@interface(tags="menu")
class HTMLMenuElement(HTMLElement):
    compact = reflect_bool("compact")


@interface(tags="dir")
class HTMLDirectoryElement(HTMLElement):
    compact = reflect_bool("compact")


@interface(tags="li")
class HTMLLIElement(HTMLElement):
    value = reflect_long("value")
    type = reflect_string("type")


@interface(tags="dl")
class HTMLDListElement(HTMLElement):
    compact = reflect_bool("compact")
