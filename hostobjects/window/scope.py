"""What windows and workers have in common."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from hostobjects.events.target import EventTarget

if TYPE_CHECKING:
    from hostobjects.events.event import Event
    from hostobjects.host import Agent, Realm


class GlobalScope(EventTarget):
    """A global object with its settings. `Partial("Window", "WorkerGlobalScope")` adds members to both kinds."""

    is_closed = False
    current_event: Event | None = None

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.time_origin = agent.now()

    @cached_property
    def realm(self) -> Realm:
        """Made on first use, so a frame that runs no script costs no engine time."""
        return self.agent.start_realm(self)

    @property
    def has_realm(self) -> bool:
        return "realm" in vars(self)

    @property
    def url(self) -> str:
        raise NotImplementedError

    @property
    def base_url(self) -> str:
        return self.url

    @property
    def security_origin(self) -> str:
        raise NotImplementedError

    def resolve_url(self, url: str) -> str | None:
        raise NotImplementedError

    def report_exception(self, thrown: object) -> None:
        """Fire `error` for a value that nobody caught, and put it in the report."""
        raise NotImplementedError
