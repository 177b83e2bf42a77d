"""A worker's global object. https://html.spec.whatwg.org/multipage/workers.html#the-global-scope"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from hostobjects.events.handlers import handlers
from hostobjects.events.simple import ErrorEvent
from hostobjects.idl import (
    DOMException,
    PlatformObject,
    Readonly,
    ScriptObject,
    USVString,
    attribute,
    interface,
    method,
    same_object,
)
from hostobjects.network import NetworkError, Request, Response
from hostobjects.url_api.components import get_component
from hostobjects.window.messaging import MessagePort, TransferOptions
from hostobjects.window.navigator import NavigatorBase
from hostobjects.window.origins import new_opaque_origin
from hostobjects.window.scope import GlobalScope


def _component(name: str) -> Any:
    def read(self: WorkerLocation) -> str:
        return get_component(self.href, name)

    return attribute(read)


@interface(exposed="worker")
class WorkerLocation(PlatformObject):
    href: Readonly[str]
    origin, protocol, host, hostname = map(_component, ("origin", "protocol", "host", "hostname"))
    port, pathname, search, hash = map(_component, ("port", "pathname", "search", "hash"))

    def __init__(self, href: str) -> None:
        self.href = href

    @method
    def to_string(self) -> str:
        return self.href


@interface(exposed="worker")
class WorkerNavigator(NavigatorBase):
    pass


@interface(exposed="worker")
class WorkerGlobalScope(GlobalScope):
    exposure = "worker"
    event_handlers = handlers("error", "unhandledrejection", "rejectionhandled")

    def __init__(self, owner: GlobalScope, url: str) -> None:
        super().__init__(owner.agent)
        self._url = url
        self._origin = new_opaque_origin() if url.startswith("data:") else owner.security_origin
        owner.after_shut_down.append(self.shut_down)

    @property
    def url(self) -> str:
        return self._url

    @property
    def security_origin(self) -> str:
        return self._origin

    @attribute
    def self_(self) -> WorkerGlobalScope:
        return self

    @attribute
    @same_object
    def location(self) -> WorkerLocation:
        return WorkerLocation(self._url)

    @attribute
    @same_object
    def navigator(self) -> WorkerNavigator:
        return WorkerNavigator(self)

    @method
    def import_scripts(self, *sources: USVString) -> None:
        for source in sources:
            if (url := self.resolve_url(source)) is None:
                raise DOMException(f"'{source}' is not a valid URL.", "SyntaxError")
            try:
                response: Response | None = self.agent.fetch_now(self, Request(url, "script"))
            except NetworkError:
                response = None
            if response is None or not response.ok or not _is_script(response):
                raise DOMException(f"The script at '{url}' failed to load.", "NetworkError")
            self.realm.run_file(response.body, "UTF-8", response.url)


def _is_script(response: Response) -> bool:
    """Otherwise a syntax error could quote another origin's data."""
    return response.kind != "opaque" or "script" in (response.header("content-type") or "")


@interface(exposed="worker")
class DedicatedWorkerGlobalScope(WorkerGlobalScope):
    name: Readonly[str]
    message_handlers = handlers("message", "messageerror")

    def __init__(self, owner: GlobalScope, url: str, name: str, on_error: Callable[[ErrorEvent], None]) -> None:
        super().__init__(owner, url)
        self.name, self._on_error = name, on_error
        self.port = MessagePort(self, target=self)

    @method
    def post_message(self, message: object, options: list[ScriptObject] | TransferOptions | None = None) -> None:
        self.port.post_message(message, options)

    @method
    def close(self) -> None:
        self.shut_down()

    def error_went_unhandled(self, event: ErrorEvent) -> None:
        self._on_error(event)
