"""A page's run from its first response to a settled DOM. All of it happens on the page's own thread."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from emubrowser.loading.agent import PageAgent
from emubrowser.loading.content import Content
from emubrowser.loading.device import local_time_zone
from emubrowser.loading.frame import Frame
from emubrowser.loading.memory import give_up_reserve
from emubrowser.loading.missing_apis import missing_apis
from emubrowser.loading.requests import CallerError
from emubrowser.report import Report
from hostobjects.host import HistoryEntry
from hostobjects.idl import Terminated
from hostobjects.network import Response
from hostobjects.selectors.query import query_first

if TYPE_CHECKING:
    from emubrowser.loading.resources import Resources
    from emubrowser.loading.sandbox import Sandbox
    from emubrowser.net.session import Session

_LONGEST_WAIT_FOR_MS = 600_000


class LiveDocument:
    def __init__(self, resources: Resources, session: Session, report: Report, sandbox: Sandbox | None = None) -> None:
        self._settings, self._report = resources.settings, report
        self.agent = agent = PageAgent(resources, session, report, sandbox)
        agent.top = Frame(agent)
        self._cpu_seconds = 0.0
        self._awaited: str | None = None

    @property
    def frame(self) -> Frame:
        return self.agent.top

    def load(self, response: Response, content: Content) -> None:
        entry = HistoryEntry(response.url, object())
        self.agent.loop.queue(None, partial(self.frame.commit, response, content, entry, "replace", None))
        with self.running():
            self.agent.loop.run(until=self._settings.wait * 1000)
            if self._settings.wait_for is not None:
                self._wait_for(self._settings.wait_for)

    def renew(self) -> None:
        """Each action has the limits of a whole load."""
        agent = self.agent
        agent.frames_made, agent.world.nodes_left = 0, agent.world.max_nodes
        agent.loop.renew()
        agent.requests.renew()
        for frame in self.frame.subtree():
            frame.navigation.renew()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around everything that may run a script. A limit ends the block quietly, and is in the report."""
        agent, started = self.agent, time.thread_time()
        try:
            with agent.resources.turns.taken(agent.session), local_time_zone(self._settings.timezone):
                yield
        except Terminated as termination:
            self.stop(termination)
        except CallerError as error:
            raise error.args[0] from None
        except MemoryError:
            give_up_reserve()
            self.stop(Terminated("max_memory", "the page ran out of memory"))
        finally:
            self._cpu_seconds += time.thread_time() - started

    def stop(self, reason: Terminated) -> None:
        """From any thread."""
        give_up_reserve()
        self.agent.terminate(reason)
        reason = self.agent.termination or reason
        self._report.limit, self._report.ended = reason.limit, str(reason)

    def complete(self, report: Report) -> None:
        """Add what is known only now to a copy of the report."""
        agent = self.agent
        if report.limit is None and agent.loop.waits:
            report.ended = "settled, without waiting longer for " + ", ".join(wait.label for wait in agent.loop.waits)
        if report.limit == "timeout" and self._awaited is not None:
            report.ended = f"nothing had matched {self._awaited}, and {report.ended}"
        report.missing_apis = missing_apis(agent.missing_globals, report.errors, agent.sources)
        report.timings["cpu"] += self._cpu_seconds * 1000
        report.timings["network"] += agent.loop.waited_seconds * 1000
        report.timings["script"] = agent.scripting.engine.runtime.seconds * 1000 if agent.scripting else 0
        report.timings["page"] = agent.loop.clock.elapsed

    def close(self) -> None:
        if self.agent.scripting is not None:
            self.agent.scripting.engine.close()

    def _wait_for(self, selector: str) -> None:
        def matches() -> bool:
            return query_first(self.frame.document, selector) is not None

        loop = self.agent.loop
        self._awaited = selector
        loop.run(until=loop.clock.elapsed + _LONGEST_WAIT_FOR_MS, done=matches)
        self._awaited = None
        if not matches():
            self.agent.note_limit("wait_for", f"nothing ever matched {selector}")
