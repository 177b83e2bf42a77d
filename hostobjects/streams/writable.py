"""https://streams.spec.whatwg.org/#ws"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from hostobjects.events.abort import AbortSignal
from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    PlatformObject,
    Promise,
    RangeError,
    Readonly,
    ScriptObject,
    Undefined,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.streams.futures import SCRIPT_ERRORS, Future, error_value, ignore, type_error
from hostobjects.streams.strategies import Queue, QueuingStrategy, algorithm
from hostobjects.window.scope import GlobalScope


class UnderlyingSink(TypedDict, total=False):
    abort: Callback
    close: Callback
    start: Callback
    type: object
    write: Callback


class Sink(NamedTuple):
    """`start(controller)`, `write(chunk, controller)`, `close()` and `abort(reason)` may return a Future."""

    start: Callable[..., object] = ignore
    write: Callable[..., object] = ignore
    close: Callable[..., object] = ignore
    abort: Callable[..., object] = ignore


class PendingAbort(NamedTuple):
    future: Future
    reason: object
    was_already_erroring: bool


@interface(exposed="all")
class WritableStream(PlatformObject):
    """The stream also does the work of the standard's controller, which here is only the sink's handle on it."""

    state: Literal["writable", "erroring", "errored", "closed"] = "writable"
    stored_error: object = UNDEFINED
    writer: WritableStreamDefaultWriter | None = None
    close_request: Future | None = None
    _pending_abort: PendingAbort | None = None

    def __init__(self, scope: GlobalScope, sink: Sink, queue: Queue) -> None:
        self.scope, self.queue, self._sink = scope, queue, sink
        self.controller = WritableStreamDefaultController(self)
        self.backpressure = queue.room <= 0
        self._writes: deque[Future] = deque()
        self._sink_is_busy = True
        Future.of(scope, sink.start(self.controller)).then(self._advance_after_sink, self._sink_failed)

    @classmethod
    @constructor
    def construct(
        cls,
        scope: Current[GlobalScope],
        underlying: ScriptObject | Undefined = UNDEFINED,
        strategy: QueuingStrategy | None = None,
    ) -> WritableStream:
        members = scope.realm.convert(underlying, UnderlyingSink)
        if "type" in members:
            raise RangeError("a sink cannot have a type")
        return cls(scope, Sink(*(algorithm(members.get(name), underlying) for name in Sink._fields)), Queue(strategy))

    @attribute
    def locked(self) -> bool:
        return self.writer is not None

    @method
    def abort(self, reason: object = UNDEFINED) -> Promise:
        self.require_unlocked()
        return self.request_abort(reason).promise

    @method
    def close(self) -> Promise:
        self.require_unlocked()
        return self.request_close().promise

    @method
    def get_writer(self) -> WritableStreamDefaultWriter:
        return WritableStreamDefaultWriter(self)

    def require_unlocked(self) -> None:
        if self.locked:
            raise TypeError("the stream is locked to a writer")

    @property
    def has_ended(self) -> bool:
        return self.state in ("closed", "errored")

    @property
    def is_closing(self) -> bool:
        return self.state == "closed" or self.close_request is not None

    def request_abort(self, reason: object) -> Future:
        """https://streams.spec.whatwg.org/#writable-stream-abort"""
        if not self.has_ended:
            self.controller.signal.signal_abort(reason)
        # The signal's listeners may have ended the stream.
        if self.has_ended:
            return Future.of(self.scope)
        if self._pending_abort is not None:
            return self._pending_abort.future
        future = Future(self.scope)
        self._pending_abort = PendingAbort(future, reason, self.state == "erroring")
        self.fail(reason)
        return future

    def request_close(self) -> Future:
        """https://streams.spec.whatwg.org/#writable-stream-close"""
        if self.has_ended or self.is_closing:
            raise TypeError("the stream is closed, closing or errored")
        future = self.close_request = Future(self.scope)
        if self.writer is not None and self.state == "writable":
            self.writer.when_ready.resolve()
        self._advance()
        return future

    def measure(self, chunk: object) -> float:
        try:
            return self.queue.measure(chunk) if self.state == "writable" else 1
        except SCRIPT_ERRORS as error:
            self.fail(error_value(self.scope, error))
            return 1

    def request_write(self, chunk: object, size: float) -> Future:
        future = Future(self.scope)
        if self.is_closing and self.state != "errored":
            return future.reject(type_error(self.scope, "the stream is closed or closing"))
        if self.state != "writable":
            return future.reject(self.stored_error)
        self._writes.append(future)
        try:
            self.queue.push(chunk, size)
        except RangeError as error:
            self.fail(error_value(self.scope, error))
        else:
            self._update_backpressure()
            self._advance()
        return future

    def fail(self, reason: object) -> None:
        """https://streams.spec.whatwg.org/#writable-stream-start-erroring"""
        if self.state == "writable":
            self.state, self.stored_error = "erroring", reason
            if self.writer is not None:
                self.writer.when_ready = self.writer.when_ready.rejected_anew(reason)
            self._advance()

    def _advance(self) -> None:
        """https://streams.spec.whatwg.org/#writable-stream-default-controller-advance-queue-if-needed"""
        if self._sink_is_busy or self.has_ended:
            return
        if self.state == "erroring":
            self._finish_erroring()
        elif self.queue.entries:
            self._sink_is_busy = True
            written = Future.calling(self.scope, self._sink.write, self.queue.entries[0][0], self.controller)
            written.then(self._wrote, self._write_failed)
        elif self.close_request is not None:
            self._sink_is_busy = True
            Future.calling(self.scope, self._sink.close).then(self._closed, self._close_failed)

    def _advance_after_sink(self, _: object = None) -> None:
        self._sink_is_busy = False
        self._advance()

    def _sink_failed(self, reason: object) -> None:
        self.fail(reason)
        self._advance_after_sink()

    def _wrote(self, _: object) -> None:
        self._writes.popleft().resolve()
        self.queue.pop()
        self._update_backpressure()
        self._advance_after_sink()

    def _write_failed(self, reason: object) -> None:
        self._writes.popleft().reject(reason)
        self._sink_failed(reason)

    def _closed(self, _: object) -> None:
        assert self.close_request is not None
        self.close_request.resolve()
        self.state, self.stored_error = "closed", UNDEFINED
        if self._pending_abort is not None:
            self._pending_abort.future.resolve()
        if self.writer is not None:
            self.writer.when_closed.resolve()

    def _close_failed(self, reason: object) -> None:
        assert self.close_request is not None
        self.close_request.reject(reason)
        if self._pending_abort is not None:
            self._pending_abort.future.reject(reason)
            self._pending_abort = None
        self._sink_failed(reason)

    def _finish_erroring(self) -> None:
        """https://streams.spec.whatwg.org/#writable-stream-finish-erroring"""
        self.state = "errored"
        self.queue.clear()
        while self._writes:
            self._writes.popleft().reject(self.stored_error)
        abort = self._pending_abort
        if abort is not None and not abort.was_already_erroring:
            aborted = Future.calling(self.scope, self._sink.abort, abort.reason)
            abort.future.follow(aborted)
            aborted.then(self._reject_closing, self._reject_closing)
            return
        if abort is not None:
            abort.future.reject(self.stored_error)
        self._reject_closing()

    def _reject_closing(self, _: object = None) -> None:
        if self.close_request is not None:
            self.close_request.reject(self.stored_error)
        if self.writer is not None:
            self.writer.when_closed.reject(self.stored_error)

    def _update_backpressure(self) -> None:
        backpressure = self.queue.room <= 0
        if self.state != "writable" or self.is_closing or backpressure == self.backpressure:
            return
        self.backpressure = backpressure
        if self.writer is not None and backpressure:
            self.writer.when_ready = Future(self.scope, handled=True)
        elif self.writer is not None:
            self.writer.when_ready.resolve()


