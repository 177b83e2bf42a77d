"""The window's size and scroll position. https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hostobjects.css.viewport import viewport_of
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import Partial, Readonly, attribute, interface, replaceable, same_object
from hostobjects.layout.scrollers import scroll_position

if TYPE_CHECKING:
    from hostobjects.window.window import Window

windows = Partial("Window")


def _measure(read: Callable[[Window], float]) -> Any:
    @replaceable
    def getter(window: Window) -> float:
        return read(window)

    return attribute(getter)


_scroll_x, _scroll_y = (
    _measure(lambda window: scroll_position(window.document)[0]),
    _measure(lambda window: scroll_position(window.document)[1]),
)
windows.attributes(
    inner_width=_measure(lambda window: viewport_of(window.document).width),
    inner_height=_measure(lambda window: viewport_of(window.document).height),
    outer_width=_measure(lambda window: window.agent.device.width),
    outer_height=_measure(lambda window: window.agent.device.height),
    device_pixel_ratio=_measure(lambda window: 1),
    scroll_x=_scroll_x,
    scroll_y=_scroll_y,
    page_x_offset=_scroll_x,
    page_y_offset=_scroll_y,
    **dict.fromkeys(["screen_x", "screen_y", "screen_left", "screen_top"], _measure(lambda window: 0)),
)


@interface()
class VisualViewport(EventTarget):
    """There is no pinch zoom, so it is always the layout viewport."""

    offset_left: Readonly[float] = 0
    offset_top: Readonly[float] = 0
    scale: Readonly[float] = 1
    event_handlers = handlers("resize", "scroll", "scrollend")

    def __init__(self, window: Window) -> None:
        self._window = window

    @attribute
    def width(self) -> float:
        return viewport_of(self._window.document).width

    @attribute
    def height(self) -> float:
        return viewport_of(self._window.document).height

    @attribute
    def page_left(self) -> float:
        return scroll_position(self._window.document)[0]

    @attribute
    def page_top(self) -> float:
        return scroll_position(self._window.document)[1]


@windows.getter
@replaceable
@same_object
def visual_viewport(window: Window) -> VisualViewport:
    return VisualViewport(window)
