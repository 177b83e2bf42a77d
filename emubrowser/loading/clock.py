"""A page's own clock."""

from __future__ import annotations

from collections.abc import Callable

_READ_MS = 0.001
_MUCH_WORK = 50
_READS_BEFORE_HURRY = 5000


class Clock:
    """It moves when the event loop waits or skips, and a little each time it is read, but never with CPU time.

    A page therefore behaves the same on a slow machine as on a fast one, and a busy-wait loop ends quickly.
    Much work on the DOM between two reads takes a millisecond, because scripts make unique ids of the time.
    """

    def __init__(self, start_ms: float, work_done: Callable[[], int]) -> None:
        self.start = start_ms
        self.elapsed = 0.0
        self.reads = 0
        """Within the running task."""
        self._work_done, self._work = work_done, 0

    def now(self) -> float:
        self.reads += 1
        earlier, self._work = self._work, self._work_done()
        self.elapsed += _READ_MS if self.reads < _READS_BEFORE_HURRY and self._work - earlier < _MUCH_WORK else 1
        return self.start + self.elapsed
