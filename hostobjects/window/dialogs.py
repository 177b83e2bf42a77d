"""Dialogs and window furniture. Nobody is there, so the agent answers each dialog at once."""

from __future__ import annotations

from typing import Any

from hostobjects.idl import Partial, PlatformObject, Readonly, attribute, interface, replaceable, same_object
from hostobjects.window.window import Window

window = Partial("Window")


@window.method
def alert(self: Window, message: str = "") -> None:
    self.agent.answer_dialog("alert", message)


@window.method
def confirm(self: Window, message: str = "") -> bool:
    return self.agent.answer_dialog("confirm", message) is not None


@window.method
def prompt(self: Window, message: str = "", default: str = "") -> str | None:
    return self.agent.answer_dialog("prompt", message, default)


def _ignored(name: str) -> None:
    """Browsers ignore these in an ordinary tab too."""

    def ignore(self: Window) -> None: ...

    ignore.__name__ = name
    window.method(ignore)


for _name in "print", "move_to", "move_by", "resize_to", "resize_by", "capture_events", "release_events":
    _ignored(_name)


@interface()
class BarProp(PlatformObject):
    visible: Readonly[bool] = True


def _bar(name: str) -> Any:
    def read(self: Window) -> BarProp:
        return BarProp()

    read.__name__ = name
    return attribute(replaceable(same_object(read)))


_BARS = "locationbar", "menubar", "personalbar", "scrollbars", "statusbar", "toolbar"
window.attributes(**{name: _bar(name) for name in _BARS})
