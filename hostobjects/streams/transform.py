"""https://streams.spec.whatwg.org/#ts"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypedDict

from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    PlatformObject,
    RangeError,
    Readonly,
    ScriptObject,
    Thrown,
    Undefined,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.streams.controller import Source
from hostobjects.streams.futures import Future, ignore, type_error
from hostobjects.streams.readable import ReadableStream
from hostobjects.streams.strategies import Queue, QueuingStrategy, algorithm
from hostobjects.streams.writable import Sink, WritableStream
from hostobjects.window.scope import GlobalScope


class TransformerMembers(TypedDict, total=False):
    cancel: Callback
    flush: Callback
    readable_type: object
    start: Callback
    transform: Callback
    writable_type: object


class Transformer(NamedTuple):
    """`transform(chunk, controller)`, `flush(controller)`, `start(controller)` and `cancel(reason)`."""

    transform: Callable[..., object] = lambda chunk, controller: controller.enqueue(chunk)
    flush: Callable[..., object] = ignore
    start: Callable[..., object] = ignore
    cancel: Callable[..., object] = ignore


class GenericTransformStream(PlatformObject):
    """https://streams.spec.whatwg.org/#generictransformstream"""

    readable: Readonly[ReadableStream]
    writable: Readonly[WritableStream]

    def set_up(
        self, scope: GlobalScope, transformer: Transformer, inbox: Queue | None = None, outbox: Queue | None = None
    ) -> None:
        controller = TransformStreamDefaultController(scope, transformer, inbox or Queue(), outbox or Queue(None, 0))
        self.readable, self.writable = controller.readable, controller.writable


@interface(exposed="all")
class TransformStream(GenericTransformStream):
    @constructor
    def __init__(
        self,
        scope: Current[GlobalScope],
        transformer: ScriptObject | Undefined = UNDEFINED,
        writable_strategy: QueuingStrategy | None = None,
        readable_strategy: QueuingStrategy | None = None,
    ) -> None:
        members = scope.realm.convert(transformer, TransformerMembers)
        if "readable_type" in members or "writable_type" in members:
            raise RangeError("a transformer cannot have a readableType or writableType")
        steps = Transformer(**{name: algorithm(callback, transformer) for name, callback in members.items()})
        self.set_up(scope, steps, Queue(writable_strategy), Queue(readable_strategy, 0))


@interface(exposed="all")
class TransformStreamDefaultController(PlatformObject):
    """The sink of the writable side and the source of the readable one."""

    def __init__(self, scope: GlobalScope, transformer: Transformer, inbox: Queue, outbox: Queue) -> None:
        self._scope, self._transformer = scope, transformer
        self._backpressure, self._backpressure_changed = True, Future(scope)
        self._finished: Future | None = None
        started = Future(scope)
        self.writable = WritableStream(scope, Sink(lambda _: started, self._write, self._close, self._abort), inbox)
        self.readable = ReadableStream.of_values(scope, Source(lambda _: started, self._pull, self._cancel), outbox)
        started.follow(Future.of(scope, transformer.start(self)))

    @attribute
    def desired_size(self) -> float | None:
        return self.readable.controller.desired_size

    @method
    def enqueue(self, chunk: object = UNDEFINED) -> None:
        output = self.readable.controller
        output.require_open()
        try:
            output.offer(chunk)
        except Thrown as thrown:
            self._fail_writable(thrown.value)
            raise Thrown(self.readable.stored_error) from None
        if not output.wants_chunk and not self._backpressure:
            self._set_backpressure(True)

    @method
    def error(self, reason: object = UNDEFINED) -> None:
        self.readable.controller.error(reason)
        self._fail_writable(reason)

    @method
    def terminate(self) -> None:
        self.readable.controller.finish()
        self._fail_writable(type_error(self._scope, "the transform stream was terminated"))

    def _fail_writable(self, reason: object) -> None:
        self._transformer = Transformer(ignore)
        self.writable.fail(reason)
        if self._backpressure:
            self._set_backpressure(False)

    def _set_backpressure(self, backpressure: bool) -> None:
        self._backpressure_changed.resolve()
        self._backpressure, self._backpressure_changed = backpressure, Future(self._scope)

    def _pull(self, _: object) -> Future:
        self._set_backpressure(False)
        return self._backpressure_changed

    def _write(self, chunk: object, _: object) -> Future:
        written = Future(self._scope)

        def transform(_: object = None) -> None:
            if self.writable.state == "erroring":
                written.reject(self.writable.stored_error)
                return
            transformed = Future.calling(self._scope, self._transformer.transform, chunk, self)
            transformed.then(ignore, self.error)
            written.follow(transformed)

        self._backpressure_changed.then(transform) if self._backpressure else transform()
        return written

    def _close(self) -> Future:
        output = self.readable.controller
        return self._finish(self._transformer.flush, self, self.readable, output.finish, output.error)

    def _abort(self, reason: object) -> Future:
        fail = self.readable.controller.error
        return self._finish(self._transformer.cancel, reason, self.readable, lambda: fail(reason), fail)

    def _cancel(self, reason: object) -> Future:
        fail = self._fail_writable
        return self._finish(self._transformer.cancel, reason, self.writable, lambda: fail(reason), fail)

    def _finish(
        self,
        steps: Callable[..., object],
        argument: object,
        other_side: ReadableStream | WritableStream,
        end_other_side: Callable[[], None],
        fail_other_side: Callable[[object], None],
    ) -> Future:
        """One side has ended: tell the transformer, once, and then end the other side."""
        if self._finished is not None:
            return self._finished
        finished = self._finished = Future(self._scope)

        def succeeded(_: object) -> None:
            if other_side.state == "errored":
                finished.reject(other_side.stored_error)
            else:
                end_other_side()
                finished.resolve()

        def failed(reason: object) -> None:
            fail_other_side(reason)
            finished.reject(reason)

        Future.calling(self._scope, steps, argument).then(succeeded, failed)
        return finished
