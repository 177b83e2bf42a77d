"""Tasks and timers in virtual time, and the decision that a page has settled."""

from __future__ import annotations

import heapq
import math
import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from itertools import count
from typing import TYPE_CHECKING

from emubrowser.loading.clock import Clock

if TYPE_CHECKING:
    from emubrowser.loading.journal import Journal
    from hostobjects.host import Steps
    from hostobjects.window.scope import GlobalScope

Waiting = Callable[[], AbstractContextManager[None]]
"""Entered for as long as the page only waits."""

HORIZON_MS = 5000
"""Timers that are due within this long after `load` run. Later ones never do."""
_AFTERMATH_MS = 1000
"""What a late response gets, to show its content."""
_REPEATING_GENERATION = 5
_REPEATING_CPU_SECONDS = 1.0
_THROTTLED_DELAY_MS = 500
_TASKS_BEFORE_NETWORK = 50
_ARCHIVE_SECONDS = 2
# Tasks that queue each other without end must use up page time too.
_FREE_TASKS, _BUSY_TASK_MS = 1000, 0.5


class Task:
    __slots__ = ("generation", "is_last", "request", "scope", "steps")

    def __init__(
        self, scope: GlobalScope | None, steps: Steps, generation: int, request: int = 0, is_last: bool = False
    ) -> None:
        """A task that delivers a response, or a part of one, has the number of its `request`."""
        self.scope, self.request, self.is_last = scope, request, is_last
        self.steps: Steps | None = steps
        self.generation = generation
        """How many timers and long waits in a row led to this task."""

    def cancel(self) -> None:
        self.steps = None

    @property
    def is_live(self) -> bool:
        return self.steps is not None and not (self.scope and self.scope.is_closed)


class Wait:
    """Something under way on another thread. Until the page time `holds_until`, the page waits for it in real time."""

    def __init__(self, scope: GlobalScope | None, holds_until: float, label: str) -> None:
        self.scope, self.holds_until, self.label = scope, holds_until, label


