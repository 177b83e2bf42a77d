"""https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.idl import interface


@interface(tags="*", namespace="svg")
class SVGElement(Element):
    pass
