"""What windows and workers have in common."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from hostobjects import urls
from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import ErrorEvent
from hostobjects.events.target import EventTarget
from hostobjects.idl import UNDEFINED, Promise, attribute, method, replaceable

if TYPE_CHECKING:
    from hostobjects.events.event import Event
    from hostobjects.host import Agent, Navigable, Realm, Steps

_SCRIPT_FRAME = re.compile(r"^    at (?:.* \()?(data:.*|[a-z][^\s]*):(\d+):(\d+)\)?$", re.MULTILINE)


class GlobalScope(EventTarget):
    """A global object with its settings. `Partial("Window", "WorkerGlobalScope")` adds members to both kinds."""

    exposure: ClassVar[str]
    is_closed = False
    runs_scripts = True
    navigation_type = 0
    current_event: Event | None = None
    has_canvas_context = False
    exceptions_reported = 0
    _is_reporting = False

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.time_origin = agent.now()
        self.muted_scripts: set[str] = set()
        """The URLs of scripts from other origins, whose errors the page may not read."""
        self.milestones: dict[str, float] = {}
        """When the document reached each stage of loading, by the names of `performance.timing`."""
        self.after_shut_down: list[Steps] = []

    @cached_property
    def realm(self) -> Realm:
        """Made on first use, so a frame that runs no script costs no engine time."""
        return self.agent.start_realm(self)

    @property
    def has_realm(self) -> bool:
        return "realm" in vars(self)

    @property
    def is_global_scope(self) -> bool:
        return True

    @property
    def url(self) -> str:
        raise NotImplementedError

    @property
    def base_url(self) -> str:
        return self.url

    @property
    def security_origin(self) -> str:
        raise NotImplementedError

    @attribute
    @replaceable
    def origin(self) -> str:
        return str(self.security_origin)

    @attribute
    def is_secure_context(self) -> bool:
        secure = r"(https|file):|http://(localhost|[^/:]*\.localhost|127(\.\d+){3}|\[::1\])(:|$)"
        return re.match(secure, self.security_origin) is not None

    @attribute
    def cross_origin_isolated(self) -> bool:
        return False

    @method
    def report_error(self, error: object) -> None:
        self.report_exception(error)

    def resolve_url(self, url: str) -> str | None:
        return urls.resolve(url, self.base_url)

    def view_of(self, navigable: Navigable) -> object:
        """What this scope's scripts get for a WindowProxy."""
        return None

    def named_property(self, name: str) -> object:
        return UNDEFINED

    def shut_down(self) -> None:
        """Its tasks, timers and requests are dropped from now on."""
        self.is_closed = True
        while self.after_shut_down:
            self.after_shut_down.pop()()

    def locate_error(self, thrown: object) -> tuple[str, str, int, int]:
        """The message, URL, line and column."""
        text, stack = self.realm.describe_error(thrown)
        frame = _SCRIPT_FRAME.search(stack)
        return (text, frame[1], int(frame[2]), int(frame[3])) if frame else (text, self.url, 0, 0)

    def resolved_in_a_task(self, value: object) -> Promise:
        promise = self.realm.promise()
        self.agent.queue_task(self, lambda: promise.resolve(value))
        return promise

    def report_exception(self, thrown: object, muted: bool = False) -> None:
        """https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception"""
        text, url, line, column = self.locate_error(thrown)
        self.agent.note_error(text, url, line, column)
        self.exceptions_reported += 1
        if self._is_reporting:
            return
        fields = {"message": f"Uncaught {text}", "filename": url, "lineno": line, "colno": column, "error": thrown}
        if muted or url in self.muted_scripts:
            fields = {"message": "Script error.", "error": None}
        self._is_reporting = True
        try:
            if dispatch(self, event := ErrorEvent("error", cancelable=True, **fields)):  # type: ignore[arg-type]
                self.error_went_unhandled(event)
        finally:
            self._is_reporting = False

    def error_went_unhandled(self, event: ErrorEvent) -> None: ...
