"""An element's text as it would be shown. https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from hostobjects.css.computed import Style
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.dom.node import CDATA, ELEMENT, TEXT
from hostobjects.dom.shadow import flat_parent
from hostobjects.infra import joined
from hostobjects.layout.boxes import makes_box, rendered_styles

if TYPE_CHECKING:
    from hostobjects.dom.element import Element

_SPACES = re.compile(r"[ \t\n\r]+")
_SPACES_IN_LINE = re.compile(r"[ \t\r]+")
_WORD_START = re.compile(r"(?<![\w'’])\w")
_REPLACED = frozenset(["audio", "canvas", "embed", "iframe", "img", "input", "meter", "progress", "textarea", "video"])
_NO_TEXT_OF_THEIR_OWN = ("table", "inline-table", "table-row", "-group", "table-column")
_SVG_TEXT = ("text", "tspan", "textPath", "a", "foreignObject")


class _Writer:
    """Holds back spaces and line breaks until something follows them."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.breaks = 0
        self.has_space = False
        self.at_line_start = True

    @property
    def is_within_word(self) -> bool:
        return bool(self.pieces) and not (self.has_space or self.at_line_start) and self.pieces[-1][-1].isalnum()

    def write(self, text: str) -> None:
        if self.has_space:
            text, self.has_space = f" {text}", False
        if text:
            if self.pieces and self.breaks:
                self.pieces.append("\n" * self.breaks)
            self.pieces.append(text)
            self.breaks = 0
        self.at_line_start = text.endswith("\n")

    def write_collapsed(self, text: str) -> None:
        if text.startswith(" ") and not self.at_line_start:
            self.has_space = True
        if words := text.strip(" "):
            self.write(words)
            self.has_space = text.endswith(" ")

    def end_line(self, breaks: int = 0, separator: str = "") -> None:
        self.has_space = False
        self.write(separator)
        self.breaks, self.at_line_start = max(self.breaks, breaks), True

    def end_atom(self) -> None:
        self.has_space = self.at_line_start = False


def rendered_text(element: Element) -> str:
    if not (styles := rendered_styles(element)) or any(s.element.local_name in _REPLACED for s in styles[1:]):
        return element.descendant_text()
    cascade, writer = styles[0].cascade, _Writer()
    pending: list[Any] = _shown_children(styles[0])
    while pending:
        item = pending.pop()
        if callable(item):
            item()
        elif item.node_type in (TEXT, CDATA):
            parent: Any = flat_parent(item)
            if parent is not None and (style := cascade.style_of(parent)):
                _write_text(writer, item.data, style)
        elif item.node_type == ELEMENT and (style := cascade.style_of(item)) and makes_box(style):
            if closing := _open(writer, style):
                pending.append(closing)
            pending += _shown_children(style)
    return joined(writer.pieces)


def _shown_children(style: Style) -> list[Any]:
    """Last first."""
    element = style.element
    name = element.local_name
    if name in _REPLACED or name in ("br", "title", "desc") or style.declared.get("content-visibility") == "hidden":
        return []
    has_no_text = (
        name in ("select", "math")
        or (name == "optgroup" and style.parent is not None and style.parent.element.local_name == "select")
        or (name == "details" and "open" not in element.attrs)
        or (element.namespace == SVG and name not in _SVG_TEXT)
    )
    return list(element.child_elements() if has_no_text else element.children())[::-1]


def _open(writer: _Writer, style: Style) -> Callable[[], None] | None:
    """Start an element's box, and return what ends it."""
    element, display = style.element, style.value("display")
    name = element.local_name
    is_visible = style.value("visibility") == "visible"
    if name == "br" and element.namespace == HTML:
        writer.end_line(separator="\n" * is_visible)
        return None
    if display in ("table-cell", "table-row"):
        writer.end_line()
        separator = "\t" if display == "table-cell" else "\n"
        return partial(writer.end_line, 0, separator if is_visible and _is_followed(style, display) else "")
    if display.endswith("-group") or display == "contents":
        return None
    is_inline = "inline" in display or display.startswith("ruby")
    if not is_inline or name in ("p", "option", "optgroup") or (name == "text" and element.namespace == SVG):
        end = partial(writer.end_line, (2 if name == "p" else 1) * is_visible)
        end()
        return end
    if name in _REPLACED or name == "svg" or "inline-" in display:
        writer.write("")
        writer.end_line()
        return writer.end_atom
    return None


def _is_followed(style: Style, display: str) -> bool:
    """Whether a cell has another in its row, or a row another in its table."""

    def has_display(node: Any, wanted: str) -> bool:
        other = style.cascade.style_of(node) if node.node_type == ELEMENT else None
        return other is not None and other.value("display").endswith(wanted)

    def siblings_after(node: Any) -> Any:
        while (node := node.next_sibling) is not None:
            yield node

    if any(has_display(sibling, display) for sibling in siblings_after(style.element)):
        return True
    if display == "table-cell" or not has_display(group := style.element.parent_node, "-group"):
        return False
    groups = (each for each in siblings_after(group) if has_display(each, "-group"))
    return any(has_display(row, display) for each in groups for row in each.children())


def _write_text(writer: _Writer, text: str, style: Style) -> None:
    if style.value("visibility") != "visible" or (
        text.isspace() and style.value("display").endswith(_NO_TEXT_OF_THEIR_OWN)
    ):
        return
    transform, spaces = style.value("text-transform"), style.value("white-space-collapse")
    if transform == "capitalize":
        kept = int(writer.is_within_word)
        text = text[:kept] + _WORD_START.sub(lambda letter: letter[0].title(), text)[kept:]
    elif transform in ("uppercase", "lowercase"):
        text = text.upper() if transform == "uppercase" else text.lower()
    if spaces == "collapse":
        writer.write_collapsed(_SPACES.sub(" ", text))
    elif spaces == "preserve-breaks":
        for index, line in enumerate(text.split("\n")):
            if index:
                writer.end_line(separator="\n")
            writer.write_collapsed(_SPACES_IN_LINE.sub(" ", line))
    elif text:
        writer.write(text)
