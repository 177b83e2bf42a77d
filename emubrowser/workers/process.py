"""A worker as its supervisor sees it."""

from __future__ import annotations

import os
import signal
import socket
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from emubrowser.loading.memory import resident_bytes
from emubrowser.settings import Settings, describe_size
from emubrowser.workers.messages import Board, Inbox, Kind, Message
from emubrowser.workers.template import Template

TICK_SECONDS = 0.25
_GRACE_SECONDS = 3
_BUSY = 0.6
"""The share of a core above which a worker is held back by computing, and not by the network."""


@dataclass(eq=False)
class Task:
    message: Message
    name: str
    timeout: float
    is_repeatable: bool = False
    shares_session: bool = False
    future: Future[Any] = field(default_factory=Future)
    is_suspect: bool = False
    """It may have brought down its last worker."""
    position: int = 0
    """Among the pages that were sent to its worker, from 1. A call on an open page has 0."""

    def fail(self, error: BaseException) -> None:
        with suppress(InvalidStateError):  # It was cancelled.
            self.future.set_exception(error)


def scratch_file() -> str:
    return os.path.join(os.environ.get("TMPDIR") or "/tmp", f"emubrowser-{os.urandom(8).hex()}")


class WorkerProcess:
    def __init__(self, template: Template, settings: Settings) -> None:
        self._template, self._memory_limit = template, settings.worker_memory
        self.tasks: dict[int, Task] = {}
        self.open_pages: set[int] = set()
        self.is_retiring = False
        self.is_quarantine = False
        """It runs suspects, one at a time, so that a second death shows which is guilty."""
        self.is_hung = False
        self.fate: str | None = None
        """Why it is being or was ended."""
        self.busy_ticks = 0
        self.outbox = bytearray()
        self._silent_ticks = self._ticks_in_turn = 0
        self._pages_sent = 0

        path = scratch_file()
        board = os.open(path, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)
        self.socket, theirs = socket.socketpair()
        try:
            os.unlink(path)
            os.write(board, bytes(Board.SIZE))
            self._cells = Board(board).cells
            self._seen = list(self._cells)
            self.id = template.fork(theirs.fileno(), board)
        except BaseException:
            self.socket.close()
            raise
        finally:
            os.close(board)
            theirs.close()
        self.socket.setblocking(False)
        self.inbox = Inbox(self.socket)

    @property
    def computing_page(self) -> int:
        return self._cells[Board.COMPUTING]

    @property
    def is_hogged(self) -> bool:
        """One page has been computing for so long that a new one is better off elsewhere."""
        return self._ticks_in_turn >= 2

    def assign(self, task: Task) -> None:
        if task.future.running() or task.future.set_running_or_notify_cancel():
            if task.message.kind in (Kind.RUN, Kind.OPEN):
                task.position = self._pages_sent = self._pages_sent + 1
            self.tasks[task.message.task] = task
            self.send(task.message)

    def has_begun(self, task: Task) -> bool:
        return task.position <= self._cells[Board.BEGUN]

    def send(self, message: Message) -> None:
        """Never blocks, since the worker may be stuck."""
        self.outbox += message.framed()
        self.flush()

    def flush(self) -> None:
        try:
            del self.outbox[: self.socket.send(self.outbox)]
        except BlockingIOError:
            pass
        except OSError:
            self.outbox.clear()

    def check(self) -> None:
        """Once a tick; sets `fate` if it must go. Ticks, unlike the clock, stand still while the run is suspended."""
        before, now = self._seen, list(self._cells)
        self._seen = now
        is_same_turn = now[Board.COMPUTING] and now[Board.TURNS] == before[Board.TURNS]
        self._ticks_in_turn = self._ticks_in_turn + 1 if is_same_turn else 0
        is_silent = self.tasks and now[Board.HEARTBEATS] == before[Board.HEARTBEATS]
        self._silent_ticks = self._silent_ticks + 1 if is_silent else 0
        is_busy = now[Board.CPU_MS] - before[Board.CPU_MS] > _BUSY * TICK_SECONDS * 1000
        self.busy_ticks = self.busy_ticks + 1 if is_busy else max(0, self.busy_ticks - 1)

        patience = max((task.timeout for task in self.tasks.values()), default=0) + _GRACE_SECONDS
        if self._silent_ticks * TICK_SECONDS > patience:
            self.is_hung = True
            self.fate = f"hung for {patience:g} s"
        elif resident_bytes(self.id) > self._memory_limit:
            self.fate = f"outgrew {describe_size(self._memory_limit)}; raise the limit with --worker-memory"

    def end(self) -> None:
        code = 0
        with suppress(OSError):
            code = self._template.end(self.id)
        self.socket.close()
        self.fate = self.fate or (f"died ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}")
