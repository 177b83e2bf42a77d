"""The promises of the streams algorithms. Few of them reach a script, so they live in Python until one does."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from hostobjects.idl import UNDEFINED, DOMException, Promise, RangeError, Thrown

if TYPE_CHECKING:
    from hostobjects.window.scope import GlobalScope

Reaction = Callable[[object], object]
SCRIPT_ERRORS = (Thrown, DOMException, TypeError, RangeError)


def ignore(*values: object) -> None:
    pass


def error_value(scope: GlobalScope, error: Exception) -> object:
    """What a script would catch. A stream keeps it, so that every reader is given the same object."""
    if isinstance(error, Thrown):
        return error.value
    if isinstance(error, DOMException):
        return error
    return scope.realm.intrinsic("RangeError" if isinstance(error, RangeError) else "TypeError").construct(str(error))


def type_error(scope: GlobalScope, message: str) -> object:
    return error_value(scope, TypeError(message))


class Future:
    """With `handled`, nobody is told of a rejection that no script waits for."""

    __slots__ = ("_handled", "_promise", "_reactions", "scope", "state", "value")

    def __init__(self, scope: GlobalScope, *, handled: bool = False) -> None:
        self.scope = scope
        self.state: Literal["pending", "fulfilled", "rejected"] = "pending"
        self.value: object = UNDEFINED
        self._handled = handled
        self._reactions: list[tuple[Reaction, Reaction]] = []
        self._promise: Promise | None = None

    @classmethod
    def of(cls, scope: GlobalScope, value: object = UNDEFINED) -> Future:
        """Follow a value that may be a future or a script's thenable."""
        if isinstance(value, Future):
            return value
        future = cls(scope)
        if value is None or value is UNDEFINED:
            return future.resolve()
        promise = scope.realm.promise()
        promise.resolve(value)
        promise.then(_quietly(future.resolve), _quietly(future.reject))
        return future

    @classmethod
    def calling(cls, scope: GlobalScope, steps: Callable[..., object], *arguments: object) -> Future:
        try:
            return cls.of(scope, steps(*arguments))
        except SCRIPT_ERRORS as error:
            return cls(scope).reject(error_value(scope, error))

    @classmethod
    def all(cls, scope: GlobalScope, futures: list[Future]) -> Future:
        whole = cls(scope)

        def check(_: object) -> None:
            if all(each.state == "fulfilled" for each in futures):
                whole.resolve()

        for future in futures:
            future.then(check, whole.reject)
        return whole if futures else whole.resolve()

    def resolve(self, value: object = UNDEFINED) -> Future:
        return self._settle("fulfilled", value)

    def reject(self, reason: object) -> Future:
        return self._settle("rejected", reason)

    def rejected_anew(self, reason: object) -> Future:
        """This future rejected or, if it is too late for that, a rejected one to take its place."""
        return (self if self.state == "pending" else Future(self.scope, handled=True)).reject(reason)

    def follow(self, other: Future, value: object = UNDEFINED) -> Future:
        """Fail as `other` does, or else succeed with `value`."""
        other.then(lambda _: self.resolve(value), self.reject)
        return self

    def then(self, fulfilled: Reaction, rejected: Reaction = ignore) -> None:
        if self.state == "pending":
            self._reactions.append((fulfilled, rejected))
        elif (reaction := fulfilled if self.state == "fulfilled" else rejected) is not ignore:
            self.scope.agent.queue_microtask(lambda: _quietly(reaction)(self.value))

    @property
    def promise(self) -> Promise:
        if self._promise is None:
            self._promise = self.scope.realm.promise()
            if self._handled:
                self._promise.then(ignore, ignore)
            self._tell_scripts()
        return self._promise

    def _settle(self, state: Literal["fulfilled", "rejected"], value: object) -> Future:
        if self.state == "pending":
            self.state, self.value = state, value
            for reactions in self._reactions:
                self.then(*reactions)
            self._reactions.clear()
            self._tell_scripts()
        return self

    def _tell_scripts(self) -> None:
        if self._promise is not None and self.state != "pending":
            (self._promise.resolve if self.state == "fulfilled" else self._promise.reject)(self.value)


def _quietly(reaction: Reaction) -> Callable[[object], None]:
    """The engine would try to give the reaction's result to scripts."""

    def react(value: object) -> None:
        reaction(value)

    return react
