"""Waiting for the workers' results."""

from __future__ import annotations

import queue
import threading
import time
from concurrent.futures import Future
from typing import Any

_CROWD = 8
_SHARE_OF_BACKLOG, _LONGEST_REST = 0.7, 0.2
_LONGEST_RUN = 0.005


class Landings:
    """Results that are taken several at a time cost half the CPU time, since the processor's caches stay warm."""

    def __init__(self) -> None:
        # A signal handler may `put` to a SimpleQueue, but on Python 3.11 its `get` can overlook a timeout for good.
        self._landed: queue.SimpleQueue[tuple[Future[Any] | None, float]] = queue.SimpleQueue()
        self._run_ends = 0.0
        self.backlog = 0.0
        """How many seconds the last page waited for its worker, which is how long the workers can do without us."""

    def put(self, future: Future[Any] | None) -> None:
        """From any thread. None only ends the wait."""
        self._landed.put((future, time.monotonic()))

    @property
    def is_in_a_run(self) -> bool:
        """Whether more results are at hand, and the workers have not been kept waiting long by those before."""
        return not self._landed.empty() and time.monotonic() < self._run_ends

    def take(self, timeout: float | None, in_flight: int) -> tuple[Future[Any] | None, float]:
        """A finished job, or None, and when it came."""
        if not self._landed.empty():
            return self._landed.get()
        try:
            return self._wait(timeout, in_flight)
        finally:
            self._run_ends = time.monotonic() + _LONGEST_RUN

    def _wait(self, timeout: float | None, in_flight: int) -> tuple[Future[Any] | None, float]:
        if timeout is None:
            if in_flight >= _CROWD:
                time.sleep(min(max(0, self.backlog) * _SHARE_OF_BACKLOG, _LONGEST_REST))
            return self._landed.get()
        alarm = threading.Timer(timeout, self.put, [None])
        alarm.daemon = True
        alarm.start()
        try:
            return self._landed.get()
        finally:
            alarm.cancel()
