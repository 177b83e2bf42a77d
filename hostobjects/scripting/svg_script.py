"""https://svgwg.org/svg2-draft/interact.html#ScriptElement"""

from __future__ import annotations

from hostobjects.dom.namespaces import XLINK
from hostobjects.html.reflection import reflect_string
from hostobjects.idl import interface
from hostobjects.scripting.script_element import ScriptElement
from hostobjects.svg.graphics import UrlReference


@interface(tags="script", namespace="svg")
class SVGScriptElement(ScriptElement, UrlReference):
    source_name = "href"
    type = reflect_string("type")

    @property
    def source_url(self) -> str | None:
        key = "href" if "href" in self.attrs else self.key_by_namespace(XLINK, "href")
        return None if key is None else self.attrs[key]
