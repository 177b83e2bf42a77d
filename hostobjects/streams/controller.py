"""What feeds a ReadableStream: its source, and the controller that asks the source for chunks."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from hostobjects.idl import UNDEFINED, PlatformObject, Thrown, attribute, interface, method
from hostobjects.streams.futures import SCRIPT_ERRORS, Future, error_value, ignore

if TYPE_CHECKING:
    from hostobjects.streams.readable import ReadableStream
    from hostobjects.streams.readers import ReadRequest
    from hostobjects.streams.strategies import Queue
    from hostobjects.streams.views import View


class Source(NamedTuple):
    """`start` and `pull` receive the controller, `cancel` a reason. Each may return a Future or a thenable."""

    start: Callable[..., object] = ignore
    pull: Callable[..., object] = ignore
    cancel: Callable[..., object] = ignore


class Controller(PlatformObject):
    is_for_bytes = False
    close_requested = _started = _pulling = _pull_again = False

    def __init__(self, stream: ReadableStream, source: Source, queue: Queue) -> None:
        self.stream, self.source, self.queue = stream, source, queue
        stream.controller = self
        Future.of(stream.scope, source.start(self)).then(self._start, self.error)

    @attribute
    def desired_size(self) -> float | None:
        state = self.stream.state
        return self.queue.room if state == "readable" else 0 if state == "closed" else None

    @method
    def error(self, reason: object = UNDEFINED) -> None:
        if self.stream.state == "readable":
            self.discard()
            self.stream.set_errored(reason)

    @method
    def close(self) -> None:
        self.require_open()
        self.request_close()

    @property
    def is_open(self) -> bool:
        return self.stream.state == "readable" and not self.close_requested

    @property
    def wants_chunk(self) -> bool:
        return self.is_open and self._started and (self.stream.has_requests or self.queue.room > 0)

    def require_open(self) -> None:
        if not self.is_open:
            raise TypeError("the stream is closed or errored")

    def request_close(self) -> None:
        if self.is_open:
            self.close_requested = True
            self.after_dequeue()

    def after_dequeue(self) -> None:
        if self.close_requested and not self.queue.entries:
            self.stream.set_closed()
        else:
            self.pull_if_needed()

    def pull_if_needed(self) -> None:
        if not self.wants_chunk:
            return
        if self._pulling:
            self._pull_again = True
        elif self.source.pull is not ignore:
            self._pulling = True
            Future.calling(self.stream.scope, self.source.pull, self).then(self._pulled, self.error)

    def _start(self, _: object) -> None:
        self._started = True
        self.pull_if_needed()

    def _pulled(self, _: object) -> None:
        again, self._pulling, self._pull_again = self._pull_again, False, False
        if again:
            self.pull_if_needed()

    def discard(self) -> None:
        self.queue.clear()

    def reader_released(self) -> None:
        pass

    def serve(self, request: ReadRequest) -> None:
        raise NotImplementedError

    def serve_into(self, view: View, minimum: int, request: ReadRequest) -> None:
        raise NotImplementedError

    def offer(self, chunk: object) -> None:
        """Enqueue on behalf of the platform, unless the stream has ended."""
        raise NotImplementedError

    def finish(self) -> None:
        """Close on behalf of the platform, unless the stream has ended."""
        self.request_close()


@interface(exposed="all")
class ReadableStreamDefaultController(Controller):
    """https://streams.spec.whatwg.org/#rs-default-controller-class"""

    @method
    def enqueue(self, chunk: object = UNDEFINED) -> None:
        self.require_open()
        self.offer(chunk)

    def offer(self, chunk: object) -> None:
        if not self.is_open:
            return
        if self.stream.has_requests:
            self.stream.next_request().chunk(chunk)
        else:
            try:
                self.queue.push(chunk, self.queue.measure(chunk))
            except SCRIPT_ERRORS as error:
                self.error(reason := error_value(self.stream.scope, error))
                raise Thrown(reason) from None
        self.pull_if_needed()

    def serve(self, request: ReadRequest) -> None:
        if self.queue.entries:
            chunk = self.queue.pop()
            self.after_dequeue()
            request.chunk(chunk)
        else:
            self.stream.add_request(request)
            self.pull_if_needed()
