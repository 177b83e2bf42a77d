"""https://svgwg.org/svg2-draft/interact.html#ScriptElement"""

from __future__ import annotations

from hostobjects.html.reflection import reflect_string
from hostobjects.idl import interface
from hostobjects.scripting.script_element import ScriptElement
from hostobjects.svg.element import SVGElement


@interface(tags="script", namespace="svg")
class SVGScriptElement(ScriptElement, SVGElement):
    source_keys = ("href", "xlink:href")
    type = reflect_string("type")
