"""https://dom.spec.whatwg.org/#dispatching-events"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.lookup import containing_shadow_root, retarget
from hostobjects.dom.node import Node
from hostobjects.events.event import Event, PathEntry
from hostobjects.events.handlers import current_handler
from hostobjects.events.target import EventTarget, Listener, operation_of
from hostobjects.idl import DOMException, Partial, Thrown

if TYPE_CHECKING:
    from hostobjects.host import Realm

event_target = Partial("EventTarget")


@event_target.method
def dispatch_event(self: EventTarget, event: Event) -> bool:
    if event.is_dispatching or not event.is_initialized:
        problem = "already being dispatched" if event.is_dispatching else "not initialized"
        raise DOMException(f"the event is {problem}", "InvalidStateError")
    return dispatch(self, event, trusted=False)


def fire(target: EventTarget, type: str, bubbles: bool = False, cancelable: bool = False) -> bool:
    return dispatch(target, Event(type, bubbles=bubbles, cancelable=cancelable))


def dispatch(
    target: EventTarget, event: Event, *, legacy_target: EventTarget | None = None, trusted: bool = True
) -> bool:
    """False if the event was cancelled. https://dom.spec.whatwg.org/#concept-event-dispatch"""
    event.is_trusted, event.is_dispatching = trusted, True
    event.target = legacy_target or target
    type = event.type
    is_activation = event.can_activate and type == "click"
    hides_targets = False
    if _meets_shadow_trees(target) or _meets_shadow_trees(event.related_target):
        path = _path_through_shadow_trees(target, event)
        hides_targets = bool(path) and any(map(containing_shadow_root, (path[-1].target, path[-1].related_target)))
    else:
        path = _plain_path(target, event, is_activation)
    event.path = path

    activation_target = _activation_target(path, event.bubbles) if is_activation else None
    if activation_target is not None:
        activation_target.before_activation()
    try:
        for entry in reversed(path):
            if entry.invocation_target.listeners:
                _invoke(entry, event, capture=True)
        for entry in path:
            current = entry.invocation_target
            if (event.bubbles or current is entry.target or entry is path[0]) and current.is_listening(type):
                _invoke(entry, event, capture=False)
    finally:
        event.event_phase, event.current_target, event.path = Event.NONE, None, ()
        event.is_dispatching = event.is_stopped = event.is_stopped_immediately = False
    if hides_targets:
        event.target = event.related_target = None
    elif path:
        event.target, event.related_target = path[-1].target, path[-1].related_target

    if activation_target is not None:
        if event.default_prevented:
            activation_target.cancel_activation()
        else:
            activation_target.activate(event)
    return not event.default_prevented


def _meets_shadow_trees(target: EventTarget | None) -> bool:
    return isinstance(target, Node) and target.node_document.world.has_shadow_trees


def _plain_path(target: EventTarget, event: Event, is_needed: bool) -> list[PathEntry]:
    """Empty if nobody would notice the event."""
    type, targets = event.type, []
    current: EventTarget | None = target
    while current is not None:
        targets.append(current)
        if not is_needed and (current.listeners or event.bubbles or current is target):
            is_needed = current.is_listening(type)
        current = current.event_parent(event)
    shown = event.target or target
    return [PathEntry(each, shown, event.related_target) for each in targets] if is_needed else []


def _path_through_shadow_trees(target: EventTarget, event: Event) -> list[PathEntry]:
    path: list[PathEntry] = []
    event.path = path
    related = retarget(event.related_target, target)
    if target is related and target is not event.related_target:
        return path
    # The roots of the trees that the event is in, innermost last: entering a slot adds one and passing a root ends one.
    roots = [containing_shadow_root(target)]
    current: Any = target
    depth_change = 0
    while True:
        root = roots[-1]
        if root is not None and current is root and root.mode == "closed":
            depth_change = -1
        path.append(PathEntry(current, target, related, root is not None, depth_change))
        parent = current.event_parent(event)
        if parent is None:
            return path
        depth_change = 0
        if current is root:
            roots.pop()
            related = retarget(event.related_target, parent)
            if not roots:
                if parent is related:
                    return path
                target = parent
                roots.append(containing_shadow_root(parent))
        elif isinstance(parent, Node) and parent is not current.parent_node:
            entered = current.parent_node.shadow
            roots.append(entered)
            related = retarget(event.related_target, parent)
            depth_change = int(entered.mode == "closed")
        current = parent


def _activation_target(path: list[PathEntry], bubbles: bool) -> EventTarget | None:
    for entry in path:
        candidate = entry.invocation_target
        if (bubbles or candidate is entry.target) and candidate.has_activation_behavior:
            return candidate
    return None


def _invoke(entry: PathEntry, event: Event, capture: bool) -> None:
    """https://dom.spec.whatwg.org/#concept-event-listener-invoke"""
    target = entry.invocation_target
    if event.is_stopped or not target.is_listening(event.type):
        return
    event.current_target, event.target, event.related_target = target, entry.target, entry.related_target
    if target is entry.target or entry is event.path[0]:
        event.event_phase = Event.AT_TARGET
    else:
        event.event_phase = Event.CAPTURING_PHASE if capture else Event.BUBBLING_PHASE
    for listener in list(target.listeners_of(event.type).values()):
        if listener.capture is not capture or listener.removed:
            continue
        if listener.once:
            target.remove_listener(event.type, listener)
        if listener.is_handler:
            callback: Any = current_handler(target, event.type)
            if not getattr(callback, "is_callable", False):
                continue
            listener.realm = callback.realm
        assert listener.realm is not None
        _call(listener, listener.realm, entry, event)
        if event.is_stopped_immediately:
            break


def _call(listener: Listener, realm: Realm, entry: PathEntry, event: Event) -> None:
    scope, callback, target = realm.scope, listener.callback, entry.invocation_target
    if not event.time_stamp:
        event.stamped(scope)
    outer_event = scope.current_event
    if not entry.in_shadow_tree:
        scope.current_event = event
    event.in_passive_listener = listener.passive
    try:
        if listener.is_handler:
            result = realm.invoke(callback, *event.handler_arguments(target), this=target)
            event.take_handler_result(target, result, realm)
        else:
            function, this = operation_of(callback, "handleEvent", realm)
            realm.invoke(function, event, this=this or target)
    except Thrown as thrown:
        scope.report_exception(thrown.value)
    finally:
        event.in_passive_listener = False
        scope.current_event = outer_event
