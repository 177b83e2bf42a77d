"""https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object"""

from __future__ import annotations

from typing import Any

from hostobjects.idl import (
    UNDEFINED,
    Partial,
    PlatformObject,
    Readonly,
    UnsignedLong,
    attribute,
    interface,
    method,
    replaceable,
    same_object,
)
from hostobjects.window.scope import GlobalScope
from hostobjects.window.window import Window

_PLATFORMS = {"Windows": "Win32", "Macintosh": "MacIntel", "iPhone": "iPhone", "Android": "Linux armv81"}


class NavigatorBase(PlatformObject):
    """What windows and workers both say of the browser."""

    app_code_name: Readonly[str] = "Mozilla"
    app_name: Readonly[str] = "Netscape"
    product: Readonly[str] = "Gecko"
    on_line: Readonly[bool] = True
    hardware_concurrency: Readonly[int] = 2
    user_agent: Readonly[str]
    app_version: Readonly[str]
    platform: Readonly[str]
    language: Readonly[str]

    def __init__(self, scope: GlobalScope) -> None:
        self.scope = scope
        device = scope.agent.device
        self.user_agent, self.language = device.user_agent, device.locale
        self.app_version = device.user_agent.removeprefix("Mozilla/")
        self.platform = next((name for word, name in _PLATFORMS.items() if word in device.user_agent), "Linux x86_64")

    @attribute
    @same_object
    def languages(self) -> object:
        freeze: Any = self.scope.realm.intrinsic("Object").get("freeze")
        return freeze.call(list(dict.fromkeys([self.language, self.language.partition("-")[0]])))


class _EmptyList(PlatformObject):
    """No plug-ins are installed."""

    length: Readonly[int] = 0

    @method
    def item(self, index: UnsignedLong) -> object:
        return None

    @method
    def named_item(self, name: str) -> object:
        return None

    def indexed_length(self) -> int:
        return 0

    def indexed_item(self, index: int) -> object:
        return UNDEFINED


@interface()
class PluginArray(_EmptyList):
    @method
    def refresh(self) -> None: ...


@interface()
class MimeTypeArray(_EmptyList):
    pass


@interface()
class Navigator(NavigatorBase):
    product_sub: Readonly[str] = "20030107"
    vendor: Readonly[str] = "Google Inc."
    vendor_sub: Readonly[str] = ""
    cookie_enabled: Readonly[bool] = True
    do_not_track: Readonly[str | None] = None
    max_touch_points: Readonly[int] = 0
    pdf_viewer_enabled: Readonly[bool] = False
    webdriver: Readonly[bool] = False

    @attribute
    @same_object
    def plugins(self) -> PluginArray:
        return PluginArray()

    @attribute
    @same_object
    def mime_types(self) -> MimeTypeArray:
        return MimeTypeArray()

    @method
    def java_enabled(self) -> bool:
        return False


window = Partial("Window")


@window.getter
@same_object
def navigator(self: Window) -> Navigator:
    return Navigator(self)


@window.getter
@replaceable
def client_information(self: Window) -> Navigator:
    return navigator(self)
