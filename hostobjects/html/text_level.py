"""https://html.spec.whatwg.org/multipage/text-level-semantics.html"""

from __future__ import annotations

from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_string, reflect_url
from hostobjects.idl import interface


@interface(tags="span")
class HTMLSpanElement(HTMLElement):
    pass


@interface(tags="br")
class HTMLBRElement(HTMLElement):
    clear = reflect_string("clear")


@interface(tags="data")
class HTMLDataElement(HTMLElement):
    value = reflect_string("value")


@interface(tags="time")
class HTMLTimeElement(HTMLElement):
    date_time = reflect_string("datetime")


@interface(tags="ins del")
class HTMLModElement(HTMLElement):
    cite = reflect_url("cite")
    date_time = reflect_string("datetime")


@interface(tags="font")
class HTMLFontElement(HTMLElement):
    color = reflect_string("color", null_to_empty=True)
    face = reflect_string("face")
    size = reflect_string("size")
