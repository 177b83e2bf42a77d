"""Tasks with priorities. https://wicg.github.io/scheduling-apis/"""

from __future__ import annotations

from collections import deque
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, get_args

from hostobjects.events.abort import AbortController, AbortSignal
from hostobjects.events.dispatch import dispatch
from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.events.handlers import handlers
from hostobjects.idl import (
    UNDEFINED,
    Callback,
    DOMException,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Promise,
    Readonly,
    Thrown,
    constructor,
    interface,
    method,
)

if TYPE_CHECKING:
    from hostobjects.window.scope import GlobalScope

Priority = Literal["user-blocking", "user-visible", "background"]


class TaskControllerInit(TypedDict, total=False):
    priority: Priority


class PostTaskOptions(TaskControllerInit, total=False):
    delay: EnforcedUnsignedLongLong
    signal: AbortSignal


class PriorityChangeInit(EventInit):
    previous_priority: Priority


@interface(exposed="all")
class TaskPriorityChangeEvent(Event):
    previous_priority: Readonly[str]
    construct = constructor_taking(PriorityChangeInit)


@interface(exposed="all")
class TaskSignal(AbortSignal):
    priority: Readonly[str] = "user-visible"
    event_handlers = handlers("prioritychange")


@interface(exposed="all")
class TaskController(AbortController):
    signal: TaskSignal
    _is_changing = False

    @constructor
    def __init__(self, init: TaskControllerInit | None = None) -> None:
        self.signal = TaskSignal()
        self.signal.priority = (init or {}).get("priority", "user-visible")

    @method
    def set_priority(self, priority: Priority) -> None:
        if self._is_changing:
            raise DOMException("the priority is already changing", "NotAllowedError")
        previous, self.signal.priority = self.signal.priority, priority
        if previous != priority:
            self._is_changing = True
            dispatch(self.signal, TaskPriorityChangeEvent("prioritychange", previous_priority=previous))
            self._is_changing = False


class _Task(NamedTuple):
    order: int
    callback: Callback | None
    """None for the continuation after a `yield`."""
    options: PostTaskOptions
    result: Promise


@interface(exposed="all")
class Scheduler(PlatformObject):
    """Departure: priorities order these tasks among themselves, and not among the page's others."""

    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope
        self._order = count()
        self._queues: dict[tuple[str | TaskSignal, bool], deque[_Task]] = {}
        """By what gives the priority, and whether they are new tasks."""
        self._inherited: PostTaskOptions = {}

    @method
    def post_task(self, callback: Callback, options: PostTaskOptions | None = None) -> Promise:
        return self._schedule(callback, options or {})

    @method
    def yield_(self) -> Promise:
        return self._schedule(None, self._inherited | {"delay": 0})

    def _schedule(self, callback: Callback | None, options: PostTaskOptions) -> Promise:
        agent, result = self._scope.agent, self._scope.realm.promise()
        if (signal := options.get("signal")) is not None:
            signal.throw_if_aborted()
            signal.add_steps(lambda: result.reject(signal.reason))

        def enqueue() -> None:
            source = options.get("priority") or (signal if isinstance(signal, TaskSignal) else "user-visible")
            task = _Task(next(self._order), callback, options, result)
            self._queues.setdefault((source, callback is not None), deque()).append(task)
            agent.queue_task(self._scope, self._run_next)

        if delay := options.get("delay"):
            agent.set_timer(self._scope, delay, enqueue)
        else:
            enqueue()
        return result

    def _rank(self, key: tuple[str | TaskSignal, bool]) -> tuple[int, bool, int]:
        source, is_new = key
        priority = source if isinstance(source, str) else source.priority
        return get_args(Priority).index(priority), is_new, self._queues[key][0].order

    def _run_next(self) -> None:
        task = self._queues[key := min(self._queues, key=self._rank)].popleft()
        if not self._queues[key]:
            del self._queues[key]
        if "signal" in task.options and task.options["signal"].aborted:
            return
        self._inherited = task.options
        try:
            task.result.resolve(UNDEFINED if task.callback is None else task.callback.call())
        except Thrown as thrown:
            task.result.reject(thrown.value)
        self._scope.agent.run_microtasks()
        self._inherited = {}
