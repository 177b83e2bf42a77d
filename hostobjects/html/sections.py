"""https://html.spec.whatwg.org/multipage/sections.html"""

from __future__ import annotations

from hostobjects.events.handlers import WindowHandlerHost
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_string
from hostobjects.idl import interface


@interface(tags="html")
class HTMLHtmlElement(HTMLElement):
    version = reflect_string("version")


@interface(tags="body")
class HTMLBodyElement(WindowHandlerHost, HTMLElement):
    text = reflect_string("text", null_to_empty=True)
    link = reflect_string("link", null_to_empty=True)
    v_link = reflect_string("vlink", null_to_empty=True)
    a_link = reflect_string("alink", null_to_empty=True)
    bg_color = reflect_string("bgcolor", null_to_empty=True)
    background = reflect_string("background")


@interface(tags="frameset")
class HTMLFrameSetElement(WindowHandlerHost, HTMLElement):
    cols = reflect_string("cols")
    rows = reflect_string("rows")


@interface(tags="h1 h2 h3 h4 h5 h6")
class HTMLHeadingElement(HTMLElement):
    align = reflect_string("align")
