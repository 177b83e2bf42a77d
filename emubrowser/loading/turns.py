"""Pages in one process take turns to compute, since two busy threads slow each other far more than twofold."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.loading.memory import resident_bytes

if TYPE_CHECKING:
    from emubrowser.net.session import Session

_STEP_SECONDS = 0.1


class Handover(NamedTuple):
    """When the turn last passed to another page."""

    page: int
    """The `id` of its session, since a reference would keep a closed page alive."""
    process_bytes: int


class Turns:
    """A page's deadline stands still while it waits for its turn, so that a runaway neighbour cannot fail it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.holder: Session | None = None
        self.handover = Handover(0, 0)
        self.on_change: Callable[[Session | None], object] = lambda holder: None
        """Told whose turn it is: the page to blame if the process dies or hangs."""

    @contextmanager
    def taken(self, session: Session) -> Iterator[None]:
        self._take(session)
        try:
            yield
        finally:
            self.release(session)

    @contextmanager
    def yielded(self, session: Session) -> Iterator[None]:
        """Around a wait for the network."""
        had_turn = self.release(session)
        try:
            yield
        finally:
            if had_turn:
                self._take(session)

    def release(self, session: Session) -> bool:
        """Also called from another thread, for a page that is stuck in the engine and so holds no GIL."""
        if self.holder is not session:
            return False
        self.holder = None
        self.on_change(None)
        self._lock.release()
        return True

    def _take(self, session: Session) -> None:
        is_taken = self._lock.acquire(blocking=False)
        while not is_taken:
            session.deadline += 2 * _STEP_SECONDS
            started = time.monotonic()
            is_taken = self._lock.acquire(timeout=_STEP_SECONDS)
            session.deadline += time.monotonic() - started - 2 * _STEP_SECONDS
        if self.handover.page != id(session):
            self.handover = Handover(id(session), resident_bytes())
        self.holder = session
        self.on_change(session)
