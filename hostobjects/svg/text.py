"""https://svgwg.org/svg2-draft/text.html"""

from __future__ import annotations

from hostobjects.idl import DOMException, UnsignedLong, interface, method
from hostobjects.layout.geometry import DOMPoint, DOMRect
from hostobjects.svg.animated import SVGAnimatedEnumeration, animated
from hostobjects.svg.graphics import SVGGraphicsElement, UrlReference
from hostobjects.svg.lengths import SVGAnimatedLengthList, length_of, lengths
from hostobjects.svg.measuring import shown_text, text_width


@interface()
class SVGTextContentElement(SVGGraphicsElement):
    LENGTHADJUST_UNKNOWN, LENGTHADJUST_SPACING, LENGTHADJUST_SPACINGANDGLYPHS = range(3)

    (text_length,) = lengths("textLength")
    length_adjust = animated("lengthAdjust", SVGAnimatedEnumeration, "spacing spacingAndGlyphs")

    @method
    def get_number_of_chars(self) -> int:
        return len(shown_text(self)) if self.is_connected else 0

    @method
    def get_computed_text_length(self) -> float:
        return text_width(self, shown_text(self)) if self.is_connected else 0

    @method
    def get_sub_string_length(self, start: UnsignedLong, count: UnsignedLong) -> float:
        if start >= self.get_number_of_chars():
            raise DOMException(f"the text has no character {start}", "IndexSizeError")
        return text_width(self, shown_text(self)[start : start + count])

    @method
    def get_extent_of_char(self, index: UnsignedLong) -> DOMRect:
        width = self.get_sub_string_length(index, 1)
        x, y, _, height = self.bounding_box()
        return DOMRect(x + self.get_sub_string_length(0, index), y, width, height)

    @method
    def get_start_position_of_char(self, index: UnsignedLong) -> DOMPoint:
        return DOMPoint(self.get_extent_of_char(index).left, length_of(self, "y"))

    @method
    def get_end_position_of_char(self, index: UnsignedLong) -> DOMPoint:
        return DOMPoint(self.get_extent_of_char(index).right, length_of(self, "y"))


@interface()
class SVGTextPositioningElement(SVGTextContentElement):
    x, y, dx, dy = (animated(key, SVGAnimatedLengthList) for key in ("x", "y", "dx", "dy"))


@interface(tags="text", namespace="svg")
class SVGTextElement(SVGTextPositioningElement):
    pass


@interface(tags="tspan", namespace="svg")
class SVGTSpanElement(SVGTextPositioningElement):
    pass


@interface(tags="textPath", namespace="svg")
class SVGTextPathElement(SVGTextContentElement, UrlReference):
    (start_offset,) = lengths("startOffset")
