"""The readers that lock a ReadableStream."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from hostobjects.idl import (
    UNDEFINED,
    Current,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Promise,
    RangeError,
    ScriptObject,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.streams.futures import Future, Reaction, type_error
from hostobjects.streams.views import View
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.streams.readable import ReadableStream


class ReadRequest(NamedTuple):
    chunk: Reaction
    close: Reaction
    """Receives undefined, or the buffer of a BYOB read."""
    error: Reaction

    @classmethod
    def settling(cls, future: Future) -> ReadRequest:
        def result(done: bool) -> Callable[[object], Future]:
            return lambda value: future.resolve({"done": done, "value": value})

        return cls(result(False), result(True), future.reject)


class Reader(PlatformObject):
    """https://streams.spec.whatwg.org/#generic-reader-mixin"""

    def __init__(self, stream: ReadableStream) -> None:
        if stream.locked:
            raise TypeError("the stream is locked to another reader")
        stream.reader = self
        self.stream: ReadableStream | None = stream
        self.requests: deque[ReadRequest] = deque()
        self.when_closed = Future(stream.scope, handled=True)
        if stream.state == "closed":
            self.when_closed.resolve()
        elif stream.state == "errored":
            self.when_closed.reject(stream.stored_error)

    @property
    def held_stream(self) -> ReadableStream:
        if self.stream is None:
            raise TypeError("the reader has released its stream")
        return self.stream

    @attribute
    def closed(self) -> Promise:
        return self.when_closed.promise

    @method
    def cancel(self, reason: object = UNDEFINED) -> Promise:
        return self.held_stream.abandon(reason).promise

    @method
    def release_lock(self) -> None:
        if (stream := self.stream) is not None:
            stream.controller.reader_released()
            stream.reader = self.stream = None
            self.fail(type_error(stream.scope, "the reader has released its stream"))

    def fail(self, reason: object) -> None:
        self.when_closed = self.when_closed.rejected_anew(reason)
        for request in self.take_requests():
            request.error(reason)

    def take_requests(self) -> deque[ReadRequest]:
        requests, self.requests = self.requests, deque()
        return requests


@interface(exposed="all")
class ReadableStreamDefaultReader(Reader):
    """https://streams.spec.whatwg.org/#default-reader-class"""

    @constructor
    def __init__(self, stream: ReadableStream) -> None:
        super().__init__(stream)

    @method
    def read(self) -> Promise:
        future = Future(self.held_stream.scope)
        promise = future.promise
        self.request(ReadRequest.settling(future))
        return promise

    def request(self, request: ReadRequest) -> None:
        stream = self.held_stream
        stream.disturbed = True
        if stream.state == "closed":
            request.close(UNDEFINED)
        elif stream.state == "errored":
            request.error(stream.stored_error)
        else:
            stream.controller.serve(request)


class ReadOptions(TypedDict, total=False):
    min: EnforcedUnsignedLongLong


@interface(exposed="all")
class ReadableStreamBYOBReader(Reader):
    """https://streams.spec.whatwg.org/#byob-reader-class"""

    @constructor
    def __init__(self, stream: ReadableStream) -> None:
        if not stream.controller.is_for_bytes:
            raise TypeError("only a byte stream has a BYOB reader")
        super().__init__(stream)

    @method
    def read(self, scope: Current[GlobalScope], view: ScriptObject, options: ReadOptions | None = None) -> Promise:
        target = View.of(scope.realm, view)
        minimum = (options or {}).get("min", 1) * target.element_size
        if not target.length or not minimum:
            raise TypeError("cannot read zero bytes")
        if minimum > target.length:
            raise RangeError("min is larger than the view")
        stream = self.held_stream
        stream.disturbed = True
        future = Future(scope)
        if stream.state == "errored":
            future.reject(stream.stored_error)
        else:
            stream.controller.serve_into(target.transferred(), minimum, ReadRequest.settling(future))
        return future.promise
