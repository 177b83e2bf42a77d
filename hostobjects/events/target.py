"""https://dom.spec.whatwg.org/#interface-eventtarget"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

from hostobjects.events.handler_names import MOTION_TYPES
from hostobjects.idl import UNDEFINED, Current, PlatformObject, ScriptObject, Thrown, constructor, interface, method

if TYPE_CHECKING:
    from hostobjects.events.abort import AbortSignal
    from hostobjects.events.event import Event
    from hostobjects.host import Realm
    from hostobjects.window.scope import GlobalScope

HANDLER_KEY = None
_SCROLL_BLOCKING_TYPES = frozenset(["touchstart", "touchmove", "wheel", "mousewheel"])


class EventListenerOptions(TypedDict, total=False):
    capture: bool


class AddEventListenerOptions(EventListenerOptions, total=False):
    once: bool
    passive: bool
    signal: AbortSignal


class Listener:
    once = passive = removed = is_handler = False
    source: str | None = None
    """A handler's content attribute, until it is compiled."""

    def __init__(self, callback: Any, capture: bool, realm: Realm | None) -> None:
        self.callback, self.capture, self.realm = callback, capture, realm


def is_object(value: object) -> bool:
    return not (value is None or value is UNDEFINED or isinstance(value, str | int | float))


@interface(exposed="all")
class EventTarget(PlatformObject):
    listeners: dict[str, dict[tuple[object, bool] | None, Listener]] | None = None
    """By type, then in order by (callback, capture), or by HANDLER_KEY for the `on...` handler."""

    @classmethod
    @constructor
    def construct_target(cls) -> EventTarget:
        return cls()

    @method
    def add_event_listener(
        self, scope: Current[GlobalScope], type: str, callback: object, options: AddEventListenerOptions | bool = False
    ) -> None:
        realm = getattr(callback, "realm", None)
        if realm is None:
            if not is_callback(callback):
                return
            realm = scope.realm
        listener = Listener(callback, options is True, realm)
        if type in _SCROLL_BLOCKING_TYPES:
            listener.passive = self.is_passive_by_default
        signal = None
        if isinstance(options, dict):
            listener.capture = options.get("capture", False)
            listener.once = options.get("once", False)
            listener.passive = options.get("passive", listener.passive)
            if (signal := options.get("signal")) is not None and signal.aborted:
                return
        if self.listeners_of(type).setdefault((callback, listener.capture), listener) is listener and signal:
            signal.add_steps(lambda: self.remove_listener(type, listener))

    @method
    def remove_event_listener(self, type: str, callback: object, options: EventListenerOptions | bool = False) -> None:
        if is_callback(callback) and self.listeners and type in self.listeners:
            capture = options.get("capture", False) if isinstance(options, dict) else options
            if listener := self.listeners[type].get((callback, capture)):
                self.remove_listener(type, listener)

    def remove_listener(self, type: str, listener: Listener) -> None:
        if not listener.removed:
            listener.removed = True
            del self.listeners_of(type)[HANDLER_KEY if listener.is_handler else (listener.callback, listener.capture)]

    def erase_listeners(self) -> None:
        """https://html.spec.whatwg.org/multipage/webappapis.html#erase-all-event-listeners-and-handlers"""
        for type, listeners in (self.listeners or {}).items():
            for listener in list(listeners.values()):
                self.remove_listener(type, listener)

    def listeners_of(self, type: str) -> dict[tuple[object, bool] | None, Listener]:
        """The first use of a type picks up its content attribute, so that parsing one costs nothing."""
        if self.listeners is None:
            self.listeners = {}
        listeners = self.listeners.get(type)
        if listeners is None:
            listeners = self.listeners[type] = {}
            if type in MOTION_TYPES:
                from hostobjects.css.motion import follow

                follow(self)
            if (source := self.handler_source(type)) is not None:
                self.set_handler(type, source=source)
        return listeners

    def is_listening(self, type: str) -> bool:
        if self.listeners is not None and type in self.listeners:
            return bool(self.listeners[type])
        return self.handler_source(type) is not None

    def set_handler(self, type: str, callback: object = None, source: str | None = None) -> None:
        """A new handler keeps the old one's place among the listeners. With neither argument, remove it."""
        listeners = self.listeners_of(type)
        handler = listeners.get(HANDLER_KEY)
        if callback is None and source is None:
            if handler is not None:
                self.remove_listener(type, handler)
            return
        if handler is None:
            handler = listeners[HANDLER_KEY] = Listener(None, False, None)
            handler.is_handler = True
        handler.callback, handler.source = callback, source

    def handler_source(self, type: str) -> str | None:
        """The text of the content attribute for this type."""
        return None

    def event_parent(self, event: Event) -> EventTarget | None:
        """https://dom.spec.whatwg.org/#get-the-parent"""
        return None

    @property
    def is_global_scope(self) -> bool:
        return hasattr(self, "current_event")

    @property
    def is_passive_by_default(self) -> bool:
        """https://dom.spec.whatwg.org/#default-passive-value"""
        return self.is_global_scope

    @property
    def has_activation_behavior(self) -> bool:
        return False

    def before_activation(self) -> None:
        """https://dom.spec.whatwg.org/#eventtarget-legacy-pre-activation-behavior"""

    def activate(self, event: Event) -> None:
        """What a click does when nobody cancels it."""

    def cancel_activation(self) -> None:
        """Undo `before_activation`."""


def is_callback(value: object) -> bool:
    """Check a nullable callback interface. It may be a host object too, such as a custom element with `handleEvent`."""
    if value is None or value is UNDEFINED:
        return False
    if not is_object(value):
        raise TypeError("the callback must be a function or an object")
    return True


def operation_of(callback: Any, name: str, realm: Realm) -> tuple[ScriptObject, object]:
    """The function to call, and its `this`. https://webidl.spec.whatwg.org/#call-a-user-objects-operation"""
    if getattr(callback, "is_callable", False):
        return callback, UNDEFINED
    function: Any = realm.get_property(callback, name)
    if not getattr(function, "is_callable", False):
        raise Thrown(realm.intrinsic("TypeError").construct(f"the callback's {name} is not a function"))
    return function, callback
