"""`currentStyle` and `runtimeStyle`."""

from __future__ import annotations

from hostobjects.css.block import Block, shared_block
from hostobjects.css.computed_style import ComputedStyle
from hostobjects.css.declaration import CSSStyleDeclaration
from hostobjects.dom.element import Element


class RuntimeStyle(CSSStyleDeclaration):
    """Departure: it overrides `currentStyle` on its own element, but is not inherited and moves no box."""

    quirks = True

    def __init__(self, element: Element) -> None:
        self._block = Block()

    def block(self) -> Block:
        return self._block

    def changed(self) -> None:
        pass

    def replace_block(self, text: str) -> None:
        self._block = shared_block(text, self.quirks).copy()


class CurrentStyle(ComputedStyle):
    """Departure: values are computed, where Internet Explorer gives them as they were written."""

    def get_property_value(self, name: str) -> str:
        runtime: RuntimeStyle | None = getattr(self.element, RuntimeStyle.__name__, None)
        return (runtime and runtime.get_property_value(name)) or super().get_property_value(name)