@interface(exposed="all")
class WritableStreamDefaultController(PlatformObject):
    signal: Readonly[AbortSignal]

    def __init__(self, stream: WritableStream) -> None:
        self._stream, self.signal = stream, AbortSignal()

    @method
    def error(self, reason: object = UNDEFINED) -> None:
        self._stream.fail(reason)


@interface(exposed="all")
class WritableStreamDefaultWriter(PlatformObject):
    """https://streams.spec.whatwg.org/#default-writer-class"""

    @constructor
    def __init__(self, stream: WritableStream) -> None:
        stream.require_unlocked()
        stream.writer = self
        self._stream: WritableStream | None = stream
        self.when_ready, self.when_closed = Future(stream.scope, handled=True), Future(stream.scope, handled=True)
        if stream.state in ("erroring", "errored"):
            self.when_ready.reject(stream.stored_error)
        elif stream.is_closing or not stream.backpressure:
            self.when_ready.resolve()
        if stream.state == "closed":
            self.when_closed.resolve()
        elif stream.state == "errored":
            self.when_closed.reject(stream.stored_error)

    @property
    def _held_stream(self) -> WritableStream:
        if self._stream is None:
            raise TypeError("the writer has released its stream")
        return self._stream

    @attribute
    def closed(self) -> Promise:
        return self.when_closed.promise

    @attribute
    def ready(self) -> Promise:
        return self.when_ready.promise

    @attribute
    def desired_size(self) -> float | None:
        stream = self._held_stream
        return stream.queue.room if stream.state == "writable" else 0 if stream.state == "closed" else None

    @method
    def abort(self, reason: object = UNDEFINED) -> Promise:
        return self._held_stream.request_abort(reason).promise

    @method
    def close(self) -> Promise:
        return self._held_stream.request_close().promise

    @method
    def write(self, chunk: object = UNDEFINED) -> Promise:
        size = self._held_stream.measure(chunk)
        return self._held_stream.request_write(chunk, size).promise

    @method
    def release_lock(self) -> None:
        if (stream := self._stream) is not None:
            reason = type_error(stream.scope, "the writer has released its stream")
            self.when_ready = self.when_ready.rejected_anew(reason)
            self.when_closed = self.when_closed.rejected_anew(reason)
            stream.writer = self._stream = None
