"""The members that CSSOM View adds to elements, documents and ranges. https://drafts.csswg.org/cssom-view/

Every page imports this module, so the cascade and the boxes are imported only when a member is used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

from hostobjects.dom.element import Element
from hostobjects.idl import UNDEFINED, Current, Double, Partial, Promise, Undefined, attribute, named
from hostobjects.layout.geometry import DOMRect, DOMRectList
from hostobjects.layout.scrollers import scroll_position, scroller_of, scrolling_element

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node
    from hostobjects.dom.range import Range
    from hostobjects.window.window import Window

elements = Partial("Element")
html_elements = Partial("HTMLElement")
scrollables = Partial("Element", "Window")
documents = Partial("Document")
roots = Partial("Document", "ShadowRoot")
ranges = Partial("Range")


class ScrollToOptions(TypedDict, total=False):
    behavior: Literal["auto", "instant", "smooth"]
    left: float
    top: float


class ScrollIntoViewOptions(TypedDict, total=False):
    behavior: Literal["auto", "instant", "smooth"]
    block: Literal["start", "center", "end", "nearest"]
    inline: Literal["start", "center", "end", "nearest"]


class CheckVisibilityOptions(TypedDict, total=False):
    check_opacity: bool
    check_visibility_css: bool
    opacity_property: bool
    visibility_property: bool


@elements.method
def get_bounding_client_rect(element: Element) -> DOMRect:
    from hostobjects.layout.boxes import rect_of

    return DOMRect(*rect_of(element))


@elements.method
def get_client_rects(element: Element) -> DOMRectList:
    from hostobjects.layout.boxes import box_of

    return DOMRectList([] if box_of(element) is None else [get_bounding_client_rect(element)])


@elements.method
def check_visibility(element: Element, options: CheckVisibilityOptions | None = None) -> bool:
    from hostobjects.layout.measures import is_visible

    wanted = {name for name, value in (options or {}).items() if value}
    by_opacity = not wanted.isdisjoint(("check_opacity", "opacity_property"))
    return is_visible(element, by_opacity, not wanted.isdisjoint(("check_visibility_css", "visibility_property")))


def _add_axis(axis: int, size: str, side: str) -> None:
    def client_size(element: Element) -> int:
        from hostobjects.layout import scrolling

        return round(scrolling.client_size(scroller_of(element), axis))

    def scroll_size(element: Element) -> int:
        from hostobjects.layout import scrolling

        return round(scrolling.scroll_size(scroller_of(element), axis))

    def client_start(element: Element) -> int:
        from hostobjects.layout.boxes import box_of

        return 0 if (box := box_of(element)) is None else round(box.border[0 if axis else 3])

    def scrolled(element: Element) -> float:
        return scroll_position(scroller_of(element))[axis]

    def set_scrolled(element: Element, value: float) -> None:
        _scroll(element, {"top": value} if axis else {"left": value}, UNDEFINED)

    def offset_size(element: Element) -> int:
        from hostobjects.layout.boxes import box_of

        return 0 if (box := box_of(element)) is None else round(box.extent(size))

    def offset_start(element: Element) -> int:
        from hostobjects.layout.measures import offset

        return round(offset(element, axis))

    elements.attributes(**{
        f"client_{size}": attribute(client_size), f"scroll_{size}": attribute(scroll_size),
        f"client_{side}": attribute(client_start), f"scroll_{side}": attribute(scrolled, set_scrolled),
    })  # fmt: skip
    html_elements.attributes(**{f"offset_{size}": attribute(offset_size), f"offset_{side}": attribute(offset_start)})


_add_axis(0, "width", "left")
_add_axis(1, "height", "top")


@html_elements.getter
def offset_parent(element: Element) -> Element | None:
    from hostobjects.layout import measures

    return measures.offset_parent(element)


def _scroll(
    target: Element | Window, x: ScrollToOptions | float | None, y: float | Undefined, is_relative: bool = False
) -> None:
    if isinstance(x, dict) or x is None:
        left, top = ((x or {}).get("left"), (x or {}).get("top")) if y is UNDEFINED else (0, y)
    elif y is UNDEFINED:
        raise TypeError("The provided value is not of type 'ScrollToOptions'.")
    else:
        left, top = x, y
    scroller = scroller_of(target) if isinstance(target, Element) else target.document
    old = scroll_position(scroller)
    if is_relative:
        left, top = old[0] + (left or 0), old[1] + (top or 0)
    if left or top or any(old):
        from hostobjects.layout import scrolling

        scrolling.scroll_to(scroller, left, top)


def _scroll_method(name: str, is_relative: bool) -> None:
    def scroll(
        target: Element | Window,
        scope: Current[Window],
        x: ScrollToOptions | float | None = None,
        y: float | Undefined = UNDEFINED,
    ) -> Promise:
        _scroll(target, x, y, is_relative)
        return scope.realm.resolved()

    scroll.__name__ = name
    scrollables.method(scroll)


_scroll_method("scroll", is_relative=False)
_scroll_method("scroll_to", is_relative=False)
_scroll_method("scroll_by", is_relative=True)


@elements.method
def scroll_into_view(element: Element, options: ScrollIntoViewOptions | bool = True) -> None:
    from hostobjects.layout import scrolling

    block = options.get("block", "start") if isinstance(options, dict) else "start" if options else "end"
    scrolling.scroll_into_view(element, block)


@elements.method
def scroll_into_view_if_needed(element: Element) -> None:
    scroll_into_view(element, {"block": "nearest"})


@documents.getter
@named("scrollingElement")
def get_scrolling_element(document: Document) -> Element | None:
    return scrolling_element(document)


@roots.method
def elements_from_point(root: Node, x: Double, y: Double) -> list[Element]:
    from hostobjects.layout.measures import elements_at

    return elements_at(root, x, y)


@roots.method
def element_from_point(root: Node, x: Double, y: Double) -> Element | None:
    return next(iter(elements_from_point(root, x, y)), None)


@ranges.method
@named("getClientRects")
def range_client_rects(span: Range) -> DOMRectList:
    from hostobjects.layout.measures import range_rect

    return DOMRectList([] if (rect := range_rect(span)) is None else [DOMRect(*rect)])


@ranges.method
@named("getBoundingClientRect")
def range_bounding_client_rect(span: Range) -> DOMRect:
    return range_client_rects(span).item(0) or DOMRect()
