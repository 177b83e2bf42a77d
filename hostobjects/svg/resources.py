"""Elements that are not drawn where they stand: descriptions, paint servers, clips, masks, markers and filters."""

from __future__ import annotations

from typing import Any

from hostobjects.idl import PlatformObject, interface
from hostobjects.svg.animated import SVGAnimatedEnumeration, SVGAnimatedNumber, animated
from hostobjects.svg.element import SVGElement
from hostobjects.svg.graphics import UrlReference
from hostobjects.svg.lengths import lengths
from hostobjects.svg.transforms import SVGAnimatedTransformList
from hostobjects.svg.view_box import FitToViewBox


@interface()
class SVGUnitTypes(PlatformObject):
    SVG_UNIT_TYPE_UNKNOWN, SVG_UNIT_TYPE_USERSPACEONUSE, SVG_UNIT_TYPE_OBJECTBOUNDINGBOX = range(3)


def _units(key: str, of_box: bool) -> Any:
    return animated(key, SVGAnimatedEnumeration, "userSpaceOnUse objectBoundingBox", 1 + of_box)


@interface(tags="title", namespace="svg")
class SVGTitleElement(SVGElement):
    pass


@interface(tags="desc", namespace="svg")
class SVGDescElement(SVGElement):
    pass


@interface(tags="metadata", namespace="svg")
class SVGMetadataElement(SVGElement):
    pass


@interface(tags="view", namespace="svg")
class SVGViewElement(FitToViewBox):
    pass


@interface()
class SVGGradientElement(UrlReference):
    SVG_SPREADMETHOD_UNKNOWN, SVG_SPREADMETHOD_PAD, SVG_SPREADMETHOD_REFLECT, SVG_SPREADMETHOD_REPEAT = range(4)

    gradient_units = _units("gradientUnits", of_box=True)
    gradient_transform = animated("gradientTransform", SVGAnimatedTransformList)
    spread_method = animated("spreadMethod", SVGAnimatedEnumeration, "pad reflect repeat")


@interface(tags="linearGradient", namespace="svg")
class SVGLinearGradientElement(SVGGradientElement):
    x1, y1, y2 = lengths("x1 y1 y2", "0%")
    (x2,) = lengths("x2", "100%")


@interface(tags="radialGradient", namespace="svg")
class SVGRadialGradientElement(SVGGradientElement):
    cx, cy, r, fx, fy = lengths("cx cy r fx fy", "50%")
    (fr,) = lengths("fr", "0%")


@interface(tags="stop", namespace="svg")
class SVGStopElement(SVGElement):
    offset = animated("offset", SVGAnimatedNumber)


@interface(tags="pattern", namespace="svg")
class SVGPatternElement(FitToViewBox, UrlReference):
    x, y, width, height = lengths("x y width height")
    pattern_units = _units("patternUnits", of_box=True)
    pattern_content_units = _units("patternContentUnits", of_box=False)
    pattern_transform = animated("patternTransform", SVGAnimatedTransformList)


@interface(tags="clipPath", namespace="svg")
class SVGClipPathElement(SVGElement):
    clip_path_units = _units("clipPathUnits", of_box=False)
    transform = animated("transform", SVGAnimatedTransformList)


class EffectRegion(SVGElement):
    x, y = lengths("x y", "-10%")
    width, height = lengths("width height", "120%")


@interface(tags="mask", namespace="svg")
class SVGMaskElement(EffectRegion):
    mask_units = _units("maskUnits", of_box=True)
    mask_content_units = _units("maskContentUnits", of_box=False)


@interface(tags="filter", namespace="svg")
class SVGFilterElement(EffectRegion, UrlReference):
    filter_units = _units("filterUnits", of_box=True)
    primitive_units = _units("primitiveUnits", of_box=False)


@interface(tags="marker", namespace="svg")
class SVGMarkerElement(FitToViewBox):
    ref_x, ref_y = lengths("refX refY")
    marker_width, marker_height = lengths("markerWidth markerHeight", "3")
    marker_units = animated("markerUnits", SVGAnimatedEnumeration, "userSpaceOnUse strokeWidth", 2)
