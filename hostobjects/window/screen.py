"""A screen that is as large as the viewport. https://drafts.csswg.org/cssom-view/#the-screen-interface"""

from __future__ import annotations

from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import Partial, PlatformObject, Readonly, interface, replaceable, same_object
from hostobjects.window.window import Window


@interface()
class ScreenOrientation(EventTarget):
    type: Readonly[str]
    angle: Readonly[int] = 0
    event_handlers = handlers("change")

    def __init__(self, is_landscape: bool) -> None:
        self.type = "landscape-primary" if is_landscape else "portrait-primary"


@interface()
class Screen(PlatformObject):
    width: Readonly[int]
    height: Readonly[int]
    avail_width: Readonly[int]
    avail_height: Readonly[int]
    avail_left: Readonly[int] = 0
    avail_top: Readonly[int] = 0
    color_depth: Readonly[int] = 24
    pixel_depth: Readonly[int] = 24
    orientation: Readonly[ScreenOrientation]

    def __init__(self, width: int, height: int) -> None:
        self.width = self.avail_width = width
        self.height = self.avail_height = height
        self.orientation = ScreenOrientation(width >= height)


window = Partial("Window")


@window.getter
@replaceable
@same_object
def screen(self: Window) -> Screen:
    return Screen(self.agent.device.width, self.agent.device.height)
