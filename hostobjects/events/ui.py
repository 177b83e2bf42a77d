"""Mouse and focus events. https://w3c.github.io/uievents/"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.idl import Double, Readonly, Short, UnsignedLong, UnsignedShort, attribute, interface, method, named

if TYPE_CHECKING:
    from hostobjects.events.target import EventTarget
    from hostobjects.window.window import Window


class UIEventInit(EventInit, total=False):
    view: Window | None
    detail: int
    which: UnsignedLong


@interface()
class UIEvent(Event):
    view: Readonly[Window | None] = None
    detail: Readonly[int] = 0
    which: Readonly[int] = 0
    construct = constructor_taking(UIEventInit)

    @method
    @named("initUIEvent")
    def init_ui_event(
        self, type: str, bubbles: bool = False, cancelable: bool = False, view: Window | None = None, detail: int = 0
    ) -> None:
        self.initialize(type, bubbles, cancelable, view=view, detail=detail)


class FocusEventInit(UIEventInit, total=False):
    related_target: EventTarget | None


@interface()
class FocusEvent(UIEvent):
    related_target: Readonly[EventTarget | None] = None
    construct = constructor_taking(FocusEventInit)


class EventModifierInit(UIEventInit, total=False):
    ctrl_key: bool
    shift_key: bool
    alt_key: bool
    meta_key: bool
    modifier_alt_graph: bool
    modifier_caps_lock: bool
    modifier_fn: bool
    modifier_num_lock: bool
    modifier_scroll_lock: bool
    modifier_symbol: bool


_MODIFIER_FIELDS = {
    "Control": "ctrl_key", "Shift": "shift_key", "Alt": "alt_key", "Meta": "meta_key",
    "AltGraph": "modifier_alt_graph", "CapsLock": "modifier_caps_lock", "Fn": "modifier_fn",
    "NumLock": "modifier_num_lock", "ScrollLock": "modifier_scroll_lock", "Symbol": "modifier_symbol",
}  # fmt: skip


class ModifierKeys:
    ctrl_key: Readonly[bool] = False
    shift_key: Readonly[bool] = False
    alt_key: Readonly[bool] = False
    meta_key: Readonly[bool] = False

    @method
    def get_modifier_state(self, key: str) -> bool:
        return key in _MODIFIER_FIELDS and getattr(self, _MODIFIER_FIELDS[key], False)


class MouseEventInit(EventModifierInit, total=False):
    screen_x: Double
    screen_y: Double
    client_x: Double
    client_y: Double
    movement_x: Double
    movement_y: Double
    button: Short
    buttons: UnsignedShort
    related_target: EventTarget | None


@interface()
class MouseEvent(UIEvent, ModifierKeys):
    can_activate = True
    has_button = True
    """False for a movement, whose `button` is 0 all the same."""
    screen_x: Readonly[float] = 0
    screen_y: Readonly[float] = 0
    client_x: Readonly[float] = 0
    client_y: Readonly[float] = 0
    movement_x: Readonly[float] = 0
    movement_y: Readonly[float] = 0
    button: Readonly[int] = 0
    buttons: Readonly[int] = 0
    related_target: Readonly[EventTarget | None] = None
    construct = constructor_taking(MouseEventInit)

    # Departure: without layout, the page, the target's box and the viewport share one origin.
    @attribute
    def x(self) -> float:
        return self.client_x

    @attribute
    def y(self) -> float:
        return self.client_y

    page_x = offset_x = layer_x = x
    page_y = offset_y = layer_y = y

    @attribute
    @named("which")
    def button_number(self) -> int:
        return self.which or self.button + self.has_button

    @attribute
    def from_element(self) -> EventTarget | None:
        return self.target if self.type in ("mouseout", "mouseleave") else self.related_target

    @attribute
    def to_element(self) -> EventTarget | None:
        return self.related_target if self.type in ("mouseout", "mouseleave") else self.target

    @method
    def init_mouse_event(
        self, type: str, bubbles: bool = False, cancelable: bool = False, view: Window | None = None, detail: int = 0,
        screen_x: int = 0, screen_y: int = 0, client_x: int = 0, client_y: int = 0,
        ctrl_key: bool = False, alt_key: bool = False, shift_key: bool = False, meta_key: bool = False,
        button: Short = 0, related_target: EventTarget | None = None,
    ) -> None:  # fmt: skip
        self.initialize(
            type, bubbles, cancelable, view=view, detail=detail,
            screen_x=screen_x, screen_y=screen_y, client_x=client_x, client_y=client_y,
            ctrl_key=ctrl_key, alt_key=alt_key, shift_key=shift_key, meta_key=meta_key,
            button=button, related_target=related_target,
        )  # fmt: skip


class PointerEventInit(MouseEventInit, total=False):
    pointer_id: int
    width: Double
    height: Double
    pressure: Double
    tangential_pressure: Double
    tilt_x: int
    tilt_y: int
    twist: int
    altitude_angle: Double
    azimuth_angle: Double
    pointer_type: str
    is_primary: bool
    coalesced_events: list[PointerEvent]
    predicted_events: list[PointerEvent]


@interface()
class PointerEvent(MouseEvent):
    pointer_id: Readonly[int] = 0
    width: Readonly[float] = 1
    height: Readonly[float] = 1
    pressure: Readonly[float] = 0
    tangential_pressure: Readonly[float] = 0
    tilt_x: Readonly[int] = 0
    tilt_y: Readonly[int] = 0
    twist: Readonly[int] = 0
    altitude_angle: Readonly[float] = math.pi / 2
    azimuth_angle: Readonly[float] = 0
    pointer_type: Readonly[str] = ""
    is_primary: Readonly[bool] = False
    coalesced_events: list[PointerEvent] = []
    predicted_events: list[PointerEvent] = []
    construct = constructor_taking(PointerEventInit)

    @method
    def get_coalesced_events(self) -> list[PointerEvent]:
        return self.coalesced_events

    @method
    def get_predicted_events(self) -> list[PointerEvent]:
        return self.predicted_events


class WheelEventInit(MouseEventInit, total=False):
    delta_x: Double
    delta_y: Double
    delta_z: Double
    delta_mode: UnsignedLong


@interface()
class WheelEvent(MouseEvent):
    DOM_DELTA_PIXEL, DOM_DELTA_LINE, DOM_DELTA_PAGE = range(3)
    delta_x: Readonly[float] = 0
    delta_y: Readonly[float] = 0
    delta_z: Readonly[float] = 0
    delta_mode: Readonly[int] = 0
    construct = constructor_taking(WheelEventInit)
