"""attachEvent and its relatives. `window.event`, `srcElement`, `returnValue` and `cancelBubble` are standard."""

from __future__ import annotations

from hostobjects.events.dispatch import dispatch
from hostobjects.events.event import Event
from hostobjects.events.target import EventTarget
from hostobjects.idl import Current, Partial, PlatformObject, ScriptObject, interface, method
from hostobjects.legacy.errors import E_INVALIDARG, script_error
from hostobjects.window.scope import GlobalScope

_NOT_BUBBLING = frozenset(
    ["abort", "blur", "change", "error", "focus", "load", "mouseenter", "mouseleave", "propertychange",
     "readystatechange", "reset", "resize", "scroll", "select", "submit", "unload"]
)  # fmt: skip

targets = Partial("Window", "Document", "HTMLElement", profile="ie7")
nodes = Partial("Document", "HTMLElement", profile="ie7")
documents = Partial("Document", profile="ie7")


@interface(exposed="none", profile="ie7")
class AttachedHandler(PlatformObject):
    """Unlike a listener, it runs with the window as `this`, may be attached twice, and cancels by returning false."""

    def __init__(self, callback: ScriptObject) -> None:
        self.callback, self.realm = callback, callback.realm

    @method
    def handle_event(self, event: Event) -> None:
        if self.callback.call(event, this=self.realm.scope) is False:
            event.prevent_default()


@targets.method
def attach_event(self: EventTarget, scope: Current[GlobalScope], name: str, callback: ScriptObject | None) -> bool:
    if callback is None or not getattr(callback, "is_callable", False) or not name.startswith("on"):
        return False
    self.add_event_listener(scope, name[2:], AttachedHandler(callback))
    return True


@targets.method
def detach_event(self: EventTarget, name: str, callback: object) -> None:
    for listener in self.listeners_of(name[2:]).values():
        if isinstance(listener.callback, AttachedHandler) and listener.callback.callback is callback:
            self.remove_listener(name[2:], listener)
            return


@documents.method
def create_event_object(self: EventTarget, template: Event | None = None) -> Event:
    """A plain event, so that scripts can assign `keyCode`, `clientX` and the like."""
    return Event("" if template is None else template.type)


@nodes.method
def fire_event(self: EventTarget, scope: Current[GlobalScope], name: str, event: Event | None = None) -> bool:
    """Run the handlers, but not the default action."""
    if not name.lower().startswith("on"):
        raise script_error(scope, E_INVALIDARG, "Invalid argument.")
    if event is None or event.is_dispatching:
        event = Event("")
    type = name[2:].lower()
    event.initialize(type, bubbles=type not in _NOT_BUBBLING, cancelable=True)
    return dispatch(self, event, trusted=False)
