"""https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_unsigned
from hostobjects.idl import Callback, Current, interface, method

if TYPE_CHECKING:
    from hostobjects.canvas.context import CanvasRenderingContext2D
    from hostobjects.window.window import Window


@interface(tags="canvas")
class HTMLCanvasElement(HTMLElement):
    _context: CanvasRenderingContext2D | None = None

    width = reflect_unsigned("width", 300)
    height = reflect_unsigned("height", 150)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if self._context is not None and key in ("width", "height"):
            self._context.reset()

    @method
    def get_context(self, scope: Current[Window], kind: str, options: object = None) -> object:
        if kind != "2d":
            return None
        if self._context is None:
            from hostobjects.canvas.context import CanvasRenderingContext2D

            scope.has_canvas_context = True
            self._context = CanvasRenderingContext2D(self)
        return self._context

    @method
    def to_data_url(self, type: str = "image/png", quality: object = None) -> str:
        """The answer for a canvas that has no pixels."""
        return "data:,"

    @method
    def to_blob(self, scope: Current[Window], callback: Callback, type: str = "", quality: object = None) -> None:
        scope.agent.queue_task(scope, lambda: scope.realm.invoke(callback, None))
