"""What `getComputedStyle` returns. https://drafts.csswg.org/cssom/#resolved-values"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from hostobjects.css.block import Block
from hostobjects.css.cascade import cascade_of
from hostobjects.css.computed import POSITIONS, Style, to_pixels
from hostobjects.css.declaration import CSSStyleDeclaration, inline_block
from hostobjects.css.properties import CSS_WIDE_KEYWORDS, PHYSICAL, SHORTHANDS, SIDES, canonical_name, computed_names
from hostobjects.css.shorthand_text import border_line, shorthand_text
from hostobjects.css.shorthands import family_of
from hostobjects.css.syntax import Invalid, number, tokenize
from hostobjects.css.transforms import parse_transform
from hostobjects.dom.node import TEXT
from hostobjects.idl import DOMException
from hostobjects.layout.boxes import box_of
from hostobjects.layout.matrices import is_flat, matrix_text
from hostobjects.selectors.parser import SelectorParser
from hostobjects.selectors.states import parent_element

if TYPE_CHECKING:
    from hostobjects.dom.element import Element

_EDGES = {f"{edge}-{side}": (edge, index) for edge in ("margin", "padding") for index, side in enumerate(SIDES)}
_NEEDS_BOX = frozenset(["width", "height", "transform", "transform-origin", *SIDES, *_EDGES])


class ComputedStyle(CSSStyleDeclaration):
    def __init__(self, element: Element, pseudo: str) -> None:
        self.element = element
        self.pseudo = _pseudo_element(pseudo) if pseudo.startswith(":") else _pseudo_element(f":{pseudo}") or ""

    def block(self) -> Block:
        return Block()

    def set_property(self, name: str, value: str, priority: str = "") -> None:
        self.replace_block("")

    def replace_block(self, text: str) -> None:
        raise DOMException("computed styles are read-only", "NoModificationAllowedError")

    def _style(self) -> Style | None:
        if self.pseudo is None or not self.element.is_connected:
            return None
        cascade = cascade_of(self.element.node_document)
        return cascade.pseudo_style_of(self.element, self.pseudo) if self.pseudo else cascade.style_of(self.element)

    def property_names(self) -> list[str]:
        return computed_names() + style.variable_names() if (style := self._style()) else []

    def get_property_value(self, name: str) -> str:
        name = canonical_name(name) or ""
        if name in ("", "all") or (style := self._style()) is None:
            return ""
        if style.cascade.unloaded and self._depends_on_sheets(name):
            style.cascade.load_sheets()
            style = self._style() or style
        if name[:2] == "--":
            return style.variable(name) or ""
        if name not in SHORTHANDS:
            return _resolved(style, name)
        if name == "text-decoration" and style.value("text-decoration-color") == "currentcolor":
            return shorthand_text(name, tuple(map(style.value, SHORTHANDS[name])))
        return _shorthand(name, {each: _resolved(style, each) for each in SHORTHANDS[name]})

    def _depends_on_sheets(self, name: str) -> bool:
        """Departure: a sheet is not fetched just in case it overrides inline style with `!important`."""
        inline = {} if self.pseudo else inline_block(self.element).values
        values = [inline.get(each, "unset") for each in SHORTHANDS.get(name, (name,))]
        if not any(value in CSS_WIDE_KEYWORDS or "var(" in value for value in values):
            return False
        return name[:2] == "--" or not _is_probe(self.element)


def _is_probe(element: Any) -> bool:
    """Whether the element looks like one that a library has just appended to test the browser, not the page.

    Departure: it is styled without the sheets that are not loaded, which could only reach it by its tag name.
    """
    if element.local_name in ("html", "body") or any(node.node_type == TEXT for node in element.children()):
        return False
    while element.attrs.keys() <= {"style"} and (parent := parent_element(element)) is not None:
        if parent.local_name in ("html", "body"):
            return element.next_sibling is None
        element = parent
    return False


@lru_cache(maxsize=64)
def _pseudo_element(text: str) -> str | None:
    with suppress(Invalid):
        selector, *others = SelectorParser().parse(tokenize(text))
        if (
            not others
            and text == text.strip()
            and selector.text == "".join(simple.text for simple in selector.pseudo_elements)
        ):
            return selector.text
    return None


def _resolved(style: Style, name: str) -> str:
    name = PHYSICAL.get(name, name)
    value = style.value(name)
    if value == "auto" and name == "caret-color":
        return style.value("color")
    if value == "auto" and name in ("min-width", "min-height"):
        is_item = style.parent is not None and style.parent.value("display").endswith(("flex", "grid"))
        return "auto" if is_item else "0px"
    if "currentcolor" in value:
        return value.replace("currentcolor", style.value("color"))
    if name == "line-height" and value.replace(".", "").isdigit():
        return f"{number(float(value) * style.font_size())}px"
    is_final = value == "none" or (value.endswith("px") and " " not in value and name not in ("width", "height"))
    if name in _NEEDS_BOX and not style.pseudo and not is_final:
        return _used(style, name, value)
    if style.pseudo and name in ("width", "height") and value.endswith("%") and (box := box_of(style.element)):
        return f"{number(style.pixels(name, box.extent(name) - box.frame(name)) or 0)}px"
    return value


def _used(style: Style, name: str, value: str) -> str:
    if (name in SIDES and style.value("position") == "static") or (box := box_of(style.element)) is None:
        return value
    if name == "transform":
        with suppress(Invalid):
            matrix = parse_transform(value, box.size() if "%" in value else None)
            return matrix_text(matrix, is_flat(matrix), number)
        return value
    if name == "transform-origin":
        parts = zip(value.split(), box.size(), strict=False)
        return " ".join(f"{number(to_pixels(POSITIONS.get(part, part), whole) or 0)}px" for part, whole in parts)
    if name in _EDGES:
        edge, index = _EDGES[name]
        pixels = getattr(box, edge)[index]
    elif name in SIDES:
        pixels = box.inset(name)
    elif box.is_inline:
        return value
    else:
        is_outer = style.value("box-sizing") == "border-box"
        pixels = box.extent(name) - (0 if is_outer else box.frame(name))
    return f"{number(pixels)}px"


def _shorthand(name: str, values: dict[str, str]) -> str:
    """Computed shorthands leave out less than specified ones."""
    parts = list(values.values())
    if family_of(name) == "border":
        return " ".join(border_line(values))
    if name == "background":
        image, x, y, size, repeat, attachment, origin, clip, color = parts
        return f"{color} {image} {repeat} {attachment} {x} {y} / {size} {origin} {clip}"
    if name == "animation" and parts[7] == "none" and parts[0] == "0s":
        return "none"
    if name == "font":
        values |= {each: "normal" for each in ("font-weight", "font-stretch") if values[each] in ("400", "100%")}
    return " ".join(parts) if name == "flex-flow" else shorthand_text(name, tuple(values.values()))
