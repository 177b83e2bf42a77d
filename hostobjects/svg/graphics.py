"""Elements that are drawn, and those that group them. https://svgwg.org/svg2-draft/struct.html"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.element import Element
from hostobjects.html.hyperlink import LINK_RELATIONS, follow_hyperlink
from hostobjects.html.pending_loads import load_source
from hostobjects.html.reflection import reflect_string, reflect_tokens
from hostobjects.idl import Double, Writable, attribute, interface, method, named
from hostobjects.svg.affine import Affine
from hostobjects.svg.animated import SVGAnimatedString, animated
from hostobjects.svg.element import SVGElement
from hostobjects.svg.lengths import SVGLength, lengths
from hostobjects.svg.transforms import SVGAnimatedTransformList, SVGTransform, transform_from_matrix
from hostobjects.svg.view_box import FitToViewBox

if TYPE_CHECKING:
    from hostobjects.events.event import Event
    from hostobjects.layout.geometry import DOMPoint, DOMRect
    from hostobjects.layout.matrix import DOMMatrix

_HREF_KEYS = "href", "xlink:href"


class UrlReference(SVGElement):
    href = animated("href", SVGAnimatedString)

    @property
    def reference(self) -> str | None:
        return next((self.attrs[key] for key in _HREF_KEYS if key in self.attrs), None)


@interface()
class SVGGraphicsElement(SVGElement):
    transform = animated("transform", SVGAnimatedTransformList)

    def bounding_box(self) -> tuple[float, float, float, float]:
        from hostobjects.svg.measuring import bounding_box

        return bounding_box(self) if self.is_connected else (0, 0, 0, 0)

    def _matrix(self, screen: bool) -> DOMMatrix:
        from hostobjects.svg.measuring import transform_to

        return transform_to(self, screen).to_dom()

    @method
    def get_b_box(self, options: object = None) -> DOMRect:
        from hostobjects.layout.geometry import DOMRect

        return DOMRect(*self.bounding_box())

    @method
    @named("getCTM")
    def get_ctm(self) -> DOMMatrix:
        return self._matrix(screen=False)

    @method
    @named("getScreenCTM")
    def get_screen_ctm(self) -> DOMMatrix:
        return self._matrix(screen=True)

    @attribute
    def nearest_viewport_element(self) -> SVGElement | None:
        return self.owner_svg

    @attribute
    def farthest_viewport_element(self) -> SVGElement | None:
        found = self.owner_svg
        while found is not None and found.owner_svg is not None:
            found = found.owner_svg
        return found


@interface(tags="svg", namespace="svg")
class SVGSVGElement(SVGGraphicsElement, FitToViewBox):
    current_scale: Writable[Double] = 1.0
    x, y = lengths("x y")
    width, height = lengths("width height", "100%")
    create_transform_from_matrix = transform_from_matrix

    @method
    @named("createSVGLength")
    def create_length(self) -> SVGLength:
        return SVGLength()

    @method
    @named("createSVGPoint")
    def create_point(self) -> DOMPoint:
        from hostobjects.layout.geometry import DOMPoint

        return DOMPoint()

    @method
    @named("createSVGRect")
    def create_rect(self) -> DOMRect:
        from hostobjects.layout.geometry import DOMRect

        return DOMRect()

    @method
    @named("createSVGMatrix")
    def create_matrix(self) -> DOMMatrix:
        return Affine().to_dom()

    @method
    @named("createSVGTransform")
    def create_transform(self) -> SVGTransform:
        return SVGTransform()

    @method
    def get_element_by_id(self, id: str) -> Element | None:
        return next((each for each in self.descendant_elements() if id and each.attrs.get("id") == id), None)

    @method
    def suspend_redraw(self, milliseconds: int) -> int:
        """Like the next three, it is specified to have no effect."""
        return 1

    @method
    def unsuspend_redraw(self, handle: int) -> None: ...

    @method
    def unsuspend_redraw_all(self) -> None: ...

    @method
    def force_redraw(self) -> None: ...


@interface(tags="g", namespace="svg")
class SVGGElement(SVGGraphicsElement):
    pass


@interface(tags="defs", namespace="svg")
class SVGDefsElement(SVGGraphicsElement):
    pass


@interface(tags="switch", namespace="svg")
class SVGSwitchElement(SVGGraphicsElement):
    pass


@interface(tags="symbol", namespace="svg")
class SVGSymbolElement(SVGGraphicsElement, FitToViewBox):
    pass


@interface(tags="use", namespace="svg")
class SVGUseElement(SVGGraphicsElement, UrlReference):
    x, y, width, height = lengths("x y width height")


@interface(tags="foreignObject", namespace="svg")
class SVGForeignObjectElement(SVGGraphicsElement):
    x, y, width, height = lengths("x y width height")


@interface(tags="image", namespace="svg")
class SVGImageElement(SVGGraphicsElement, UrlReference):
    x, y, width, height = lengths("x y width height")
    preserve_aspect_ratio = FitToViewBox.preserve_aspect_ratio

    def created(self, by_parser: bool) -> None:
        load_source(self, self.reference)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if key in _HREF_KEYS:
            load_source(self, self.reference)


@interface(tags="a", namespace="svg")
class SVGAElement(SVGGraphicsElement, UrlReference):
    target = animated("target", SVGAnimatedString)
    rel = reflect_string("rel")
    rel_list = reflect_tokens("rel", LINK_RELATIONS)

    @property
    def has_activation_behavior(self) -> bool:
        return self.reference is not None

    def activate(self, event: Event) -> None:
        if self.reference is not None:
            follow_hyperlink(self, self.reference)
