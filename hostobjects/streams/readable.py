"""https://streams.spec.whatwg.org/#rs-class"""

from __future__ import annotations

from typing import Literal, TypedDict

from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    EnforcedUnsignedLongLong,
    PlatformObject,
    Promise,
    RangeError,
    ScriptObject,
    Undefined,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.streams.byte_controller import ReadableByteStreamController
from hostobjects.streams.controller import Controller, ReadableStreamDefaultController, Source
from hostobjects.streams.futures import Future
from hostobjects.streams.readers import ReadableStreamBYOBReader, ReadableStreamDefaultReader, Reader, ReadRequest
from hostobjects.streams.strategies import Queue, QueuingStrategy, algorithm
from hostobjects.window.scope import GlobalScope


class UnderlyingSource(TypedDict, total=False):
    auto_allocate_chunk_size: EnforcedUnsignedLongLong
    cancel: Callback
    pull: Callback
    start: Callback
    type: Literal["bytes"]


class GetReaderOptions(TypedDict, total=False):
    mode: Literal["byob"]


@interface(exposed="all")
class ReadableStream(PlatformObject):
    controller: Controller
    reader: Reader | None = None
    state: Literal["readable", "closed", "errored"] = "readable"
    stored_error: object = UNDEFINED
    disturbed = False

    def __init__(self, scope: GlobalScope) -> None:
        """The stream is usable once a controller has been made for it."""
        self.scope = scope

    @classmethod
    @constructor
    def construct(
        cls,
        scope: Current[GlobalScope],
        underlying: ScriptObject | Undefined = UNDEFINED,
        strategy: QueuingStrategy | None = None,
    ) -> ReadableStream:
        members = scope.realm.convert(underlying, UnderlyingSource)
        source = Source(*(algorithm(members.get(name), underlying) for name in Source._fields))
        stream = cls(scope)
        if "type" not in members:
            ReadableStreamDefaultController(stream, source, Queue(strategy))
            return stream
        if strategy and "size" in strategy:
            raise RangeError("the strategy of a byte stream cannot have a size function")
        queue, chunk_size = Queue(strategy, 0), members.get("auto_allocate_chunk_size")
        if chunk_size == 0:
            raise TypeError("autoAllocateChunkSize must not be 0")
        ReadableByteStreamController(stream, source, queue, chunk_size)
        return stream

    @classmethod
    def of_values(cls, scope: GlobalScope, source: Source, queue: Queue) -> ReadableStream:
        return ReadableStreamDefaultController(cls(scope), source, queue).stream

    @classmethod
    def of_bytes(cls, scope: GlobalScope, source: Source) -> ReadableStream:
        return ReadableByteStreamController(cls(scope), source, Queue(None, 0)).stream

    @classmethod
    def holding(cls, scope: GlobalScope, data: bytes) -> ReadableStream:
        controller = ReadableByteStreamController(cls(scope), Source(), Queue(None, 0))
        controller.offer_bytes(data)
        controller.finish()
        return controller.stream

    @attribute
    def locked(self) -> bool:
        return self.reader is not None

    @method
    def cancel(self, reason: object = UNDEFINED) -> Promise:
        if self.locked:
            raise TypeError("the stream is locked to a reader")
        return self.abandon(reason).promise

    @method
    def get_reader(
        self, options: GetReaderOptions | None = None
    ) -> ReadableStreamDefaultReader | ReadableStreamBYOBReader:
        return ReadableStreamBYOBReader(self) if options else ReadableStreamDefaultReader(self)

    @property
    def has_default_reader(self) -> bool:
        return isinstance(self.reader, ReadableStreamDefaultReader)

    @property
    def has_requests(self) -> bool:
        return self.reader is not None and bool(self.reader.requests)

    def add_request(self, request: ReadRequest) -> None:
        assert self.reader is not None
        self.reader.requests.append(request)

    def next_request(self) -> ReadRequest:
        assert self.reader is not None
        return self.reader.requests.popleft()

    def abandon(self, reason: object) -> Future:
        """https://streams.spec.whatwg.org/#readable-stream-cancel"""
        self.disturbed = True
        result = Future(self.scope)
        if self.state != "readable":
            return result.resolve() if self.state == "closed" else result.reject(self.stored_error)
        self.set_closed()
        self._end_requests()
        self.controller.discard()
        return result.follow(Future.calling(self.scope, self.controller.source.cancel, reason))

    def set_closed(self) -> None:
        self.state = "closed"
        if self.reader is not None:
            self.reader.when_closed.resolve()
        # BYOB reads wait for the source to hand their buffers back.
        if self.has_default_reader:
            self._end_requests()

    def set_errored(self, reason: object) -> None:
        self.state, self.stored_error = "errored", reason
        if self.reader is not None:
            self.reader.fail(reason)

    def _end_requests(self) -> None:
        for request in self.reader.take_requests() if self.reader else ():
            request.close(UNDEFINED)
