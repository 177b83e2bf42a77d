"""Events that only carry a few values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    UNDEFINED,
    Current,
    Double,
    Readonly,
    ScriptObject,
    UnsignedLong,
    UnsignedShort,
    USVString,
    Writable,
    attribute,
    interface,
    method,
    named,
    same_object,
)

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.forms.form_data import FormData
    from hostobjects.host import Realm
    from hostobjects.html.element import HTMLElement
    from hostobjects.window.messaging import MessagePort
    from hostobjects.window.scope import GlobalScope
    from hostobjects.window.storage import Storage
    from hostobjects.window.window import Window


class CustomEventInit(EventInit, total=False):
    detail: object


@interface(exposed="all")
class CustomEvent(Event):
    detail: Readonly[object] = None
    construct = constructor_taking(CustomEventInit)

    @method
    def init_custom_event(
        self, type: str, bubbles: bool = False, cancelable: bool = False, detail: object = None
    ) -> None:
        self.initialize(type, bubbles, cancelable, detail=detail)


class ErrorEventInit(EventInit, total=False):
    message: str
    filename: USVString
    lineno: UnsignedLong
    colno: UnsignedLong
    error: object


@interface(exposed="all")
class ErrorEvent(Event):
    message: Readonly[str] = ""
    filename: Readonly[str] = ""
    lineno: Readonly[int] = 0
    colno: Readonly[int] = 0
    error: Readonly[object] = UNDEFINED
    construct = constructor_taking(ErrorEventInit)

    def _is_for_global_handler(self, target: EventTarget) -> bool:
        return self.type == "error" and target.is_global_scope

    def handler_arguments(self, target: EventTarget) -> tuple[object, ...]:
        if self._is_for_global_handler(target):
            return self.message, self.filename, self.lineno, self.colno, self.error
        return (self,)

    def take_handler_result(self, target: EventTarget, result: object, realm: Realm) -> None:
        if result is self._is_for_global_handler(target):
            self.prevent_default()


class ProgressEventInit(EventInit, total=False):
    length_computable: bool
    loaded: Double
    total: Double


@interface(exposed="all")
class ProgressEvent(Event):
    length_computable: Readonly[bool] = False
    loaded: Readonly[float] = 0
    total: Readonly[float] = 0
    construct = constructor_taking(ProgressEventInit)


class MessageEventInit(EventInit, total=False):
    data: object
    origin: USVString
    last_event_id: str
    source: Window | MessagePort | None
    ports: list[MessagePort]


@interface(exposed="all")
class MessageEvent(Event):
    data: Readonly[object] = None
    origin: Readonly[str] = ""
    last_event_id: Readonly[str] = ""
    source: Readonly[object] = None
    ports: Sequence[object] = ()
    construct = constructor_taking(MessageEventInit)

    @attribute  # type: ignore[misc]
    @named("ports")
    @same_object
    def frozen_ports(self, scope: Current[GlobalScope]) -> object:
        freeze: Any = scope.realm.intrinsic("Object").get("freeze")
        return freeze.call(list(self.ports))

    @method
    def init_message_event(
        self,
        type: str,
        bubbles: bool = False,
        cancelable: bool = False,
        data: object = None,
        origin: USVString = "",
        last_event_id: str = "",
        source: EventTarget | None = None,
        ports: list[MessagePort] = [],  # noqa: B006
    ) -> None:
        message = {"data": data, "origin": origin, "last_event_id": last_event_id, "source": source}
        self.initialize(type, bubbles, cancelable, **message, ports=tuple(ports), _frozen_ports_object=None)


class PopStateEventInit(EventInit, total=False):
    state: object


@interface()
class PopStateEvent(Event):
    state: Readonly[object] = None
    construct = constructor_taking(PopStateEventInit)

    @attribute
    @named("hasUAVisualTransition")
    def has_visual_transition(self) -> bool:
        return False


class HashChangeEventInit(EventInit, total=False):
    old_url: USVString
    new_url: USVString


@interface()
class HashChangeEvent(Event):
    old_url: Readonly[str] = ""
    new_url: Readonly[str] = ""
    construct = constructor_taking(HashChangeEventInit)


class PageTransitionEventInit(EventInit, total=False):
    persisted: bool


@interface()
class PageTransitionEvent(Event):
    persisted: Readonly[bool] = False
    construct = constructor_taking(PageTransitionEventInit)


class RejectedPromise(TypedDict):
    promise: ScriptObject


class PromiseRejectionEventInit(EventInit, RejectedPromise, total=False):
    reason: object


@interface(exposed="all")
class PromiseRejectionEvent(Event):
    promise: Readonly[object]
    reason: Readonly[object] = UNDEFINED
    construct = constructor_taking(PromiseRejectionEventInit)


class StorageEventInit(EventInit, total=False):
    key: str | None
    old_value: str | None
    new_value: str | None
    url: USVString
    storage_area: Storage | None


@interface()
class StorageEvent(Event):
    key: Readonly[str | None] = None
    old_value: Readonly[str | None] = None
    new_value: Readonly[str | None] = None
    url: Readonly[str] = ""
    storage_area: Readonly[Storage | None] = None
    construct = constructor_taking(StorageEventInit)

    @method
    def init_storage_event(
        self,
        type: str,
        bubbles: bool = False,
        cancelable: bool = False,
        key: str | None = None,
        old_value: str | None = None,
        new_value: str | None = None,
        url: USVString = "",
        storage_area: Storage | None = None,
    ) -> None:
        change = {"key": key, "old_value": old_value, "new_value": new_value}
        self.initialize(type, bubbles, cancelable, **change, url=url, storage_area=storage_area)


@interface()
class BeforeUnloadEvent(Event):
    return_value: Writable[str] = ""  # type: ignore[assignment]

    def take_handler_result(self, target: EventTarget, result: object, realm: Realm) -> None:
        if self.type != "beforeunload":
            super().take_handler_result(target, result, realm)
        elif result is not None and result is not UNDEFINED:
            self.prevent_default()
            text = realm.convert(result, str)
            self.return_value = self.return_value or text


class CloseEventInit(EventInit, total=False):
    was_clean: bool
    code: UnsignedShort
    reason: USVString


@interface(exposed="all")
class CloseEvent(Event):
    was_clean: Readonly[bool] = False
    code: Readonly[int] = 0
    reason: Readonly[str] = ""
    construct = constructor_taking(CloseEventInit)


class ToggleEventInit(EventInit, total=False):
    old_state: str
    new_state: str
    source: Element | None


@interface()
class ToggleEvent(Event):
    old_state: Readonly[str] = ""
    new_state: Readonly[str] = ""
    source: Readonly[Element | None] = None
    construct = constructor_taking(ToggleEventInit)


class CommandEventInit(EventInit, total=False):
    command: str
    source: Element | None


@interface()
class CommandEvent(Event):
    command: Readonly[str] = ""
    source: Readonly[Element | None] = None
    construct = constructor_taking(CommandEventInit)


class SubmitEventInit(EventInit, total=False):
    submitter: HTMLElement | None


@interface()
class SubmitEvent(Event):
    submitter: Readonly[HTMLElement | None] = None
    construct = constructor_taking(SubmitEventInit)


class FormDataEventInit(EventInit):
    form_data: FormData


@interface()
class FormDataEvent(Event):
    form_data: Readonly[FormData]
    construct = constructor_taking(FormDataEventInit)
