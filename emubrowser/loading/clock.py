"""A page's own clock."""

from __future__ import annotations

_READ_MS = 0.001
_READS_BEFORE_HURRY = 5000


class Clock:
    """It moves when the event loop waits or skips, and a little each time it is read, but never with CPU time.

    A page therefore behaves the same on a slow machine as on a fast one, and a busy-wait loop ends quickly.
    """

    def __init__(self, start_ms: float) -> None:
        self.start = start_ms
        self.elapsed = 0.0
        self.reads = 0
        """Within the running task."""

    def now(self) -> float:
        self.reads += 1
        self.elapsed += _READ_MS if self.reads < _READS_BEFORE_HURRY else 1
        return self.start + self.elapsed
