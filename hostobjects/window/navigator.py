"""https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.idl import (
    UNDEFINED,
    Partial,
    PlatformObject,
    Readonly,
    UnsignedLong,
    attribute,
    interface,
    method,
    named,
    replaceable,
    same_object,
)
from hostobjects.idl.catalog import interface_named
from hostobjects.window.scope import GlobalScope
from hostobjects.window.window import Window

if TYPE_CHECKING:
    from hostobjects.services.permissions import Geolocation, Permissions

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

    @attribute
    @same_object
    def locks(self) -> object:
        return self._if_secure("LockManager", self.scope)

    def _if_secure(self, interface_name: str, *arguments: object) -> object:
        return interface_named(interface_name)(*arguments) if self.scope.is_secure_context else UNDEFINED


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

    @attribute
    @same_object
    def permissions(self) -> Permissions:
        from hostobjects.services.permissions import Permissions

        return Permissions()

    @attribute
    @same_object
    def geolocation(self) -> Geolocation:
        from hostobjects.services.permissions import Geolocation

        return Geolocation(self.scope)

    @attribute
    @same_object
    def clipboard(self) -> object:
        return self._if_secure("Clipboard")

    @attribute
    @same_object
    def media_devices(self) -> object:
        return self._if_secure("MediaDevices")

    @method
    def java_enabled(self) -> bool:
        return False


@interface()
class External(PlatformObject):
    """Its methods do nothing. https://html.spec.whatwg.org/multipage/obsolete.html#external"""

    @method
    @named("AddSearchProvider")
    def add_search_provider(self) -> None: ...

    @method
    @named("IsSearchProviderInstalled")
    def is_search_provider_installed(self) -> None: ...


window = Partial("Window")


@window.getter
@replaceable
@same_object
def external(self: Window) -> External:
    return External()


@window.getter
@same_object
def navigator(self: Window) -> Navigator:
    return Navigator(self)


@window.getter
@replaceable
def client_information(self: Window) -> Navigator:
    return navigator(self)
