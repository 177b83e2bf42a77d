"""https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface"""

from __future__ import annotations

from typing import Literal

from hostobjects import urls
from hostobjects.host import Navigable
from hostobjects.idl import (
    DOMException,
    Partial,
    PlatformObject,
    USVString,
    attribute,
    interface,
    method,
    same_object,
)
from hostobjects.window.window import Window


@interface()
class History(PlatformObject):
    def __init__(self, window: Window) -> None:
        self._window = window

    @property
    def _navigable(self) -> Navigable:
        if self._window.is_closed:
            raise DOMException("The document is no longer shown.", "SecurityError")
        return self._window.navigable

    @attribute
    def length(self) -> int:
        return self._navigable.history_length

    @attribute
    def state(self) -> object:
        return self._navigable.window.history_state

    @attribute
    def scroll_restoration(self) -> str:
        return self._navigable.history_entry.scroll_restoration

    @scroll_restoration.setter
    def scroll_restoration(self, value: Literal["auto", "manual"]) -> None:
        self._navigable.history_entry.scroll_restoration = value

    @method
    def go(self, delta: int = 0) -> None:
        if delta:
            self._navigable.traverse(delta)
        else:
            self._navigable.reload()

    @method
    def back(self) -> None:
        self.go(-1)

    @method
    def forward(self) -> None:
        self.go(1)

    @method
    def push_state(self, data: object, unused: str, url: USVString | None = None) -> None:
        self._update(data, url, replace=False)

    @method
    def replace_state(self, data: object, unused: str, url: USVString | None = None) -> None:
        self._update(data, url, replace=True)

    def _update(self, data: object, url: str | None, replace: bool) -> None:
        navigable, window = self._navigable, self._window
        state = window.realm.clone(data)
        address = window.resolve_url(url) if url else window.url
        if address is None or not _can_rewrite(window.url, address):
            raise DOMException(f"A history entry with URL '{url}' cannot be made in this document.", "SecurityError")
        navigable.update_history(address, state, replace)


def _can_rewrite(old: str, new: str) -> bool:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#can-have-its-url-rewritten"""
    if old.startswith(("http:", "https:")):
        return old.split("/")[:3] == new.split("/")[:3]
    old, new = urls.without_fragment(old), urls.without_fragment(new)
    return old.partition("?")[0] == new.partition("?")[0] if old.startswith("file:") else old == new


window = Partial("Window")


@window.getter
@same_object
def history(self: Window) -> History:
    return History(self)
