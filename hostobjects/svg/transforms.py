"""https://svgwg.org/svg2-draft/coords.html#InterfaceSVGTransform"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.idl import Double, PlatformObject, attribute, interface, method, named, same_object
from hostobjects.svg.affine import FUNCTIONS, Affine, affine_of, parse_transforms, product
from hostobjects.svg.animated import Animated, format_numbers
from hostobjects.svg.lists import AttributeList

if TYPE_CHECKING:
    from hostobjects.layout.matrix import DOMMatrix


class AffineInit(TypedDict, total=False):
    a: Double
    b: Double
    c: Double
    d: Double
    e: Double
    f: Double


@interface()
class SVGTransform(PlatformObject):
    SVG_TRANSFORM_UNKNOWN, SVG_TRANSFORM_MATRIX, SVG_TRANSFORM_TRANSLATE, SVG_TRANSFORM_SCALE = range(4)
    SVG_TRANSFORM_ROTATE, SVG_TRANSFORM_SKEWX, SVG_TRANSFORM_SKEWY = range(4, 7)

    holder: AttributeList | None = None

    def __init__(self, function: str = "matrix", values: list[float] | None = None) -> None:
        self._function, self._values = function, values or list(Affine())

    def __str__(self) -> str:
        return f"{self._function}({format_numbers(*self._values)})"

    def _become(self, function: str, *values: float) -> None:
        self._function, self._values = function, list(values)
        if self.holder is not None:
            self.holder.commit()

    @property
    def affine(self) -> Affine:
        return affine_of(self._function, self._values)

    @attribute
    def type(self) -> int:
        return list(FUNCTIONS).index(self._function) + 1

    @attribute
    def matrix(self) -> DOMMatrix:
        """Departure: a copy, so changing it leaves the transform as it is."""
        return self.affine.to_dom()

    @attribute
    def angle(self) -> float:
        return self._values[0] if self.type >= self.SVG_TRANSFORM_ROTATE else 0

    @method
    def set_matrix(self, matrix: AffineInit | None = None) -> None:
        self._become("matrix", *Affine(**matrix or {}))

    @method
    def set_translate(self, x: Double, y: Double) -> None:
        self._become("translate", x, y)

    @method
    def set_scale(self, x: Double, y: Double) -> None:
        self._become("scale", x, y)

    @method
    def set_rotate(self, angle: Double, x: Double, y: Double) -> None:
        self._become("rotate", angle, *((x, y) if x or y else ()))

    @method
    def set_skew_x(self, angle: Double) -> None:
        self._become("skewX", angle)

    @method
    def set_skew_y(self, angle: Double) -> None:
        self._become("skewY", angle)


@method
@named("createSVGTransformFromMatrix")
def transform_from_matrix(self: object, matrix: AffineInit | None = None) -> SVGTransform:
    return SVGTransform("matrix", list(Affine(**matrix or {})))


@interface()
class SVGTransformList(AttributeList):
    item_class = SVGTransform
    create_transform = transform_from_matrix

    def parse(self, text: str) -> list[SVGTransform]:
        return [SVGTransform(*each) for each in parse_transforms(text)]

    @method
    def consolidate(self) -> object:
        items = self.items()
        return self.initialize(SVGTransform("matrix", list(product(each.affine for each in items)))) if items else None


@interface()
class SVGAnimatedTransformList(Animated):
    @attribute
    @same_object
    def base_val(self) -> SVGTransformList:
        return SVGTransformList(self.element, self.key)
