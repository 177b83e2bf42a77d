"""https://streams.spec.whatwg.org/#readable-stream-tee"""

from __future__ import annotations

from functools import partial

from hostobjects.idl import Partial
from hostobjects.streams.controller import Source
from hostobjects.streams.futures import SCRIPT_ERRORS, Future, error_value
from hostobjects.streams.readable import ReadableStream
from hostobjects.streams.readers import ReadableStreamDefaultReader, ReadRequest
from hostobjects.streams.strategies import Queue

readable = Partial("ReadableStream")


@readable.method
def tee(self: ReadableStream) -> list[ReadableStream]:
    return Tee(self).branches


class Tee:
    """Departure: a branch's BYOB buffer is filled by a copy, and never lent to the source. The bytes are the same."""

    def __init__(self, stream: ReadableStream, *, clone_chunks: bool = False) -> None:
        self._stream, self._scope = stream, stream.scope
        self._reader = ReadableStreamDefaultReader(stream)
        self._clone_chunks = clone_chunks
        self._reading = self._read_again = False
        self._cancel_reasons: dict[int, object] = {}
        self._cancelled = Future(self._scope)
        self.branches = [self._branch(0), self._branch(1)]
        self._reader.when_closed.then(lambda _: None, self._fail)

    def _branch(self, index: int) -> ReadableStream:
        source = Source(pull=self._pull, cancel=partial(self._cancel, index))
        if self._stream.controller.is_for_bytes:
            return ReadableStream.of_bytes(self._scope, source)
        return ReadableStream.of_values(self._scope, source, Queue())

    def _pull(self, _: object = None) -> None:
        if self._reading:
            self._read_again = True
            return
        self._reading = True
        self._reader.request(ReadRequest(self._chunk_arrived, self._close, lambda _: None))

    def _chunk_arrived(self, chunk: object) -> None:
        # A microtask later, so that an error of the source, which takes one to be noticed, comes first.
        self._scope.agent.queue_microtask(lambda: self._share(chunk))

    def _share(self, chunk: object) -> None:
        self._read_again = False
        try:
            copy = self._scope.realm.clone(chunk) if self._clone_chunks else chunk
            self.branches[0].controller.offer(chunk)
            self.branches[1].controller.offer(copy)
        except SCRIPT_ERRORS as error:
            self._fail(reason := error_value(self._scope, error))
            self._stream.abandon(reason)
        self._reading = False
        if self._read_again:
            self._pull()

    def _close(self, _: object) -> None:
        for branch in self.branches:
            branch.controller.finish()
        self._source_ended()

    def _fail(self, reason: object) -> None:
        for branch in self.branches:
            branch.controller.error(reason)
        self._source_ended()

    def _source_ended(self) -> None:
        if len(self._cancel_reasons) < 2:
            self._cancelled.resolve()

    def _cancel(self, index: int, reason: object) -> Future:
        reasons = self._cancel_reasons
        reasons[index] = reason
        if len(reasons) == 2:
            both = self._scope.realm.intrinsic("Array").construct(reasons[0], reasons[1])
            self._cancelled.follow(self._stream.abandon(both))
        return self._cancelled
