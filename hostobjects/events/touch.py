"""Touch, drag and clipboard events, which only scripts make here. https://w3c.github.io/touch-events/"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.events.target import EventTarget
from hostobjects.events.ui import EventModifierInit, ModifierKeys, MouseEvent, MouseEventInit, UIEvent
from hostobjects.idl import Double, PlatformObject, Readonly, UnsignedLong, attribute, constructor, interface, method

if TYPE_CHECKING:
    from hostobjects.forms.data_transfer import DataTransfer


class TouchIdentity(TypedDict):
    identifier: int
    target: EventTarget


class TouchInit(TouchIdentity, total=False):
    client_x: Double
    client_y: Double
    screen_x: Double
    screen_y: Double
    page_x: Double
    page_y: Double
    radius_x: Double
    radius_y: Double
    rotation_angle: Double
    force: Double


@interface()
class Touch(PlatformObject):
    identifier: Readonly[int]
    target: Readonly[EventTarget]
    client_x: Readonly[float] = 0
    client_y: Readonly[float] = 0
    screen_x: Readonly[float] = 0
    screen_y: Readonly[float] = 0
    page_x: Readonly[float] = 0
    page_y: Readonly[float] = 0
    radius_x: Readonly[float] = 0
    radius_y: Readonly[float] = 0
    rotation_angle: Readonly[float] = 0
    force: Readonly[float] = 0

    @constructor
    def __init__(self, init: TouchInit) -> None:
        vars(self).update(init)


@interface()
class TouchList(PlatformObject):
    def __init__(self, touches: Sequence[Touch]) -> None:
        self._touches = touches

    @attribute
    def length(self) -> int:
        return len(self._touches)

    @method
    def item(self, index: UnsignedLong) -> Touch | None:
        return self._touches[index] if index < len(self._touches) else None

    def indexed_length(self) -> int:
        return len(self._touches)

    def indexed_item(self, index: int) -> Touch | None:
        return self.item(index)


class TouchEventInit(EventModifierInit, total=False):
    touches: list[Touch]
    target_touches: list[Touch]
    changed_touches: list[Touch]


@interface()
class TouchEvent(UIEvent, ModifierKeys):
    touches: Readonly[TouchList]
    target_touches: Readonly[TouchList]
    changed_touches: Readonly[TouchList]
    construct = constructor_taking(TouchEventInit)

    def __init__(self, type: str, **fields: Any) -> None:
        for name in "touches", "target_touches", "changed_touches":
            fields[name] = TouchList(fields.get(name, ()))
        super().__init__(type, **fields)


class DragEventInit(MouseEventInit, total=False):
    data_transfer: DataTransfer | None


@interface()
class DragEvent(MouseEvent):
    data_transfer: Readonly[DataTransfer | None] = None
    construct = constructor_taking(DragEventInit)


class ClipboardEventInit(EventInit, total=False):
    clipboard_data: DataTransfer | None


@interface()
class ClipboardEvent(Event):
    clipboard_data: Readonly[DataTransfer | None] = None
    construct = constructor_taking(ClipboardEventInit)
