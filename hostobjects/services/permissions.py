"""Permissions, and the services behind them. https://w3c.github.io/permissions/"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.events.dispatch import fire
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    Callback,
    Current,
    DOMException,
    PlatformObject,
    Promise,
    Readonly,
    constructor,
    interface,
    method,
)
from hostobjects.idl.members import static_attribute
from hostobjects.window.scope import GlobalScope

_NAMES = """accelerometer background-sync camera clipboard-read clipboard-write geolocation gyroscope local-fonts
magnetometer microphone midi notifications payment-handler persistent-storage push screen-wake-lock
storage-access""".split()  # noqa: SIM905


def _refusal() -> DOMException:
    return DOMException("Permission denied", "NotAllowedError")


class PermissionDescriptor(TypedDict):
    name: str


@interface()
class PermissionStatus(EventTarget):
    name: Readonly[str]
    state: Readonly[str] = "denied"
    event_handlers = handlers("change")

    def __init__(self, name: str) -> None:
        self.name = name


@interface()
class Permissions(PlatformObject):
    @method
    def query(self, scope: Current[GlobalScope], descriptor: PermissionDescriptor) -> Promise:
        if descriptor["name"] not in _NAMES:
            raise TypeError(f"{descriptor['name'][:100]!r} is not a permission")
        return scope.realm.resolved(PermissionStatus(descriptor["name"]))


@interface()
class GeolocationPositionError(PlatformObject):
    PERMISSION_DENIED, POSITION_UNAVAILABLE, TIMEOUT = range(1, 4)
    code: Readonly[int] = 1
    message: Readonly[str] = "User denied Geolocation"


@interface()
class Geolocation(PlatformObject):
    """https://w3c.github.io/geolocation/"""

    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope
        self._watches = 0

    @method
    def get_current_position(self, success: Callback, error: Callback | None = None) -> None:
        if error is not None:
            self._scope.agent.queue_task(self._scope, lambda: error.realm.invoke(error, GeolocationPositionError()))

    @method
    def watch_position(self, success: Callback, error: Callback | None = None) -> int:
        self.get_current_position(success, error)
        self._watches += 1
        return self._watches

    @method
    def clear_watch(self, number: int) -> None:
        """A refused watch has ended already."""


@interface()
class Clipboard(EventTarget):
    """https://w3c.github.io/clipboard-apis/#async-clipboard-api"""

    @method
    def read(self) -> Promise:
        raise _refusal()

    @method
    def write(self, data: object) -> Promise:
        raise _refusal()

    read_text, write_text = read, write


class MediaStreamConstraints(TypedDict, total=False):
    audio: bool
    video: bool


@interface()
class MediaDevices(EventTarget):
    """https://w3c.github.io/mediacapture-main/#mediadevices"""

    event_handlers = handlers("devicechange")

    @method
    def enumerate_devices(self, scope: Current[GlobalScope]) -> Promise:
        return scope.realm.resolved([])

    @method
    def get_user_media(self, constraints: MediaStreamConstraints | None = None) -> Promise:
        if not any((constraints or {}).values()):
            raise TypeError("audio or video must be asked for")
        raise _refusal()


class NotificationOptions(TypedDict, total=False):
    body: str
    tag: str


@interface()
class Notification(EventTarget):
    """https://notifications.spec.whatwg.org/#api"""

    title: Readonly[str]
    body: Readonly[str] = ""
    tag: Readonly[str] = ""
    event_handlers = handlers("click", "close", "error", "show")

    @constructor
    def __init__(self, scope: Current[GlobalScope], title: str, options: NotificationOptions | None = None) -> None:
        vars(self).update(options or {}, title=title)
        scope.agent.queue_task(scope, lambda: fire(self, "error"))

    @staticmethod
    @static_attribute
    def permission() -> str:
        return "denied"

    @staticmethod
    @method
    def request_permission(scope: Current[GlobalScope], callback: Callback | None = None) -> Promise:
        if callback is not None:
            scope.agent.queue_task(scope, lambda: scope.realm.invoke(callback, "denied"))
        return scope.realm.resolved("denied")

    @method
    def close(self) -> None:
        """It was never shown."""
