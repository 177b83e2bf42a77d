"""What makes one run of a page differ from the next, written down so that a replay gives the same result."""

from __future__ import annotations

import os
import random
import time
from collections import defaultdict, deque
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from emubrowser.loading.event_loop import Task


class Journal:
    """`facts` is plain JSON data: the clock's start, the random seed, and when each response was delivered.

    An arrival is (tasks run before it, request number, whether it ends the response, page time).
    """

    def __init__(self, facts: dict[str, Any], is_replay: bool) -> None:
        self.start: float = facts.setdefault("clock", time.time() * 1000)
        self.random = random.Random(facts.setdefault("seed", int.from_bytes(os.urandom(16))))
        self._arrivals: list[tuple[int, int, bool, float]] = [] if is_replay else facts.setdefault("arrivals", [])
        self._pauses: list[float] = [] if is_replay else facts.setdefault("pauses", [])
        self._coming = deque(facts.get("arrivals", ()) if is_replay else ())
        self._coming_pauses = deque(facts.get("pauses", ()) if is_replay else ())
        self._parked: defaultdict[int, list[Task]] = defaultdict(list)
        self.is_replaying = is_replay and "arrivals" in facts

    def note(self, turn: int, task: Task, elapsed: float) -> None:
        self._arrivals.append((turn, task.request, task.is_last, elapsed))

    def pause(self, milliseconds: float) -> float:
        """How long a blocking request took."""
        self._pauses.append(milliseconds)
        return float(self._coming_pauses.popleft()) if self._coming_pauses else milliseconds

    def park(self, task: Task) -> None:
        self._parked[task.request].append(task)

    def is_due(self, turn: int) -> bool:
        return bool(self._coming) and self._coming[0][0] <= turn

    def take(self) -> tuple[float, list[Task]] | None:
        """The page time and tasks of the arrival that is due. None if the archive has yet to answer it."""
        _, request, is_last, elapsed = self._coming[0]
        parked = self._parked[request]
        if is_last and not any(task.is_last for task in parked):
            return None
        self._coming.popleft()
        self._parked[request] = [task for task in parked if task.is_last and not is_last]
        return elapsed, [task for task in parked if is_last or not task.is_last]

    def abandon(self) -> list[Task]:
        """The page no longer does what it did, so responses are delivered as they come."""
        self.is_replaying = False
        self._coming.clear()
        return [task for tasks in self._parked.values() for task in tasks]
