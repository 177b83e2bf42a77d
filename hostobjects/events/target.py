"""https://dom.spec.whatwg.org/#interface-eventtarget"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.idl import PlatformObject, interface

if TYPE_CHECKING:
    from hostobjects.events.event import Event


@interface(exposed="all")
class EventTarget(PlatformObject):
    @property
    def has_activation_behavior(self) -> bool:
        return False

    def before_activation(self) -> None:
        """https://dom.spec.whatwg.org/#eventtarget-legacy-pre-activation-behavior"""

    def activate(self, event: Event) -> None:
        """What a click does when nobody cancels it."""

    def cancel_activation(self) -> None:
        """Undo `before_activation`."""
