"""https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.idl import attribute, interface, named
from hostobjects.svg.animated import SVGAnimatedString, animated


@interface(tags="*", namespace="svg")
class SVGElement(Element):
    class_name = animated("class", SVGAnimatedString)

    @attribute
    @named("ownerSVGElement")
    def owner_svg(self) -> SVGElement | None:
        node = self.parent_node
        while isinstance(node, SVGElement) and node.local_name != "foreignObject":
            if node.local_name == "svg":
                return node
            node = node.parent_node
        return None

    @attribute
    def viewport_element(self) -> SVGElement | None:
        return self.owner_svg
