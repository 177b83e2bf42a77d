"""Scripts run on a thread of the page's own, while the caller's thread watches its time and its memory."""

from __future__ import annotations

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from emubrowser.loading.memory import Growth
from emubrowser.settings import describe_size
from hostobjects.idl import Terminated

if TYPE_CHECKING:
    from emubrowser.loading.live_document import LiveDocument

T = TypeVar("T")
_Outcome = tuple[Any, BaseException | None]

_TICK_SECONDS = 0.025
_MOST_REFUSED_REQUESTS = 1000
_LATE_START_SECONDS = 1.0
"""What a document gets whose download used up its time, to show as much as came."""
_GRACE_SECONDS = 1.5
"""How long a stopped page may take to notice. After that it is stuck inside one native call, and is abandoned."""


class PageThread:
    def __init__(self, live: LiveDocument) -> None:
        self.live = live
        self.is_stuck = False
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread_id = 0
        self._growth = Growth(live.agent.resources.turns, live.agent.session)
        live.agent.resources.page_threads.submit(partial(_serve, self._jobs))

    def run(self, job: Callable[[], T]) -> T | None:
        """None if the page is stuck."""
        # Not SimpleQueue, whose `get` can overlook its timeout in Python 3.11.
        results: queue.Queue[_Outcome] = queue.Queue()

        def run() -> None:
            self._thread_id = threading.get_ident()
            try:
                results.put((job(), None))
            except BaseException as error:
                results.put((None, error))

        self._growth.resume()
        self._jobs.put(run)
        try:
            result, error = self._watch(results) or self._await_stop(results)
        except BaseException:
            self.is_stuck = True
            self.live.stop(Terminated("interrupted", "the page was interrupted"))
            raise
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        finished: queue.SimpleQueue[None] = queue.SimpleQueue()
        for job in self.live.close, lambda: finished.put(None), None:
            self._jobs.put(job)
        if not self.is_stuck:
            finished.get()

    def _watch(self, results: queue.Queue[_Outcome]) -> _Outcome | None:
        """None once a limit has been met and the page told to stop."""
        agent = self.live.agent
        session, started = agent.session, time.monotonic()
        earliest_stop = started + _LATE_START_SECONDS if session.deadline <= started else started
        while time.monotonic() < max(session.deadline, earliest_stop):
            with suppress(queue.Empty):
                return results.get(timeout=_TICK_SECONDS)
            if excess := self._excess():
                self.live.stop(excess)
                return None
        message = f"the page was still busy after {agent.settings.timeout:g} s; raise the limit with --timeout"
        self.live.stop(Terminated("timeout", message))
        return None

    def _excess(self) -> Terminated | None:
        agent = self.live.agent
        session, settings = agent.session, agent.settings
        self._growth.sample()
        if self._growth.bytes + session.lifetime.downloaded > settings.max_memory:
            size = describe_size(settings.max_memory)
            return Terminated("max_memory", f"the page outgrew {size}; raise the limit with --max-memory")
        if session.attempts > settings.max_requests + _MOST_REFUSED_REQUESTS:
            most = settings.max_requests
            return Terminated("max_requests", f"the page made far more than {most} requests; see --max-requests")
        return None

    def _await_stop(self, results: queue.Queue[_Outcome]) -> _Outcome:
        """A script stops by itself at its next loop or call. A built-in or a host object needs a push."""
        from emubrowser.engine.interruption import interrupt_host_object

        agent = self.live.agent
        # Counted in ticks, which a page that holds the GIL cannot use up, and not while it queues for its turn.
        ticks_left = _GRACE_SECONDS / _TICK_SECONDS
        while ticks_left > 0:
            with suppress(queue.Empty):
                return results.get(timeout=_TICK_SECONDS)
            ticks_left -= agent.resources.turns.holder in (None, agent.session)
            if agent.scripting is not None:
                agent.scripting.engine.runtime.starve()
            if self._thread_id:
                interrupt_host_object(self._thread_id)
        self.is_stuck = True
        agent.resources.turns.release(agent.session)
        return None, None


def _serve(jobs: queue.SimpleQueue[Callable[[], None] | None]) -> None:
    """Not a method, so that the thread does not keep a closed page alive."""
    while (job := jobs.get()) is not None:
        job()
