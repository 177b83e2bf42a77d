"""The events of typing. https://w3c.github.io/uievents/#events-keyboardevents"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.events.event import constructor_taking
from hostobjects.events.ui import EventModifierInit, ModifierKeys, UIEvent, UIEventInit
from hostobjects.idl import Readonly, UnsignedLong, attribute, interface, method, named

if TYPE_CHECKING:
    from hostobjects.dom.range import StaticRange
    from hostobjects.forms.data_transfer import DataTransfer
    from hostobjects.window.window import Window


class KeyboardEventInit(EventModifierInit, total=False):
    key: str
    code: str
    location: UnsignedLong
    repeat: bool
    is_composing: bool
    char_code: UnsignedLong
    key_code: UnsignedLong


@interface()
class KeyboardEvent(UIEvent, ModifierKeys):
    DOM_KEY_LOCATION_STANDARD, DOM_KEY_LOCATION_LEFT, DOM_KEY_LOCATION_RIGHT, DOM_KEY_LOCATION_NUMPAD = range(4)
    key: Readonly[str] = ""
    code: Readonly[str] = ""
    location: Readonly[int] = 0
    repeat: Readonly[bool] = False
    is_composing: Readonly[bool] = False
    char_code: Readonly[int] = 0
    key_code: Readonly[int] = 0
    construct = constructor_taking(KeyboardEventInit)

    @attribute
    @named("which")
    def key_number(self) -> int:
        return self.which or self.key_code

    @method
    def init_keyboard_event(
        self, type: str, bubbles: bool = False, cancelable: bool = False, view: Window | None = None,
        key: str = "", location: UnsignedLong = 0,
        ctrl_key: bool = False, alt_key: bool = False, shift_key: bool = False, meta_key: bool = False,
    ) -> None:  # fmt: skip
        self.initialize(
            type, bubbles, cancelable, view=view, key=key, location=location,
            ctrl_key=ctrl_key, alt_key=alt_key, shift_key=shift_key, meta_key=meta_key,
        )  # fmt: skip


class InputEventInit(UIEventInit, total=False):
    data: str | None
    is_composing: bool
    input_type: str
    data_transfer: DataTransfer | None
    target_ranges: list[StaticRange]


@interface()
class InputEvent(UIEvent):
    data: Readonly[str | None] = None
    is_composing: Readonly[bool] = False
    input_type: Readonly[str] = ""
    data_transfer: Readonly[DataTransfer | None] = None
    target_ranges: list[StaticRange] = []
    construct = constructor_taking(InputEventInit)

    @method
    def get_target_ranges(self) -> list[StaticRange]:
        return self.target_ranges


class CompositionEventInit(UIEventInit, total=False):
    data: str


@interface()
class CompositionEvent(UIEvent):
    data: Readonly[str] = ""
    construct = constructor_taking(CompositionEventInit)

    @method
    def init_composition_event(
        self, type: str, bubbles: bool = False, cancelable: bool = False, view: Window | None = None, data: str = ""
    ) -> None:
        self.initialize(type, bubbles, cancelable, view=view, data=data)


@interface()
class TextEvent(UIEvent):
    data: Readonly[str] = ""

    @method
    def init_text_event(
        self, type: str, bubbles: bool = False, cancelable: bool = False, view: Window | None = None,
        data: str = "undefined",
    ) -> None:  # fmt: skip
        self.initialize(type, bubbles, cancelable, view=view, data=data)
