"""https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface"""

from __future__ import annotations

import json
from functools import partial
from typing import Any, Literal, TypedDict

from hostobjects import urls
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.handlers import handlers
from hostobjects.events.simple import ErrorEvent
from hostobjects.events.target import EventTarget
from hostobjects.idl import Current, DOMException, ScriptObject, Thrown, USVString, constructor, interface, method
from hostobjects.network import NetworkError, Request, Response
from hostobjects.window.messaging import MessagePort, TransferOptions
from hostobjects.window.scope import GlobalScope
from hostobjects.workers.scope import DedicatedWorkerGlobalScope


class WorkerOptions(TypedDict, total=False):
    type: Literal["classic", "module"]
    name: str


@interface(exposed="all")
class Worker(EventTarget):
    event_handlers = handlers("message", "messageerror", "error")

    @constructor
    def __init__(self, owner: Current[GlobalScope], source: USVString, options: WorkerOptions | None = None) -> None:
        options, url = options or {}, owner.resolve_url(source)
        if url is None:
            raise DOMException(f"'{source}' is not a valid URL.", "SyntaxError")
        if not url.startswith(("data:", "blob:")) and urls.origin_of(url) != owner.security_origin:
            raise DOMException(f"The script at '{url}' cannot be accessed from '{owner.origin}'.", "SecurityError")
        self._owner = owner
        self._scope = DedicatedWorkerGlobalScope(owner, url, options.get("name", ""), self._forward_error)
        self._port = MessagePort(owner, target=self)
        self._port.entangle(self._scope.port)
        self._port.start()
        if options.get("type") == "module":
            loading: Any = self._scope.realm.evaluate(f"import({json.dumps(url)})", url)
            self._scope.realm.resolved(loading).then(lambda _: self._scope.port.start(), lambda _: self._fail())
        else:
            mode: Any = "no-cors" if url.startswith("data:") else "same-origin"
            owner.agent.fetch(owner, Request(url, "worker", mode=mode), self._run)

    @method
    def post_message(self, message: object, options: list[ScriptObject] | TransferOptions | None = None) -> None:
        self._port.post_message(message, options)

    @method
    def terminate(self) -> None:
        self._scope.shut_down()
        self._port.close()

    def _run(self, response: Response | NetworkError) -> None:
        if isinstance(response, NetworkError) or not response.ok:
            self._fail()
        elif not self._scope.is_closed:
            try:
                self._scope.realm.run_file(response.body, "UTF-8", response.url)
            except Thrown as thrown:
                self._scope.report_exception(thrown.value)
            self._scope.port.start()

    def _fail(self) -> None:
        self._owner.agent.queue_task(self._owner, partial(fire, self, "error"))

    def _forward_error(self, event: ErrorEvent) -> None:
        fields = {name: getattr(event, name) for name in ("message", "filename", "lineno", "colno")}
        copy = ErrorEvent("error", cancelable=True, error=None, **fields)
        self._owner.agent.queue_task(self._owner, partial(dispatch, self, copy))
