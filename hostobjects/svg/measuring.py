"""Bounding boxes and coordinate systems."""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id
from hostobjects.html.numbers import parse_float
from hostobjects.html.visibility import inline_style
from hostobjects.infra import collapse_whitespace
from hostobjects.layout.font_metrics import ASCENT, LINE_HEIGHT, width_in_ems
from hostobjects.svg.affine import Affine, affine_of, parse_transforms, product
from hostobjects.svg.element import SVGElement
from hostobjects.svg.lengths import length_of, view_box_of
from hostobjects.svg.outline import corners, outline_of

Box = tuple[float, float, float, float]
"""x, y, width and height."""

_CONTAINERS = frozenset(["svg", "g", "a", "switch"])
_TEXTS = frozenset(["text", "tspan", "textPath"])
_SHAPES = frozenset(["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image", "foreignObject"])
# `use` elements can refer to one another in cycles, or multiply a drawing without end.
_MOST_USES = 1000


def _own_style(element: Element, name: str) -> str | None:
    return inline_style(element, name) or element.attrs.get(name)


def _inherited_style(node: Any, name: str) -> str:
    while isinstance(node, Element):
        if value := _own_style(node, name):
            return value
        node = node.parent_node
    return ""


def _font_size(element: Element) -> float:
    text = _inherited_style(element, "font-size")
    return (parse_float(text) or 16) * (16 if text.endswith("em") else 0.16 if text.endswith("%") else 1)


def shown_text(element: Element) -> str:
    return collapse_whitespace(element.descendant_text())


def text_width(element: Element, text: str) -> float:
    return width_in_ems(text) * _font_size(element)


def _text_corners(element: Element) -> list[complex]:
    if not (text := shown_text(element)):
        return []
    width, size = text_width(element, text), _font_size(element)
    shift = {"middle": 0.5, "end": 1}.get(_inherited_style(element, "text-anchor"), 0) * width
    return corners(length_of(element, "x") - shift, length_of(element, "y") - ASCENT * size, width, LINE_HEIGHT * size)


def _transform_of(element: Element) -> Affine:
    return product(affine_of(*each) for each in parse_transforms(element.attrs.get("transform", "")))


def _to_parent(element: SVGElement) -> Affine:
    """From the coordinates of the element's content to those around it."""
    if element.local_name != "svg":
        return _transform_of(element)
    is_nested = element.owner_svg is not None
    place = Affine(e=length_of(element, "x"), f=length_of(element, "y")) if is_nested else Affine()
    if (box := view_box_of(element)) is None:
        return place
    width, height = length_of(element, "width", "100%"), length_of(element, "height", "100%")
    fit = element.attrs.get("preserveAspectRatio", "")
    across, down = width / box[2], height / box[3]
    if "none" not in fit:
        across = down = max(across, down) if "slice" in fit else min(across, down)
    x = (width - box[2] * across) * (0 if "xMin" in fit else 1 if "xMax" in fit else 0.5)
    y = (height - box[3] * down) * (0 if "YMin" in fit else 1 if "YMax" in fit else 0.5)
    return place.times(Affine(across, 0, 0, down, x - box[0] * across, y - box[1] * down))


def bounding_box(element: SVGElement) -> Box:
    """https://svgwg.org/svg2-draft/coords.html#BoundingBoxes"""
    points: list[tuple[float, float]] = []
    pending: list[tuple[Element, Affine]] = [(element, Affine())]
    uses = 0
    while pending:
        current, transform = pending.pop()
        name, parts = current.local_name, list[Element | None]()
        if _own_style(current, "display") == "none":
            continue
        if name in _TEXTS or name in _SHAPES:
            own = _text_corners(current) if name in _TEXTS else [p for run in outline_of(current) for p in run]
            points += [transform.apply(point.real, point.imag) for point in own]
        elif name == "use" and (uses := uses + 1) <= _MOST_USES:
            href = current.attrs.get("href") or current.attrs.get("xlink:href", "")
            parts.append(element_by_id(current.root(), href.removeprefix("#")))
            transform = transform.times(Affine(e=length_of(current, "x"), f=length_of(current, "y")))
        elif name in _CONTAINERS or current is element:
            parts += current.child_elements()
        pending += [(part, transform.times(_to_parent(part))) for part in parts if isinstance(part, SVGElement)]
    xs, ys = zip(*points or [(0, 0)], strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def transform_to(element: SVGElement, screen: bool) -> Affine:
    """To the nearest viewport's coordinates, or to the window's."""
    last, chain = None if screen else element.owner_svg, [element]
    while chain[-1] is not last and isinstance(parent := chain[-1].parent_node, SVGElement):
        chain.append(parent)
    transform = product(map(_to_parent, reversed(chain)))
    if not screen or not element.is_connected:
        return transform
    from hostobjects.layout.boxes import rect_of

    rect = rect_of(chain[-1])
    return Affine(e=rect.x, f=rect.y).times(transform)
