"""What passes between the supervisor and a worker: framed pickles on a socket, and a few numbers in shared memory."""

from __future__ import annotations

import mmap
import pickle
import socket
import struct
from enum import IntEnum
from typing import NamedTuple

from emubrowser.errors import UsageError
from emubrowser.settings import Settings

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
    QUESTION = 9
    """A request for the user's hook to see."""
    VERDICT = 10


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
    has_hook: bool
    throttle_file: str
    login_origin: str | None
    """A login with no stated origin belongs to the first page's, on every worker."""
    first_cookies: bytes | None
    """What each page's jar starts with, instead of the cookie file."""
    shared_cookies: bytes | None


class Inbox:
    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self._buffer = bytearray()

    def receive(self) -> list[Message] | None:
        """Reads once, and gives the messages that are now whole. None if the other side has gone."""
        try:
            data = self._socket.recv(1 << 18)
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
            messages.append(Message(kind, task, page, bytes(memoryview(buffer)[_HEAD.size : end])))
            del buffer[:end]
        return messages


class Board:
    """The worker writes it, and the supervisor can read it even if the worker is stuck or dead."""

    COMPUTING = 0
    """The page whose turn it is, or 0."""
    TURNS = 1
    HEARTBEATS = 2
    CPU_MS = 3
    BEGUN = 4
    """How many pages it has begun, which it does in the order that they were sent."""
    SIZE = 5 * 8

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


def pack_for_worker(value: object) -> bytes:
    try:
        return pack(value)
    except Exception as error:  # Each type refuses to be pickled with an error of its own choice.
        raise UsageError(f"a function or value cannot be sent to a worker: {error}") from None
