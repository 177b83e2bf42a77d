"""https://svgwg.org/svg2-draft/shapes.html"""

from __future__ import annotations

from hostobjects.idl import Double, interface, method
from hostobjects.layout.geometry import DOMPoint
from hostobjects.svg.animated import SVGAnimatedNumber, animated, format_numbers, numbers_in
from hostobjects.svg.graphics import SVGGraphicsElement
from hostobjects.svg.lengths import lengths
from hostobjects.svg.lists import AttributeList


@interface()
class SVGGeometryElement(SVGGraphicsElement):
    path_length = animated("pathLength", SVGAnimatedNumber)

    @method
    def get_total_length(self) -> float:
        from hostobjects.svg.outline import outline_of, total_length

        return total_length(outline_of(self))

    @method
    def get_point_at_length(self, distance: Double) -> DOMPoint:
        from hostobjects.svg.outline import outline_of, point_at

        point = point_at(outline_of(self), distance)
        return DOMPoint(point.real, point.imag)


@interface(tags="path", namespace="svg")
class SVGPathElement(SVGGeometryElement):
    pass


@interface(tags="rect", namespace="svg")
class SVGRectElement(SVGGeometryElement):
    x, y, width, height, rx, ry = lengths("x y width height rx ry")


@interface(tags="circle", namespace="svg")
class SVGCircleElement(SVGGeometryElement):
    cx, cy, r = lengths("cx cy r")


@interface(tags="ellipse", namespace="svg")
class SVGEllipseElement(SVGGeometryElement):
    cx, cy, rx, ry = lengths("cx cy rx ry")


@interface(tags="line", namespace="svg")
class SVGLineElement(SVGGeometryElement):
    x1, y1, x2, y2 = lengths("x1 y1 x2 y2")


@interface()
class SVGPointList(AttributeList):
    """Departure: a point that changes is written to the attribute only with the list's next change."""

    item_class = DOMPoint

    def parse(self, text: str) -> list[DOMPoint]:
        numbers = numbers_in(text)
        return [DOMPoint(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]

    def serialize(self, item: DOMPoint) -> str:
        return format_numbers(item.x, item.y)


@interface(tags="polyline", namespace="svg")
class SVGPolylineElement(SVGGeometryElement):
    points = animated_points = animated("points", SVGPointList)


@interface(tags="polygon", namespace="svg")
class SVGPolygonElement(SVGGeometryElement):
    points = animated_points = animated("points", SVGPointList)
