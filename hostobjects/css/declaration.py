"""https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.css.block import Block, shared_block
from hostobjects.css.properties import script_names
from hostobjects.dom.namespaces import SVG
from hostobjects.idl import NullToEmpty, Partial, PlatformObject, UnsignedLong, attribute, interface, method
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.css.rule import CSSRule
    from hostobjects.dom.element import Element


@interface()
class CSSStyleDeclaration(PlatformObject):
    """Subclasses say where the declarations live: in an attribute, in a rule, or nowhere if they are computed."""

    quirks = False
    owner_rule: CSSRule | None = None

    def block(self) -> Block:
        raise NotImplementedError

    def changed(self) -> None:
        raise NotImplementedError

    def replace_block(self, text: str) -> None:
        raise NotImplementedError

    def property_names(self) -> list[str]:
        return list(self.block().values)

    def indexed_length(self) -> int:
        return len(self.property_names())

    def indexed_item(self, index: int) -> str:
        return self.property_names()[index]

    @attribute
    def css_text(self) -> str:
        return self.block().text()

    @css_text.setter
    def css_text(self, text: NullToEmpty) -> None:
        self.replace_block(text)

    @attribute
    def length(self) -> int:
        return self.indexed_length()

    @attribute
    def parent_rule(self) -> CSSRule | None:
        return self.owner_rule

    @method
    def item(self, index: UnsignedLong) -> str:
        names = self.property_names()
        return names[index] if index < len(names) else ""

    @method
    def get_property_value(self, name: str) -> str:
        block = self.block()
        return block.get(block.name_of(name) or "")

    @method
    def get_property_priority(self, name: str) -> str:
        block = self.block()
        return "important" if block.is_important(block.name_of(name) or "") else ""

    @method
    def set_property(self, name: str, value: NullToEmpty, priority: NullToEmpty = "") -> None:
        block = self.block()
        if not value:
            changed = block.remove(block.name_of(name) or "")
        elif priority and ascii_lower(priority) != "important":
            return
        else:
            changed = block.set(block.parse(name, value, self.quirks), priority != "")
        if changed:
            self.changed()

    @method
    def remove_property(self, name: str) -> str:
        old = self.get_property_value(name)
        self.set_property(name, "")
        return old


class InlineStyle(CSSStyleDeclaration):
    """The attribute is the truth: the block is parsed again whenever the attribute is not the text last seen."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.quirks = has_quirky_style(element)
        self._text: str | None = None
        self._block = Block()

    def block(self) -> Block:
        text = self.element.attrs.get("style")
        if text is not self._text:
            self._text, self._block = text, shared_block(text or "", self.quirks).copy()
        return self._block

    def changed(self) -> None:
        self._text = text = self._block.text()
        self.element.set_attr("style", text)

    def replace_block(self, text: str) -> None:
        self._block = shared_block(text, self.quirks).copy()
        self.changed()


def has_quirky_style(element: Element) -> bool:
    return element.node_document.mode == "quirks" or element.namespace == SVG


def inline_block(element: Element) -> Block:
    """The element's inline declarations, to be read only."""
    style: InlineStyle | None = getattr(element, "_style_object", None)
    return style.block() if style else shared_block(element.attrs.get("style", ""), has_quirky_style(element))


def _read(style: CSSStyleDeclaration, name: str) -> str:
    return style.get_property_value(_PROPERTIES[name])


def _write(style: CSSStyleDeclaration, name: str, value: NullToEmpty) -> None:
    style.set_property(_PROPERTIES[name], value)


_PROPERTIES = script_names()
properties = Partial("CSSStyleDeclaration")
properties.family(list(_PROPERTIES), _read, _write)
