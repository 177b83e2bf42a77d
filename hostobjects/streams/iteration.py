"""A ReadableStream as an async iterable, and an iterable as a ReadableStream."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypedDict

from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    Partial,
    PlatformObject,
    Promise,
    ScriptObject,
    interface,
    method,
    named,
)
from hostobjects.streams.controller import Controller, Source
from hostobjects.streams.futures import Future
from hostobjects.streams.readable import ReadableStream
from hostobjects.streams.readers import ReadableStreamDefaultReader, ReadRequest
from hostobjects.streams.strategies import Queue
from hostobjects.window.scope import GlobalScope

readable = Partial("ReadableStream")


class IteratorOptions(TypedDict, total=False):
    prevent_cancel: bool


@readable.method
def values(self: ReadableStream, options: IteratorOptions | None = None) -> ReadableStreamAsyncIterator:
    return ReadableStreamAsyncIterator(self, (options or {}).get("prevent_cancel", False))


@readable.method
@named("@@asyncIterator")
def async_iterator(self: ReadableStream, options: IteratorOptions | None = None) -> ReadableStreamAsyncIterator:
    return values(self, options)


@interface(exposed="none")
class ReadableStreamAsyncIterator(PlatformObject):
    """https://streams.spec.whatwg.org/#rs-asynciterator"""

    def __init__(self, stream: ReadableStream, prevent_cancel: bool) -> None:
        self._scope, self._prevent_cancel = stream.scope, prevent_cancel
        self._reader = ReadableStreamDefaultReader(stream)
        self._latest: Future | None = None

    @method
    @named("@@asyncIterator")
    def async_iterator(self) -> ReadableStreamAsyncIterator:
        return self

    @method
    def next(self) -> Promise:
        return self._in_turn(self._read)

    @method
    def return_(self, value: object = UNDEFINED) -> Promise:
        def stop(result: Future) -> None:
            stream = self._reader.stream
            cancelled = Future.of(self._scope) if stream is None or self._prevent_cancel else stream.abandon(value)
            self._reader.release_lock()
            result.follow(cancelled, {"done": True, "value": value})

        return self._in_turn(stop)

    def _read(self, result: Future) -> None:
        request = ReadRequest.settling(result)
        if self._reader.stream is None:
            request.close(UNDEFINED)
            return

        def releasing(steps: Callable[[object], object]) -> Callable[[object], None]:
            def release(value: object) -> None:
                self._reader.release_lock()
                steps(value)

            return release

        self._reader.request(ReadRequest(request.chunk, releasing(request.close), releasing(request.error)))

    def _in_turn(self, steps: Callable[[Future], None]) -> Promise:
        previous, result = self._latest, Future(self._scope)
        self._latest = result
        if previous is None or previous.state != "pending":
            steps(result)
        else:
            previous.then(lambda _: steps(result), lambda _: steps(result))
        return result.promise


@readable.static
def from_(scope: Current[GlobalScope], iterable: ScriptObject) -> ReadableStream:
    """https://streams.spec.whatwg.org/#readable-stream-from-iterable"""
    realm, symbol = scope.realm, scope.realm.intrinsic("Symbol")
    opener = realm.get_property(iterable, symbol.get("asyncIterator"))
    is_sync = opener is None or opener is UNDEFINED
    if is_sync:
        opener = realm.get_property(iterable, symbol.get("iterator"))
    iterator = realm.convert(realm.convert(opener, Callback).call(this=iterable), ScriptObject)
    advance = realm.get_property(iterator, "next")

    def call(function: object, steps: Callable[[ScriptObject], object], *arguments: object) -> Future:
        """Call a method of the iterator, and give `steps` its result."""
        outcome = Future(scope)

        def got(result: object) -> None:
            outcome.follow(Future.calling(scope, lambda: steps(realm.convert(result, ScriptObject))))

        Future.of(scope, realm.convert(function, Callback).call(*arguments, this=iterator)).then(got, outcome.reject)
        return outcome

    def pull(controller: Controller) -> Future:
        def take(result: ScriptObject) -> Future | None:
            if realm.convert(realm.get_property(result, "done"), bool):
                controller.finish()
                return None
            value = realm.get_property(result, "value")
            # The values of a synchronous iterator are awaited.
            chunk = Future.of(scope, value) if is_sync and value is not None else Future(scope).resolve(value)
            chunk.then(controller.offer)
            return chunk

        return call(advance, take)

    def cancel(reason: object) -> Future | None:
        stop = realm.get_property(iterator, "return")
        return None if stop is None or stop is UNDEFINED else call(stop, lambda _: None, reason)

    return ReadableStream.of_values(scope, Source(pull=pull, cancel=cancel), Queue(None, 0))
