"""What a script may do with a window of another origin.

https://html.spec.whatwg.org/multipage/nav-history-apis.html#cross-origin-objects
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.host import Navigable
from hostobjects.idl import UNDEFINED, DOMException, PlatformObject, ScriptObject, USVString, interface, method
from hostobjects.window.location import navigate_by_location
from hostobjects.window.messaging import PostMessageOptions, post_to_window
from hostobjects.window.named_access import child_frame

if TYPE_CHECKING:
    from hostobjects.window.window import Window


def open_gate(viewer: Window, navigable: Navigable) -> object:
    return viewer.realm.glue(__package__, "cross_origin.js").call(WindowGate(viewer, navigable))


@interface(exposed="none")
class WindowGate(PlatformObject):
    """The only thing behind the proxy that cross_origin.js makes. Every decision is taken here."""

    def __init__(self, viewer: Window, navigable: Navigable) -> None:
        self._viewer, self._navigable = viewer, navigable

    @method
    def scriptable(self) -> Window | None:
        """The window itself, while it is of the viewer's origin."""
        window = self._navigable.window
        return window if self._viewer.can_script(window) else None

    @method
    def read(self, name: str) -> object:
        navigable = self._navigable
        match name:
            case "window" | "self" | "frames":
                return navigable
            case "top" | "parent" | "opener" | "closed" | "length":
                return getattr(navigable.window, name)
        return child_frame(navigable, name) or (UNDEFINED if name == "then" else self.refuse())

    @method
    def refuse(self) -> object:
        message = f'Blocked a frame with origin "{self._viewer.origin}" from accessing a cross-origin frame.'
        raise DOMException(message, "SecurityError")

    @method
    def navigate(self, url: USVString, replace: bool) -> None:
        navigate_by_location(self._navigable, url, self._viewer.document, replace)

    @method
    def close(self) -> None:
        self._navigable.window.close()

    @method
    def post(
        self, message: object, options: PostMessageOptions | USVString = "/", transfer: list[ScriptObject] | None = None
    ) -> None:
        post_to_window(self._viewer, self._navigable, message, options, transfer or ())