class EventLoop:
    """`guard` runs the steps of a task and then its microtasks, and raises if the page must stop."""

    def __init__(self, clock: Clock, guard: Callable[[Steps], None], waiting: Waiting, journal: Journal | None) -> None:
        self.waiting = waiting
        self.clock = clock
        self._journal = journal
        self._turn = 0
        self.horizon: float = HORIZON_MS
        self.is_loading = True
        self.generation = 0
        self.waits: set[Wait] = set()
        self.waited_seconds = 0.0
        self._guard = guard
        self._tasks: deque[Task] = deque()
        self._timers: list[tuple[float, int, Task]] = []
        self._order = count()
        # Not SimpleQueue: in Python 3.11, its `get` waits for ever if the timeout runs out just as it starts.
        self._inbox: queue.Queue[Task] = queue.Queue()
        self._tasks_in_a_row = 0
        self._repeating_cpu = 0.0

    @property
    def is_repeating(self) -> bool:
        return self.generation >= _REPEATING_GENERATION

    def queue(self, scope: GlobalScope | None, steps: Steps) -> Task:
        self._tasks.append(task := Task(scope, steps, self.generation))
        return task

    def accept(self, task: Task) -> None:
        if task.request and self._journal and self._journal.is_replaying:
            self._journal.park(task)
        else:
            self._tasks.append(task)

    def post(self, task: Task) -> None:
        """The only method that other threads may call."""
        self._inbox.put(task)

    def set_timer(self, scope: GlobalScope | None, delay_ms: float, steps: Steps) -> Task:
        if self._repeating_cpu > _REPEATING_CPU_SECONDS and self.is_repeating:
            delay_ms = max(delay_ms, _THROTTLED_DELAY_MS)
        task = Task(scope, steps, self.generation + 1)
        heapq.heappush(self._timers, (self.clock.elapsed + delay_ms, next(self._order), task))
        return task

    def extend_horizon(self, in_full: bool = False) -> None:
        if in_full or self.is_loading or not self.is_repeating:
            span = HORIZON_MS if in_full or self.is_loading else _AFTERMATH_MS
            self.horizon = max(self.horizon, self.clock.elapsed + span)

    def renew(self, span_ms: float = HORIZON_MS) -> None:
        """Before something that the user does, which starts a new chain of tasks."""
        self.horizon = self.clock.elapsed + span_ms
        self.generation = self._tasks_in_a_row = self.clock.reads = 0
        self._repeating_cpu = 0.0

    def note_progress(self) -> None:
        """Work on something new is no animation or poll, so it is not slowed down, however slow this machine is."""
        self._repeating_cpu = 0.0

    def drop_pending(self) -> None:
        for pending in self._tasks, self._timers, self.waits:
            pending.clear()

    def was_blocked(self, seconds: float) -> None:
        self.waited_seconds += seconds
        self.clock.elapsed += self._journal.pause(seconds * 1000) if self._journal else seconds * 1000
        self.extend_horizon()

    def run(self, until: float = 0, done: Callable[[], bool] | None = None) -> None:
        """Run until the page has settled and its clock shows `until`, or until `done` says so."""
        while not (done and done()):
            limit = max(self.horizon, until)
            # As in a browser, what is queued runs before the network can answer, however slow this machine is.
            while (not self._tasks or self._tasks_in_a_row > _TASKS_BEFORE_NETWORK) and not self._inbox.empty():
                self.accept(self._inbox.get())
            while self._timers and self._timers[0][0] <= min(self.clock.elapsed, limit):
                self._tasks.append(heapq.heappop(self._timers)[2])
            if self._journal and self._journal.is_due(self._turn):
                self._replay_arrival(self._journal)
            elif self._tasks and (self._tasks_in_a_row <= _FREE_TASKS or self.clock.elapsed <= limit + HORIZON_MS):
                self._run_task(self._tasks.popleft())
            elif self._tasks or not self._idle(limit, until):
                return

    def _run_task(self, task: Task) -> None:
        if task.steps is None or not task.is_live:
            return
        if self._journal and task.request:
            self._journal.note(self._turn, task, self.clock.elapsed)
        self._turn += 1
        self.generation, self.clock.reads = task.generation, 0
        self._tasks_in_a_row += 1
        if self._tasks_in_a_row > _FREE_TASKS:
            self.clock.elapsed += _BUSY_TASK_MS
        started = time.thread_time() if self.is_repeating else 0
        self._guard(task.steps)
        if started:
            self._repeating_cpu += time.thread_time() - started

    def _replay_arrival(self, journal: Journal) -> None:
        if (arrival := journal.take()) is None:
            try:
                self.accept(self._inbox.get(timeout=_ARCHIVE_SECONDS))
            except queue.Empty:
                self._tasks += journal.abandon()
            return
        self.clock.elapsed, turn = arrival[0], self._turn
        for task in arrival[1]:
            self._run_task(task)
        self._turn = turn + 1

    def _idle(self, limit: float, until: float) -> bool:
        """Wait or skip to the next thing that can happen. False if there is none."""
        clock, timers = self.clock, self._timers
        self._tasks_in_a_row = 0
        while timers and not timers[0][2].is_live:
            heapq.heappop(timers)
        due = timers[0][0] if timers and timers[0][0] <= limit else math.inf
        self.waits = {wait for wait in self.waits if not (wait.scope and wait.scope.is_closed)}
        held_until = max((max(wait.holds_until, until) for wait in self.waits), default=0)
        if held_until > clock.elapsed and not (self._journal and self._journal.is_replaying):
            # In steps, since other threads change `holds_until`.
            self._wait(min(due, held_until, clock.elapsed + 250))
        elif due < math.inf:
            clock.elapsed = max(clock.elapsed, due)
        else:
            return False
        return True

    def _wait(self, until: float) -> None:
        clock, started = self.clock, time.monotonic()
        with self.waiting():
            with suppress(queue.Empty):
                self.accept(self._inbox.get(timeout=max(until - clock.elapsed, 0) / 1000))
            waited = time.monotonic() - started
        self.waited_seconds += waited
        clock.elapsed = max(clock.elapsed, min(clock.elapsed + waited * 1000, until))
        if self.is_loading:
            self.extend_horizon()
