"""What passes between the supervisor and a worker: framed pickles on a socket, and a few numbers in shared memory."""

from __future__ import annotations

import mmap
import pickle
import socket
import struct
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.settings import Settings

if TYPE_CHECKING:
    from emubrowser.net.client import RequestHook

_HEAD = struct.Struct("=BQQQ")


class Kind(IntEnum):
    SETUP = 0
    RUN = 1
    OPEN = 2
    CALL = 3
    CLOSE = 4
    RESULT = 5
    ERROR = 6
    COOKIES = 7
    """The shared session's jar has changed."""
    RETIRE = 8
    """The worker wants to be replaced once its pages are done."""


class Message(NamedTuple):
    kind: int
    task: int = 0
    page: int = 0
    """The task that opened the page which this one is about."""
    payload: bytes = b""

    def framed(self) -> bytes:
        return _HEAD.pack(self.kind, self.task, self.page, len(self.payload)) + self.payload


class Setup(NamedTuple):
    settings: Settings
    on_request: RequestHook | None
    throttle_file: str
    first_url: str | None
    """A login with no stated origin belongs to this page's, on every worker."""
    shared_cookies: bytes | None


class Inbox:
    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self._buffer = bytearray()

    def receive(self) -> list[Message] | None:
        """Reads once, and gives the messages that are now whole. None if the other side has gone."""
        try:
            data = self._socket.recv(1 << 16)
        except BlockingIOError:
            return []
        except OSError:
            return None
        if not data:
            return None
        buffer, messages = self._buffer, []
        buffer += data
        while len(buffer) >= _HEAD.size:
            kind, task, page, length = _HEAD.unpack_from(buffer)
            if len(buffer) < (end := _HEAD.size + length):
                break
            messages.append(Message(kind, task, page, bytes(buffer[_HEAD.size : end])))
            del buffer[:end]
        return messages


class Board:
    """The worker writes it, and the supervisor can read it even if the worker is stuck or dead."""

    COMPUTING = 0
    """The page whose turn it is, or 0."""
    TURNS = 1
    HEARTBEATS = 2
    CPU_MS = 3
    SIZE = 4 * 8

    def __init__(self, descriptor: int) -> None:
        self.cells = memoryview(mmap.mmap(descriptor, self.SIZE)).cast("Q")


def pack(value: object) -> bytes:
    """cloudpickle, which is slow to import, is needed only for what the other side cannot import by name."""
    try:
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        if b"__main__" not in data:
            return data
    except (pickle.PicklingError, AttributeError, TypeError):
        pass
    import cloudpickle

    return bytes(cloudpickle.dumps(value))
