"""https://drafts.csswg.org/resize-observer/"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

from hostobjects.idl import Callback, Current, PlatformObject, Readonly, constructor, interface, method
from hostobjects.layout.boxes import Rect, box_of
from hostobjects.layout.geometry import DOMRectReadOnly
from hostobjects.layout.observers import Observations, Observer

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.window.window import Window


class ResizeObserverOptions(TypedDict, total=False):
    box: Literal["content-box", "border-box", "device-pixel-content-box"]


@interface()
class ResizeObserver(Observer):
    """Departure: a change of either box is reported, whichever is observed."""

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window], callback: Callback) -> ResizeObserver:
        return cls(scope, callback)

    @method
    def observe(self, target: Element, options: ResizeObserverOptions | None = None) -> None:
        self.start(target)

    def update(self, observations: Observations) -> bool:
        entries = []
        for target, reported in self.targets.items():
            content, size = Rect(), (0.0, 0.0)
            if (box := box_of(target)) is not None and not box.is_inline:
                size = box.size()
                content = Rect(
                    box.padding[3], box.padding[0], size[0] - box.frame("width"), size[1] - box.frame("height")
                )
            if (content, size) != reported:
                self.targets[target] = content, size
                entries.append(ResizeObserverEntry(target, content, size))
        self.deliver(entries)
        return False


@interface()
class ResizeObserverSize(PlatformObject):
    inline_size: Readonly[float]
    block_size: Readonly[float]

    def __init__(self, inline_size: float, block_size: float) -> None:
        self.inline_size, self.block_size = inline_size, block_size


@interface()
class ResizeObserverEntry(PlatformObject):
    target: Readonly[Element]
    content_rect: Readonly[DOMRectReadOnly]
    content_box_size: Readonly[list[ResizeObserverSize]]
    border_box_size: Readonly[list[ResizeObserverSize]]
    device_pixel_content_box_size: Readonly[list[ResizeObserverSize]]

    def __init__(self, target: Element, content: Rect, size: tuple[float, float]) -> None:
        self.target, self.content_rect = target, DOMRectReadOnly(*content)
        self.content_box_size = self.device_pixel_content_box_size = [ResizeObserverSize(*content[2:])]
        self.border_box_size = [ResizeObserverSize(*size)]
