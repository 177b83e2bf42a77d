"""Scripts run on a thread of the page's own, while the caller's thread watches the deadline."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from hostobjects.idl import Terminated

if TYPE_CHECKING:
    from emubrowser.loading.live_document import LiveDocument

T = TypeVar("T")
_Results = queue.SimpleQueue[tuple[Any, BaseException | None]]

_GRACE_SECONDS = 1.5
"""How long a stopped page may take to notice. After that it is stuck inside one native call, and is abandoned."""


class PageThread:
    def __init__(self, live: LiveDocument) -> None:
        self.live = live
        self.is_stuck = False
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        live.agent.resources.page_threads.submit(partial(_serve, self._jobs))

    def run(self, job: Callable[[], T]) -> T | None:
        """None if the page is stuck."""
        results: _Results = queue.SimpleQueue()

        def run() -> None:
            try:
                results.put((job(), None))
            except BaseException as error:
                results.put((None, error))

        self._jobs.put(run)
        result, error = self._await(results)
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        finished: queue.SimpleQueue[None] = queue.SimpleQueue()
        for job in self.live.close, lambda: finished.put(None), None:
            self._jobs.put(job)
        if not self.is_stuck:
            finished.get()

    def _await(self, results: _Results) -> tuple[Any, BaseException | None]:
        agent = self.live.agent
        try:
            while (remaining := agent.session.deadline - time.monotonic()) > 0:
                try:
                    return results.get(timeout=min(remaining, 3600))
                except queue.Empty:
                    continue
        except BaseException:
            self.is_stuck = True
            self.live.stop(Terminated("interrupted", "the page was interrupted"))
            raise
        message = f"the page was still busy after {agent.settings.timeout:g} s; raise the limit with --timeout"
        self.live.stop(Terminated("timeout", message))
        try:
            return results.get(timeout=_GRACE_SECONDS)
        except queue.Empty:
            self.is_stuck = True
            agent.resources.turns.release(agent.session)
            return None, None


def _serve(jobs: queue.SimpleQueue[Callable[[], None] | None]) -> None:
    while (job := jobs.get()) is not None:
        job()
