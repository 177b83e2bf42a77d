"""https://svgwg.org/svg2-draft/types.html#InterfaceSVGFitToViewBox"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.idl import attribute, interface, same_object
from hostobjects.svg.animated import Animated, Mirror, animated
from hostobjects.svg.element import SVGElement
from hostobjects.svg.lengths import view_box_of

if TYPE_CHECKING:
    from hostobjects.layout.geometry import DOMRect

_ALIGNMENTS = ["none", *(f"x{x}Y{y}" for y in ("Min", "Mid", "Max") for x in ("Min", "Mid", "Max"))]


@interface()
class SVGAnimatedRect(Animated):
    @attribute
    def base_val(self) -> DOMRect:
        """Departure: a copy, so changing it leaves the attribute as it is."""
        from hostobjects.layout.geometry import DOMRect

        return DOMRect(*view_box_of(self.element) or ())


@interface()
class SVGPreserveAspectRatio(Mirror):
    SVG_PRESERVEASPECTRATIO_UNKNOWN, SVG_PRESERVEASPECTRATIO_NONE, SVG_PRESERVEASPECTRATIO_XMINYMIN = range(3)
    SVG_PRESERVEASPECTRATIO_XMIDYMIN, SVG_PRESERVEASPECTRATIO_XMAXYMIN, SVG_PRESERVEASPECTRATIO_XMINYMID = range(3, 6)
    SVG_PRESERVEASPECTRATIO_XMIDYMID, SVG_PRESERVEASPECTRATIO_XMAXYMID, SVG_PRESERVEASPECTRATIO_XMINYMAX = range(6, 9)
    SVG_PRESERVEASPECTRATIO_XMIDYMAX, SVG_PRESERVEASPECTRATIO_XMAXYMAX = 9, 10
    SVG_MEETORSLICE_UNKNOWN, SVG_MEETORSLICE_MEET, SVG_MEETORSLICE_SLICE = range(3)

    def _store(self, align: int, meet_or_slice: int) -> None:
        if not (1 <= align <= len(_ALIGNMENTS) and meet_or_slice in (1, 2)):
            raise TypeError("the value is not one of the constants")
        self.element.set_attr(self.key, f"{_ALIGNMENTS[align - 1]} {('meet', 'slice')[meet_or_slice - 1]}")

    @attribute
    def align(self) -> int:
        text = self.element.attrs.get(self.key, "")
        found = (number for number, name in enumerate(_ALIGNMENTS, 1) if name in text)
        return next(found, self.SVG_PRESERVEASPECTRATIO_XMIDYMID)

    @align.setter
    def align(self, value: int) -> None:
        self._store(value, self.meet_or_slice)

    @attribute
    def meet_or_slice(self) -> int:
        return 2 if "slice" in self.element.attrs.get(self.key, "") else 1

    @meet_or_slice.setter
    def meet_or_slice(self, value: int) -> None:
        self._store(self.align, value)


@interface()
class SVGAnimatedPreserveAspectRatio(Animated):
    @attribute
    @same_object
    def base_val(self) -> SVGPreserveAspectRatio:
        return SVGPreserveAspectRatio(self.element, self.key)


class FitToViewBox(SVGElement):
    view_box = animated("viewBox", SVGAnimatedRect)
    preserve_aspect_ratio = animated("preserveAspectRatio", SVGAnimatedPreserveAspectRatio)
