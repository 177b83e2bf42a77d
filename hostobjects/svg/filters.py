"""The elements inside a `filter`. https://drafts.fxtf.org/filter-effects/#DOMInterfaces"""

from __future__ import annotations

from typing import Any

from hostobjects.idl import interface
from hostobjects.svg.animated import SVGAnimatedEnumeration, SVGAnimatedNumber, SVGAnimatedString, animated
from hostobjects.svg.element import SVGElement
from hostobjects.svg.graphics import UrlReference
from hostobjects.svg.lengths import lengths


def _numbers(keys: str, default: float = 0) -> list[Any]:
    return [animated(key, SVGAnimatedNumber, default) for key in keys.split()]


def _choice(key: str, keywords: str, default: int = 1) -> Any:
    return animated(key, SVGAnimatedEnumeration, keywords, default)


class Primitive(SVGElement):
    x, y = lengths("x y", "0%")
    width, height = lengths("width height", "100%")
    result = animated("result", SVGAnimatedString)


class OneInput(Primitive):
    in1 = animated("in", SVGAnimatedString)


class TwoInputs(OneInput):
    in2 = animated("in2", SVGAnimatedString)


@interface(tags="feBlend", namespace="svg")
class SVGFEBlendElement(TwoInputs):
    mode = _choice(
        "mode",
        "normal multiply screen darken lighten overlay color-dodge color-burn hard-light soft-light difference "
        "exclusion hue saturation color luminosity",
    )


@interface(tags="feColorMatrix", namespace="svg")
class SVGFEColorMatrixElement(OneInput):
    SVG_FECOLORMATRIX_TYPE_UNKNOWN, SVG_FECOLORMATRIX_TYPE_MATRIX, SVG_FECOLORMATRIX_TYPE_SATURATE = range(3)
    SVG_FECOLORMATRIX_TYPE_HUEROTATE, SVG_FECOLORMATRIX_TYPE_LUMINANCETOALPHA = 3, 4

    type = _choice("type", "matrix saturate hueRotate luminanceToAlpha")


@interface(tags="feComponentTransfer", namespace="svg")
class SVGFEComponentTransferElement(OneInput):
    pass


@interface()
class SVGComponentTransferFunctionElement(SVGElement):
    type = _choice("type", "identity table discrete linear gamma")
    slope, amplitude, exponent = _numbers("slope amplitude exponent", 1)
    intercept, offset = _numbers("intercept offset")


@interface(tags="feFuncR", namespace="svg")
class SVGFEFuncRElement(SVGComponentTransferFunctionElement):
    pass


@interface(tags="feFuncG", namespace="svg")
class SVGFEFuncGElement(SVGComponentTransferFunctionElement):
    pass


@interface(tags="feFuncB", namespace="svg")
class SVGFEFuncBElement(SVGComponentTransferFunctionElement):
    pass


@interface(tags="feFuncA", namespace="svg")
class SVGFEFuncAElement(SVGComponentTransferFunctionElement):
    pass


@interface(tags="feComposite", namespace="svg")
class SVGFECompositeElement(TwoInputs):
    operator = _choice("operator", "over in out atop xor arithmetic")
    k1, k2, k3, k4 = _numbers("k1 k2 k3 k4")


@interface(tags="feConvolveMatrix", namespace="svg")
class SVGFEConvolveMatrixElement(OneInput):
    (divisor,), (bias,) = _numbers("divisor", 1), _numbers("bias")
    edge_mode = _choice("edgeMode", "duplicate wrap none")


class Lighting(OneInput):
    (surface_scale,) = _numbers("surfaceScale", 1)


@interface(tags="feDiffuseLighting", namespace="svg")
class SVGFEDiffuseLightingElement(Lighting):
    (diffuse_constant,) = _numbers("diffuseConstant", 1)


@interface(tags="feSpecularLighting", namespace="svg")
class SVGFESpecularLightingElement(Lighting):
    specular_constant, specular_exponent = _numbers("specularConstant specularExponent", 1)


@interface(tags="feDistantLight", namespace="svg")
class SVGFEDistantLightElement(SVGElement):
    azimuth, elevation = _numbers("azimuth elevation")


class PlacedLight(SVGElement):
    x, y, z = _numbers("x y z")


@interface(tags="fePointLight", namespace="svg")
class SVGFEPointLightElement(PlacedLight):
    pass


@interface(tags="feSpotLight", namespace="svg")
class SVGFESpotLightElement(PlacedLight):
    points_at_x, points_at_y, points_at_z = _numbers("pointsAtX pointsAtY pointsAtZ")
    (specular_exponent,), (limiting_cone_angle,) = _numbers("specularExponent", 1), _numbers("limitingConeAngle")


@interface(tags="feDisplacementMap", namespace="svg")
class SVGFEDisplacementMapElement(TwoInputs):
    (scale,) = _numbers("scale")
    x_channel_selector = _choice("xChannelSelector", "R G B A", 4)
    y_channel_selector = _choice("yChannelSelector", "R G B A", 4)


@interface(tags="feDropShadow", namespace="svg")
class SVGFEDropShadowElement(OneInput):
    dx, dy = _numbers("dx dy", 2)


@interface(tags="feFlood", namespace="svg")
class SVGFEFloodElement(Primitive):
    pass


@interface(tags="feGaussianBlur", namespace="svg")
class SVGFEGaussianBlurElement(OneInput):
    pass


@interface(tags="feImage", namespace="svg")
class SVGFEImageElement(Primitive, UrlReference):
    pass


@interface(tags="feMerge", namespace="svg")
class SVGFEMergeElement(Primitive):
    pass


@interface(tags="feMergeNode", namespace="svg")
class SVGFEMergeNodeElement(SVGElement):
    in1 = OneInput.in1


@interface(tags="feMorphology", namespace="svg")
class SVGFEMorphologyElement(OneInput):
    operator = _choice("operator", "erode dilate")


@interface(tags="feOffset", namespace="svg")
class SVGFEOffsetElement(OneInput):
    dx, dy = _numbers("dx dy")


@interface(tags="feTile", namespace="svg")
class SVGFETileElement(OneInput):
    pass


@interface(tags="feTurbulence", namespace="svg")
class SVGFETurbulenceElement(Primitive):
    (seed,) = _numbers("seed")
    stitch_tiles = _choice("stitchTiles", "stitch noStitch", 2)
    type = _choice("type", "fractalNoise turbulence", 2)
