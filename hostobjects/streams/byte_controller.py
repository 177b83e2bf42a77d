"""Byte streams, which can fill a buffer that the reader brings. https://streams.spec.whatwg.org/#rbs-controller-class"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast

from hostobjects.files.blob import check_size
from hostobjects.idl import (
    EnforcedUnsignedLongLong,
    PlatformObject,
    RangeError,
    Readonly,
    ScriptObject,
    Thrown,
    attribute,
    interface,
    method,
)
from hostobjects.streams.controller import Controller, Source
from hostobjects.streams.futures import SCRIPT_ERRORS, error_value, type_error
from hostobjects.streams.readers import ReadableStreamBYOBReader, ReadRequest
from hostobjects.streams.views import View, uint8_array

if TYPE_CHECKING:
    from hostobjects.streams.readable import ReadableStream
    from hostobjects.streams.strategies import Queue


@dataclass(slots=True)
class PullInto:
    """https://streams.spec.whatwg.org/#pull-into-descriptor"""

    view: View
    minimum: int
    reader: Literal["default", "byob", "released"]
    filled: int = 0

    @property
    def filled_part(self) -> View:
        return self.view._replace(length=self.filled)

    def result(self) -> ScriptObject:
        return self.filled_part.transferred().for_scripts()


@interface(exposed="all")
class ReadableByteStreamController(Controller):
    """Its queue holds memoryviews, so that a chunk is read piecemeal without copies of the rest."""

    is_for_bytes = True
    _ends_after_queue = False
    """The platform queued its last bytes early, so a read that wants more of them ends short instead of failing."""

    def __init__(self, stream: ReadableStream, source: Source, queue: Queue, chunk_size: int | None = None) -> None:
        self._realm = stream.scope.realm
        self._chunk_size = chunk_size
        self._pull_intos: deque[PullInto] = deque()
        self._request: ReadableStreamBYOBRequest | None = None
        super().__init__(stream, source, queue)

    @attribute
    def byob_request(self) -> ReadableStreamBYOBRequest | None:
        if self._request is None and self._pull_intos:
            first = self._pull_intos[0]
            self._request = ReadableStreamBYOBRequest(self, first.view.bytes_from(first.filled).for_scripts())
        return self._request

    @method
    def enqueue(self, chunk: ScriptObject) -> None:
        view = View.of(self._realm, chunk)
        if not view.length:
            raise TypeError("the chunk is empty")
        self.require_open()
        self.offer_bytes(view.transferred().read())

    def offer(self, chunk: object) -> None:
        self.offer_bytes(self._realm.convert(chunk, bytes))

    def offer_bytes(self, data: bytes) -> None:
        if not self.is_open or not data:
            return
        if self._pull_intos:
            first = self._pull_intos[0]
            first.view = first.view.transferred()
            self._withdraw_request()
            if first.reader == "released":
                self._push(self._pull_intos.popleft().filled_part.read())
        self._push(data)
        self._deliver()
        self.pull_if_needed()

    def request_close(self) -> None:
        if self.is_open and not self.queue.entries and self._pull_intos:
            first = self._pull_intos[0]
            if first.filled % first.view.element_size:
                raise Thrown(self._fail_inside_element())
        super().request_close()

    def finish(self) -> None:
        self._ends_after_queue = True
        try:
            self.request_close()
            if self._pull_intos and self.stream.state == "closed":
                self.respond(0)
        except SCRIPT_ERRORS as error:
            self.error(error_value(self.stream.scope, error))

    def discard(self) -> None:
        super().discard()
        self._withdraw_request()
        self._pull_intos.clear()

    def reader_released(self) -> None:
        if self._pull_intos:
            self._pull_intos = deque([self._pull_intos[0]])
            self._pull_intos[0].reader = "released"

    def serve(self, request: ReadRequest) -> None:
        if self.queue.entries:
            self._serve_chunk(request)
            return
        if self._chunk_size is not None:
            buffer = cast("ScriptObject", self._realm.intrinsic("ArrayBuffer").construct(self._chunk_size))
            self._pull_intos.append(PullInto(View("Uint8Array", buffer, 0, self._chunk_size), 1, "default"))
        self.stream.add_request(request)
        self.pull_if_needed()

    def serve_into(self, view: View, minimum: int, request: ReadRequest) -> None:
        """https://streams.spec.whatwg.org/#readable-byte-stream-controller-pull-into"""
        pull_into = PullInto(view, minimum, "byob")
        if not self._pull_intos:
            if self.stream.state == "closed":
                request.close(pull_into.result())
                return
            if self._fill(pull_into):
                self.after_dequeue()
                request.chunk(pull_into.result())
                return
            if self._ends_after_queue:
                self.stream.set_closed()
                pull_into.filled -= pull_into.filled % view.element_size
                request.close(pull_into.result())
                return
            if self.close_requested:
                request.error(self._fail_inside_element())
                return
        self._pull_intos.append(pull_into)
        self.stream.add_request(request)
        if len(self._pull_intos) == 1:
            self.pull_if_needed()

    def respond(self, written: int, view: View | None = None) -> None:
        """https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond"""
        first = self._pull_intos[0]
        if (self.stream.state == "closed") != (written == 0):
            raise TypeError("respond with no bytes if the stream is closed, and only then")
        if view is not None and view.offset != first.view.offset + first.filled:
            raise RangeError("the view does not start where the requested one does")
        if first.filled + written > first.view.length:
            raise RangeError("that is more bytes than were requested")
        first.view = first.view._replace(buffer=(view or first.view).transferred().buffer)
        first.filled += written
        self._withdraw_request()
        if self.stream.state == "closed":
            self._end_reads()
        elif first.reader == "released":
            self._push(self._pull_intos.popleft().filled_part.read())
            self._deliver()
        elif first.filled >= first.minimum:
            self._pull_intos.popleft()
            excess = first.filled % first.view.element_size
            self._push(first.filled_part.bytes_from(first.filled - excess).read())
            first.filled -= excess
            self._deliver(first)
        self.pull_if_needed()

    def _end_reads(self) -> None:
        if self._pull_intos[0].reader == "released":
            self._pull_intos.popleft()
        while self.stream.has_requests and self._pull_intos:
            self.stream.next_request().close(self._pull_intos.popleft().result())

    def _deliver(self, *ready: PullInto) -> None:
        """Answer the reads that the queue can satisfy. That may run scripts, so buffers are filled beforehand."""
        filled = list(ready)
        if isinstance(self.stream.reader, ReadableStreamBYOBReader):
            while self._pull_intos and self.queue.entries and self._fill(self._pull_intos[0]):
                filled.append(self._pull_intos.popleft())
        for pull_into in filled:
            if self.stream.has_requests:
                self.stream.next_request().chunk(pull_into.result())
        while self.stream.has_requests and self.queue.entries and self.stream.has_default_reader:
            if self._pull_intos:
                self._withdraw_request()
                self._pull_intos.popleft()
            self._serve_chunk(self.stream.next_request())

    def _serve_chunk(self, request: ReadRequest) -> None:
        chunk = uint8_array(self._realm, bytes(cast("memoryview", self.queue.pop())))
        self.after_dequeue()
        request.chunk(chunk)

    def _fill(self, pull_into: PullInto) -> bool:
        """https://streams.spec.whatwg.org/#readable-byte-stream-controller-fill-pull-into-descriptor-from-queue"""
        reachable = min(pull_into.filled + int(self.queue.total), pull_into.view.length)
        aligned = reachable - reachable % pull_into.view.element_size
        is_ready = aligned >= pull_into.minimum
        wanted, data = (aligned if is_ready else reachable) - pull_into.filled, bytearray()
        while (missing := wanted - len(data)) > 0:
            piece = cast("memoryview", self.queue.pop())
            data += piece[:missing]
            if rest := piece[missing:]:
                self.queue.entries.appendleft((rest, len(rest)))
                self.queue.total += len(rest)
        if data:
            pull_into.view.bytes_from(pull_into.filled).write(bytes(data))
            pull_into.filled += len(data)
        return is_ready

    def _push(self, data: bytes) -> None:
        if data:
            check_size(int(self.queue.total) + len(data))
            self.queue.push(memoryview(data), len(data))

    def _withdraw_request(self) -> None:
        if self._request is not None:
            self._request.view = None
            self._request = None

    def _fail_inside_element(self) -> object:
        reason = type_error(self.stream.scope, "the stream ended with too few bytes for the view")
        self.error(reason)
        return reason


@interface(exposed="all")
class ReadableStreamBYOBRequest(PlatformObject):
    """https://streams.spec.whatwg.org/#rs-byob-request-class"""

    view: Readonly[ScriptObject | None]

    def __init__(self, controller: ReadableByteStreamController, view: ScriptObject) -> None:
        self._controller, self.view = controller, view
        self._capacity = View.of(view.realm, view).capacity

    @method
    def respond(self, bytes_written: EnforcedUnsignedLongLong) -> None:
        self._usable(self.view)
        self._controller.respond(bytes_written)

    @method
    def respond_with_new_view(self, view: ScriptObject) -> None:
        new = self._usable(view)
        if new.length and new.capacity != self._capacity:
            raise RangeError("the view's buffer is not the size of the requested one")
        self._controller.respond(new.length, new)

    def _usable(self, view: ScriptObject | None) -> View:
        if self.view is None or view is None:
            raise TypeError("the request has been answered")
        described = View.of(self.view.realm, view)
        if not described.capacity:
            raise TypeError("the view's buffer is detached")
        return described
