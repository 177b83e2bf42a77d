"""A live document as its caller sees it: each action is sent to the page's thread, under a deadline of its own."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from emubrowser.errors import ActionError, EmuBrowserError
from emubrowser.loading.answers import Recall
from emubrowser.loading.content import Content, read_content
from emubrowser.loading.live_document import LiveDocument
from emubrowser.loading.page_thread import PageThread
from emubrowser.loading.sandbox import Sandbox
from emubrowser.report import Report

if TYPE_CHECKING:
    from emubrowser.driving.driver import Driver
    from emubrowser.loading.frame import Frame
    from emubrowser.loading.resources import Resources
    from emubrowser.net.session import Session
    from hostobjects.network import Response

T = TypeVar("T")

_IDLE_SECONDS = 86_400
"""Between actions, open sockets and long polls must not meet the last action's deadline."""


class Tab:
    def __init__(self, resources: Resources, session: Session, report: Report, sandbox: Sandbox | None = None) -> None:
        self.live = LiveDocument(resources, session, report, sandbox)
        self.agent = self.live.agent
        if sandbox is not None:
            self.agent.requests.recall = Recall([])
        self.pages_seen: set[int] = set()
        """The fingerprints of the pages that were turned since any other action."""
        self.turned_frame: Frame | None = None
        """The one whose control turned them."""
        self.xml: str | None = None
        """The whole document, if it was captured since the last action."""
        self._thread = PageThread(self.live)
        self._has_stuck_twin = False
        self._actions: list[Callable[[Driver], object]] = []
        """Those since the document was loaded."""
        self._spare: tuple[Tab, int] | None = None
        """The twin of an earlier turn, and how many of the actions it has taken."""
        self.idle_turns: dict[Hashable, int | None] = {}
        """For each sort of control, on how many turned pages it only changed the page. None if it ever gave a link."""

    @cached_property
    def driver(self) -> Driver:
        from emubrowser.driving.driver import Driver

        return Driver(self.agent)

    @property
    def is_stuck(self) -> bool:
        return self._thread.is_stuck or self._has_stuck_twin

    @property
    def is_stopped(self) -> bool:
        return self.agent.termination is not None

    @cached_property
    def has_handlers(self) -> bool:
        """Whether a click or a choice could run a script. It is much quicker than looking for which."""
        from emubrowser.driving.handlers import has_handlers, may_have_handlers

        agent = self.agent
        windows = [frame.window for frame in agent.top.subtree()]
        # IE's <script for event> is neither an attribute nor a script's doing.
        if self.xml is not None and agent.device.profile != "ie7":
            held = agent.scripting.engine.bridge.objects if agent.scripting else []
            if not may_have_handlers(self.xml, [*windows, *held]):
                return False
        with agent.resources.turns.taken(agent.session):
            return any(map(has_handlers, windows))

    def load(self, response: Response, content: Content | None = None) -> None:
        self._thread.run(lambda: self.live.load(response, content or read_content(response)))
        self.agent.session.deadline = time.monotonic() + _IDLE_SECONDS

    def act(self, action: Callable[[Driver], T]) -> T | None:
        """Do it and let the page settle. None if a limit stopped the page first."""
        if self.is_stopped:
            raise ActionError(f"the page has been stopped: {self.agent.termination}")
        document, results = self.live.frame.document, list[T]()
        self.pages_seen, self.turned_frame, self.xml = set(), None, None
        vars(self).pop("has_handlers", None)

        def act_and_settle(driver: Driver) -> None:
            self.live.renew()
            with driver.settling():
                results.append(action(driver))

        try:
            self.run(act_and_settle, self.agent.settings.timeout)
            self._actions.append(action)
        finally:
            if self.live.frame.document is not document:
                self._actions.clear()
                self._drop_spare()
        return results[0] if results else None

    def look(self, read: Callable[[Driver], T]) -> T:
        """For what runs no script."""
        with self.agent.resources.turns.taken(self.agent.session):
            return read(self.driver)

    def run(self, job: Callable[[Driver], object], seconds: float) -> None:
        def run() -> None:
            with self.live.running():
                job(self.driver)

        self.agent.session.renew(time.monotonic() + seconds)
        try:
            self._thread.run(run)
        finally:
            self.agent.session.deadline = time.monotonic() + _IDLE_SECONDS

    def cut_off(self) -> bool:
        """Put the page itself in a sandbox, for good. False if it has a way out: a socket, or a recording."""
        agent = self.agent
        if agent.requests.has_opened_sockets or agent.journal is not None:
            return False
        agent.sandbox, agent.report = agent.sandbox or Sandbox(), Report()
        agent.requests.recall = agent.requests.answers.recall()
        return True

    @contextmanager
    def twin(self) -> Iterator[Tab]:
        """The same document in a sandbox, loaded from the responses that this one had, after the same actions."""
        agent = self.agent
        try:
            if (twin := self._caught_up_spare()) is None:
                self._drop_spare()
                twin = Tab(agent.resources, agent.session, Report(), Sandbox())
                self._spare = twin, 0
                twin.agent.requests.recall = agent.requests.answers.recall()
                twin.agent.session_storage = agent.session_storage
                agent.session.renew(time.monotonic() + agent.settings.timeout)
                twin.load(self.live.frame.response)
                self._repeat_actions(twin, 0)
            yield twin
        finally:
            if self._spare is not None and (not self.pages_seen or self._spare[0].is_stopped):
                self._drop_spare()

    def close(self) -> None:
        self._drop_spare()
        self._thread.close()

    def _caught_up_spare(self) -> Tab | None:
        """Repeating every turn for each page would cost their square. The last twin will do if it shows the same."""
        from emubrowser.driving.fingerprint import Fingerprint

        if self._spare is None or not self.pages_seen or self._spare[1] == len(self._actions):
            return None
        twin, taken = self._spare
        assert twin.agent.sandbox is not None
        twin.agent.sandbox.departures = None
        twin.agent.requests.recall = self.agent.requests.answers.recall(twin.agent.requests.recall)
        self._repeat_actions(twin, taken)
        if twin.is_stopped:
            return None
        ours, theirs = (tab.look(lambda driver: Fingerprint(driver.targets).without(())) for tab in (self, twin))
        return twin if ours == theirs else None

    def _repeat_actions(self, twin: Tab, start: int) -> None:
        self._spare = twin, len(self._actions)
        for action in self._actions[start:]:
            with suppress(EmuBrowserError):  # a page need not behave the same way twice
                twin.act(action)

    def _drop_spare(self) -> None:
        if self._spare is not None:
            twin, self._spare = self._spare[0], None
            self._has_stuck_twin |= twin.is_stuck
            twin.close()
