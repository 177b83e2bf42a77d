"""https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.node import Node
from hostobjects.events.dispatch import dispatch
from hostobjects.forms.control import Entries, InteractiveControl
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import (
    keyword_of,
    reflect_bool,
    reflect_element,
    reflect_enum,
    reflect_string,
    reflect_url,
)
from hostobjects.idl import UNDEFINED, attribute, interface

if TYPE_CHECKING:
    from hostobjects.events.event import Event

URLENCODED = "application/x-www-form-urlencoded"
ENCODING_TYPES = f"{URLENCODED} multipart/form-data text/plain"
METHODS = "get post dialog"
_POPOVER_COMMANDS = {"toggle-popover": "toggle", "show-popover": "show", "hide-popover": "hide"}
_DIALOG_COMMANDS = "show-modal", "close", "request-close"


class ButtonControl(InteractiveControl):
    """What `button` and `input` can do when clicked."""

    form_action = reflect_url("formaction", or_document=True)
    form_enctype = reflect_enum("formenctype", ENCODING_TYPES, "", URLENCODED)
    form_method = reflect_enum("formmethod", METHODS, "", "get")
    form_no_validate = reflect_bool("formnovalidate")
    form_target = reflect_string("formtarget")
    popover_target_element = reflect_element("popovertarget")
    popover_target_action = reflect_enum("popovertargetaction", "toggle show hide", "toggle")

    @property
    def is_submit_button(self) -> bool:
        raise NotImplementedError

    @property
    def is_default(self) -> bool:
        return self.is_submit_button and (form := self.form) is not None and form.default_button() is self

    @property
    def has_activation_behavior(self) -> bool:
        return True

    def press(self, resets: bool) -> None:
        if self.is_disabled or self.node_document.window is None:
            return
        if (form := self.form) is not None and self.is_submit_button:
            form.request_submit(self)
        elif form is not None and resets:
            if form.is_connected:
                form.reset()
        else:
            self.invoke_target()

    def invoke_target(self) -> None:
        self.change_popover(self.popover_target_element, self.popover_target_action)

    def change_popover(self, target: Node | None, action: str) -> None:
        if isinstance(target, HTMLElement) and "popover" in target.attrs and target.is_connected:
            from hostobjects.html.popover import toggle_popover

            opening = action == "show" or (action == "toggle" and not target.is_popover_open)
            if not getattr(target, "is_modal", False):
                toggle_popover(target, {"force": opening, "source": self})


@interface(tags="button")
class HTMLButtonElement(ButtonControl):
    value = reflect_string("value")
    command_for_element = reflect_element("commandfor")

    @attribute
    def type(self) -> str:
        if (value := keyword_of(self, "type")) in ("submit", "reset", "button"):
            return value
        return "button" if "command" in self.attrs or "commandfor" in self.attrs else "submit"

    @type.setter
    def type(self, value: str) -> None:
        self.set_attr("type", value)

    @attribute
    def command(self) -> str:
        if (value := self.attrs.get("command", "")).startswith("--"):
            return value
        keyword = keyword_of(self, "command") or ""
        return keyword if keyword in _POPOVER_COMMANDS or keyword in _DIALOG_COMMANDS else ""

    @command.setter
    def command(self, value: str) -> None:
        self.set_attr("command", value)

    @property
    def is_submit_button(self) -> bool:
        return self.type == "submit"

    @property
    def is_barred(self) -> bool:
        return not self.is_submit_button

    def append_entries(self, entries: Entries, submitter: HTMLElement | None, encoding: str) -> None:
        if submitter is self and self.name:
            entries.append((self.name, self.value))

    def activate(self, event: Event) -> None:
        self.press(resets=self.type == "reset")

    def invoke_target(self) -> None:
        target: Any = self.command_for_element
        if target is None:
            super().invoke_target()
            return
        command = self.command
        if not command or (command in _DIALOG_COMMANDS and target.local_name != "dialog"):
            return
        from hostobjects.events.simple import CommandEvent

        proceeds = dispatch(target, CommandEvent("command", cancelable=True, command=command, source=self))
        if not proceeds or not target.is_connected:
            return
        result = self.attrs.get("value", UNDEFINED)
        if command in _POPOVER_COMMANDS:
            self.change_popover(target, _POPOVER_COMMANDS[command])
        elif command == "close":
            target.close(result)
        elif command == "request-close":
            target.request_close(result)
        elif command == "show-modal" and not (target.open or target.is_popover_open):
            target.show_modal()
