"""What Internet Explorer adds to the window, and its callable collection of frames."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.document import Document
from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    Partial,
    PlatformObject,
    attribute,
    interface,
    method,
    replaceable,
)
from hostobjects.legacy.errors import E_INVALIDARG, script_error

if TYPE_CHECKING:
    from hostobjects.window.window import Window

windows = Partial("Window", profile="ie7")
documents = Partial("Document", profile="ie7")


@interface(exposed="none", profile="ie7")
class FrameCollection(PlatformObject):
    """Windows by position, by name, or by the ID of their element."""

    def __init__(self, window: Window) -> None:
        self._navigable = window.navigable

    @attribute
    def length(self) -> int:
        return len(self._navigable.children())

    def indexed_length(self) -> int:
        return self.length

    def indexed_item(self, index: int) -> object:
        return self._navigable.children()[index]

    def named_keys(self) -> list[str]:
        return [child.name for child in self._navigable.children() if child.name]

    def named_value(self, name: str) -> object:
        for child in self._navigable.children() if name else ():
            if child.name == name or (child.container is not None and child.container.attrs.get("id") == name):
                return child
        return UNDEFINED

    @method
    def item(self, key: int | str) -> object:
        if isinstance(key, str):
            return self.named_value(key)
        return self.indexed_item(key) if 0 <= key < self.length else UNDEFINED

    legacy_call = item


@windows.getter
@replaceable
def frames(self: Window) -> FrameCollection:
    return FrameCollection(self)


def _frames_of_document(self: Document) -> FrameCollection | None:
    return None if self.window is None else FrameCollection(self.window)


documents.attributes(frames=attribute(_frames_of_document))


@documents.getter
def parent_window(self: Document) -> Window | None:
    return self.window


@windows.method
def exec_script(self: Window, code: str, language: str = "JScript") -> None:
    if language.lower() not in ("jscript", "javascript", "ecmascript"):
        raise script_error(self, E_INVALIDARG, f"The script language {language} is not installed.")
    self.realm.evaluate(code, self.url)


@windows.method
def navigate(self: Window, scope: Current[Window], url: str) -> None:
    if (target := scope.resolve_url(url)) is None:
        raise DOMException(f"{url!r} is not a valid URL", "SyntaxError")
    self.navigable.navigate(target, scope.document)
