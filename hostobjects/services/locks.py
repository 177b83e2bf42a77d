"""Locks among the frames and workers of one page. https://w3c.github.io/web-locks/"""

from __future__ import annotations

from functools import partial
from typing import Any, Literal, TypedDict

from hostobjects.events.abort import AbortSignal
from hostobjects.host import Agent
from hostobjects.idl import (
    Callback,
    DOMException,
    PlatformObject,
    Promise,
    Readonly,
    Thrown,
    interface,
    method,
    same_object,
)
from hostobjects.window.scope import GlobalScope


class LockOptions(TypedDict, total=False):
    mode: Literal["shared", "exclusive"]
    if_available: bool
    steal: bool
    signal: AbortSignal


@interface(exposed="all")
class Lock(PlatformObject):
    name: Readonly[str]
    mode: Readonly[str]
    is_held = False

    def __init__(self, scope: GlobalScope, name: str, mode: str, callback: Callback, queue: list[Lock]) -> None:
        self.scope, self.name, self.mode, self._callback, self._queue = scope, name, mode, callback, queue
        self.released = scope.realm.promise()

    def is_grantable(self) -> bool:
        for other in self._queue:
            if other is self:
                break
            if "exclusive" in (self.mode, other.mode):
                return False
        return True

    def grant(self) -> None:
        if not self.is_held:
            self.is_held = True
            self.scope.agent.queue_task(self.scope, partial(self.call_back, self))

    def call_back(self, lock: Lock | None) -> None:
        waiting = self.scope.realm.promise()
        try:
            waiting.resolve(self._callback.call(lock))
        except Thrown as thrown:
            waiting.reject(thrown)
        waiting.then(partial(self._end, self.released.resolve), partial(self._end, self.released.reject))

    def abort(self, signal: AbortSignal) -> None:
        if not self.is_held:
            self._end(self.released.reject, signal.reason)

    def release(self) -> None:
        if self in self._queue:
            self._queue.remove(self)
        for lock in self._queue:
            if not lock.is_grantable():
                break
            lock.grant()

    def _end(self, settle: Any, value: object) -> None:
        self.release()
        settle(value)


@same_object
def _queues(agent: Agent) -> dict[tuple[str, str], list[Lock]]:
    """By origin and name: the locks that are held, then those that are asked for."""
    return {}


@interface(exposed="all")
class LockManager(PlatformObject):
    def __init__(self, scope: GlobalScope) -> None:
        self._scope = scope
        scope.after_shut_down.append(self._release_all)

    @method
    def request(self, name: str, first: object, second: Callback | None = None) -> Promise:
        scope = self._scope
        options: LockOptions = {} if second is None else scope.realm.convert(first, LockOptions)
        callback, mode = second or scope.realm.convert(first, Callback), options.get("mode", "exclusive")
        signal, steals, is_optional = options.get("signal"), options.get("steal"), options.get("if_available")
        if name.startswith("-") or sum(map(bool, (signal, steals, is_optional))) > 1 or (steals and mode == "shared"):
            raise DOMException("the name is reserved, or the options do not go together", "NotSupportedError")
        queue = _queues(scope.agent).setdefault((scope.security_origin, name), [])
        lock = Lock(scope, name, mode, callback, queue)
        if signal is not None:
            signal.throw_if_aborted()
            signal.add_steps(partial(lock.abort, signal))
        while steals and queue and queue[0].is_held:
            queue.pop(0).released.reject(DOMException("the lock was stolen", "AbortError"))
        queue.insert(0 if steals else len(queue), lock)
        if lock.is_grantable():
            lock.grant()
        elif is_optional:
            queue.pop()
            scope.agent.queue_task(scope, partial(lock.call_back, None))
        return lock.released

    @method
    def query(self) -> Promise:
        state: dict[str, list[object]] = {"held": [], "pending": []}
        for lock in self._origin_locks():
            state["held" if lock.is_held else "pending"].append({"name": lock.name, "mode": lock.mode})
        return self._scope.realm.resolved(state)

    def _origin_locks(self) -> list[Lock]:
        queues, own = _queues(self._scope.agent), self._scope.security_origin
        return [lock for (origin, _), queue in queues.items() if origin == own for lock in queue]

    def _release_all(self) -> None:
        for lock in self._origin_locks():
            if lock.scope is self._scope:
                lock.release()
