"""https://html.spec.whatwg.org/multipage/web-messaging.html"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypedDict

from hostobjects import urls
from hostobjects.events.dispatch import dispatch
from hostobjects.events.handlers import handlers
from hostobjects.events.simple import MessageEvent
from hostobjects.events.target import EventTarget
from hostobjects.host import Navigable
from hostobjects.idl import (
    Current,
    DOMException,
    Partial,
    PlatformObject,
    Readonly,
    ScriptObject,
    USVString,
    constructor,
    interface,
    method,
)
from hostobjects.window.origins import same_origin
from hostobjects.window.scope import GlobalScope
from hostobjects.window.window import Window


class TransferOptions(TypedDict, total=False):
    transfer: list[ScriptObject]


class PostMessageOptions(TransferOptions, total=False):
    target_origin: USVString


def message_for(receiver: GlobalScope, data: object, transfer: Sequence[object], **fields: Any) -> MessageEvent:
    """An event with a copy of `data`, and the transferred ports, that belongs to the receiver."""
    ports = [each for each in transfer if isinstance(each, MessagePort)]
    copy = receiver.realm.clone(data, transfer)
    return MessageEvent("message", data=copy, ports=[port.moved_to for port in ports], **fields)


@interface(exposed="all")
class MessagePort(EventTarget):
    event_handlers = handlers("message", "messageerror")
    other: MessagePort | None = None
    moved_to: MessagePort | None = None
    _is_started = _is_detached = False

    def __init__(self, scope: GlobalScope, target: EventTarget | None = None) -> None:
        """Messages are fired at `target`, for the hidden ports of workers."""
        self.scope = scope
        self._target = target or self
        self._queue: list[MessageEvent] = []

    def entangle(self, other: MessagePort) -> None:
        self.other, other.other = other, self

    @method
    def post_message(self, message: object, options: list[ScriptObject] | TransferOptions | None = None) -> None:
        transfer: Sequence[object] = options if isinstance(options, list) else (options or {}).get("transfer", ())
        if self in transfer:
            raise DOMException("A port cannot be sent through itself.", "DataCloneError")
        other = self.other
        event = message_for((other or self).scope, message, transfer)
        if other is not None and other not in transfer:
            other._queue.append(event)
            other._schedule(1)

    @method
    def start(self) -> None:
        if not self._is_started:
            self._is_started = True
            self._schedule(len(self._queue))

    @method
    def close(self) -> None:
        self._is_detached = True
        if self.other is not None:
            self.other.other = None
        self.other = None

    def set_handler(self, type: str, callback: object = None, source: str | None = None) -> None:
        super().set_handler(type, callback, source)
        if type == "message":
            self.start()

    def transferred(self, scope: GlobalScope) -> MessagePort:
        if self.moved_to is not None:
            raise DOMException("The port is already transferred.", "DataCloneError")
        self.moved_to = port = MessagePort(scope)
        port._queue = [message_for(scope, event.data, event.ports) for event in self._queue]
        if self.other is not None:
            port.entangle(self.other)
        self._queue, self.other, self._is_detached = [], None, True
        return port

    def _schedule(self, count: int) -> None:
        for _ in range(count if self._is_started else 0):
            self.scope.agent.queue_task(self.scope, self._deliver)

    def _deliver(self) -> None:
        if self._queue and not self._is_detached:
            dispatch(self._target, self._queue.pop(0))


@interface(exposed="all")
class MessageChannel(PlatformObject):
    port1: Readonly[MessagePort]
    port2: Readonly[MessagePort]

    @constructor
    def __init__(self, scope: Current[GlobalScope]) -> None:
        self.port1, self.port2 = MessagePort(scope), MessagePort(scope)
        self.port1.entangle(self.port2)


@interface(exposed="all")
class BroadcastChannel(EventTarget):
    name: Readonly[str]
    event_handlers = handlers("message", "messageerror")

    @constructor
    def __init__(self, scope: Current[GlobalScope], name: str) -> None:
        self._scope, self.name = scope, name
        self._peers: list[BroadcastChannel] = scope.agent.channels.setdefault(name, [])
        self._peers.append(self)

    @method
    def post_message(self, message: object) -> None:
        if self not in self._peers:
            raise DOMException("The channel is closed.", "InvalidStateError")
        copy = self._scope.realm.clone(message)
        for peer in self._peers:
            if peer is not self and same_origin(peer._scope.security_origin, self._scope.security_origin):
                event = message_for(peer._scope, copy, (), origin=self._scope.origin)
                self._scope.agent.queue_task(peer._scope, partial(peer._receive, event))

    @method
    def close(self) -> None:
        if self in self._peers:
            self._peers.remove(self)

    def _receive(self, event: MessageEvent) -> None:
        if self in self._peers:
            dispatch(self, event)


def post_to_window(
    sender: Window, navigable: Navigable, message: object, options: PostMessageOptions | str, transfer: Sequence[object]
) -> None:
    """https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps"""
    if not isinstance(options, str):
        transfer = options.get("transfer", ())
        options = options.get("target_origin", "/")
    accepts = _origin_test(sender, options)
    receiver = navigable.window
    event = message_for(receiver, message, transfer, origin=sender.origin, source=sender.navigable)

    def deliver() -> None:
        if accepts(receiver.security_origin):
            dispatch(receiver, event)

    sender.agent.queue_task(receiver, deliver)


def _origin_test(sender: Window, target: str) -> Callable[[str], bool]:
    if target == "*":
        return lambda origin: True
    if target == "/":
        return partial(same_origin, sender.security_origin)
    if (url := urls.resolve(target)) is None:
        raise DOMException(f"Invalid target origin '{target}'.", "SyntaxError")
    return partial(same_origin, urls.origin_of(url))


window = Partial("Window")


@window.method
def post_message(
    self: Window,
    message: object,
    options: PostMessageOptions | USVString = "/",
    transfer: list[ScriptObject] | None = None,
) -> None:
    caller = self.agent.caller
    post_to_window(caller if isinstance(caller, Window) else self, self.navigable, message, options, transfer or ())


scope = Partial("Window", "WorkerGlobalScope")


@scope.method
def structured_clone(self: GlobalScope, value: object, options: TransferOptions | None = None) -> object:
    return self.realm.clone(value, (options or {}).get("transfer", ()))
