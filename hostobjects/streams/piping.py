"""https://streams.spec.whatwg.org/#readable-stream-pipe-to"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypedDict

from hostobjects.events.abort import AbortSignal
from hostobjects.idl import Partial, Promise
from hostobjects.streams.futures import Future, ignore, type_error
from hostobjects.streams.readable import ReadableStream
from hostobjects.streams.readers import ReadableStreamDefaultReader, ReadRequest
from hostobjects.streams.writable import WritableStream, WritableStreamDefaultWriter

readable = Partial("ReadableStream")


class StreamPipeOptions(TypedDict, total=False):
    prevent_abort: bool
    prevent_cancel: bool
    prevent_close: bool
    signal: AbortSignal


class ReadableWritablePair(TypedDict):
    readable: ReadableStream
    writable: WritableStream


@readable.method
def pipe_to(self: ReadableStream, destination: WritableStream, options: StreamPipeOptions | None = None) -> Promise:
    return Pipe(self, destination, options or {}).outcome.promise


@readable.method
def pipe_through(
    self: ReadableStream, transform: ReadableWritablePair, options: StreamPipeOptions | None = None
) -> ReadableStream:
    Pipe(self, transform["writable"], options or {})
    return transform["readable"]


class Pipe:
    def __init__(self, source: ReadableStream, destination: WritableStream, options: StreamPipeOptions) -> None:
        destination.require_unlocked()
        self._reader = ReadableStreamDefaultReader(source)
        self._writer = WritableStreamDefaultWriter(destination)
        self._source, self._destination, self._options, self._scope = source, destination, options, source.scope
        self._last_write = Future.of(self._scope)
        self._is_stopping = False
        self.outcome = Future(self._scope)
        source.disturbed = True
        if (signal := options.get("signal")) is not None:
            if signal.aborted:
                self._aborted(signal.reason)
                return
            signal.add_steps(lambda: self._aborted(signal.reason))
        self._check_ends()
        self._reader.when_closed.then(self._check_ends, self._check_ends)
        self._writer.when_closed.then(self._check_ends, self._check_ends)
        self._writer.when_ready.then(self._read)

    def _read(self, _: object) -> None:
        if not self._is_stopping:
            self._reader.request(ReadRequest(self._chunk_arrived, ignore, ignore))

    def _chunk_arrived(self, chunk: object) -> None:
        # The sink must not run inside the source's call to `enqueue`.
        written = self._last_write = Future(self._scope)

        def write() -> None:
            if self.outcome.state == "pending":
                written.follow(self._destination.request_write(chunk, self._destination.measure(chunk)))
                self._writer.when_ready.then(self._read)

        self._scope.agent.queue_microtask(write)

    def _check_ends(self, _: object = None) -> None:
        source, destination = self._source, self._destination
        if source.state == "errored":
            self._stop(self._abort_destination, Future(self._scope).reject(source.stored_error))
        elif destination.state == "errored":
            self._stop(self._cancel_source, Future(self._scope).reject(destination.stored_error))
        elif source.state == "closed":
            self._stop(self._close_destination, Future.of(self._scope))
        elif destination.is_closing:
            reason = type_error(self._scope, "the destination closed before the source did")
            self._stop(self._cancel_source, Future(self._scope).reject(reason))

    def _aborted(self, reason: object) -> None:
        def stop_both(reason: object) -> Future:
            actions = [self._abort_destination(reason)] if self._destination.state == "writable" else []
            actions += [self._cancel_source(reason)] if self._source.state == "readable" else []
            return Future.all(self._scope, actions)

        self._stop(stop_both, Future(self._scope).reject(reason))

    def _abort_destination(self, reason: object) -> Future:
        return Future.of(self._scope) if self._options.get("prevent_abort") else self._destination.request_abort(reason)

    def _cancel_source(self, reason: object) -> Future:
        return Future.of(self._scope) if self._options.get("prevent_cancel") else self._source.abandon(reason)

    def _close_destination(self, _: object) -> Future:
        if self._options.get("prevent_close"):
            return Future.of(self._scope)
        if self._destination.state == "errored":
            return Future(self._scope).reject(self._destination.stored_error)
        return Future.of(self._scope) if self._destination.is_closing else self._destination.request_close()

    def _stop(self, action: Callable[[object], Future], verdict: Future) -> None:
        """Let the writes finish, act, and end as `verdict` did unless the action fails."""
        if self._is_stopping:
            return
        self._is_stopping = True

        def finish(result: Future) -> None:
            self._writer.release_lock()
            self._reader.release_lock()
            self.outcome.resolve() if result.state == "fulfilled" else self.outcome.reject(result.value)

        def act(_: object = None) -> None:
            destination = self._destination
            if self._last_write.state == "pending" and destination.state == "writable" and not destination.is_closing:
                self._last_write.then(act, act)
            else:
                acted = action(verdict.value)
                acted.then(lambda _: finish(verdict), lambda _: finish(acted))

        self._scope.agent.queue_microtask(act)
