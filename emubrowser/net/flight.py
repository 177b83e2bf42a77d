"""How long a fetch may go on. Every wait in this package is cut into slices, with a check here between them."""

from __future__ import annotations

import contextlib
import math
import socket
import threading
import time
from collections.abc import Callable, Iterator

from emubrowser.net.failures import Cancelled, Failure, TimedOut
from emubrowser.settings import describe_size

SLICE = 0.1
"""The longest that a cancellation goes unnoticed, in seconds."""


class Lifetime:
    """One page's time on the network."""

    def __init__(self, deadline: float, max_memory: float = math.inf) -> None:
        self.deadline = deadline
        self.downloaded = 0
        """Decoded bytes, all of which the page may be holding."""
        self._max_memory = max_memory
        self.ended = False
        self.slots_held = 0
        """How many of its requests the throttle has let through and not yet seen finish."""
        self._lock = threading.Lock()
        self._sockets: set[socket.socket] = set()
        self._paused_until = 0.0

    def count_download(self, size: int) -> None:
        self.downloaded += size
        if self.downloaded > self._max_memory:
            cause = f"the page loaded more than {describe_size(self._max_memory)}; raise the limit with --max-memory"
            raise Failure(cause, limit="max_memory")

    def hold(self, sock: socket.socket) -> None:
        with self._lock:
            self._sockets.add(sock)

    def release(self, sock: socket.socket) -> None:
        with self._lock:
            self._sockets.discard(sock)

    @contextlib.contextmanager
    def holding(self, sock: socket.socket) -> Iterator[None]:
        """Hold `sock` by a second descriptor, which still works once TLS has taken the first one over."""
        with socket.fromfd(sock.fileno(), sock.family, sock.type) as twin:
            self.hold(twin)
            try:
                yield
            finally:
                self.release(twin)

    def excuse(self, since: float) -> None:
        """Move the deadline by the time spent queueing. Requests that queue side by side count once."""
        with self._lock:
            now = time.monotonic()
            self.deadline += now - max(since, self._paused_until)
            self._paused_until = now

    def end(self) -> None:
        with self._lock:
            self.ended = True
            for sock in self._sockets:
                # The base method, because SSLSocket's own drops the TLS state under the thread that is reading.
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(sock, socket.SHUT_RDWR)


class Flight:
    """One fetch, through all its redirects."""

    __slots__ = ("_cancelled", "_expiry", "lifetime", "may_reach_private", "received")

    def __init__(
        self,
        lifetime: Lifetime,
        may_reach_private: bool,
        timeout: float | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> None:
        self.lifetime = lifetime
        self.may_reach_private = may_reach_private
        self.received = 0
        """Bytes read from the network and not yet accounted for."""
        self._expiry = math.inf if timeout is None else time.monotonic() + timeout
        self._cancelled = cancelled

    def remaining(self) -> float:
        """The seconds left. Raises if there are none, or if the fetch was called off."""
        if self.lifetime.ended or (self._cancelled is not None and self._cancelled()):
            raise Cancelled("the request was cancelled")
        deadline = self.lifetime.deadline
        left = min(deadline, self._expiry) - time.monotonic()
        if left > 0:
            return left
        if self._expiry < deadline:
            raise TimedOut("the request timed out")
        raise TimedOut("no complete response in time; allow longer with --timeout", limit="timeout")

    def sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            time.sleep(min(left, SLICE, self.remaining()))

    def take_received(self) -> int:
        received, self.received = self.received, 0
        return received
