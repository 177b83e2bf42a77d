"""One process imports the browser, and every worker is a fork of it: cheap to start, and sharing its memory."""

from __future__ import annotations

import gc
import os
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from emubrowser.errors import EngineError

_NUMBER = struct.Struct("=q")
_FORK = 0
_ALWAYS_NEEDED = ("emubrowser.workers.worker",)
_NEEDED_BY_MOST = ("emubrowser.driving.tab", "emubrowser.loading.scripting", "emubrowser.net.connections")
"""Imported once there is to be a second worker. The first imports only what its pages use."""
_START = (
    "import sys; sys.path[:] = sys.argv[3:]; from emubrowser.workers.template import serve; "
    "serve(int(sys.argv[1]), sys.argv[2])"
)


class Template:
    """The supervisor's end. Raises OSError if the process has gone."""

    def __init__(self, throttle_file: str, may_fork: bool) -> None:
        """`may_fork` saves starting Python again, but is safe only in a process of our own that has no threads yet."""
        self._socket, theirs = socket.socketpair()
        self._wait: Callable[[], object]
        with theirs:
            if not may_fork:
                import subprocess

                command = [sys.executable, "-c", _START, str(theirs.fileno()), throttle_file, *map(str, sys.path)]
                self._wait = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]).wait
            elif process := os.fork():
                self._wait = lambda: os.waitpid(process, 0)
            else:
                self._socket.close()
                serve(theirs.detach(), throttle_file)

    def fork(self, channel: int, board: int) -> int:
        socket.send_fds(self._socket, [_NUMBER.pack(_FORK)], [channel, board])
        return self._answer()

    def end(self, process: int) -> int:
        """Kills a worker if it still runs. Gives its exit code, which is negative for a signal."""
        self._socket.sendall(_NUMBER.pack(process))
        return self._answer()

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        self._wait()

    def _answer(self) -> int:
        if not (data := self._socket.recv(_NUMBER.size)):
            raise ConnectionError("the process that starts workers has ended")
        return int(_NUMBER.unpack(data)[0])


def serve(descriptor: int, throttle_file: str) -> None:
    """Runs until the supervisor has gone, however it went, and then leaves nothing behind."""
    workers: set[int] = set()
    try:
        # Signals for the whole process group are the supervisor's to act on.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        gc.disable()
        from emubrowser.engine.heap import tune_heap

        tune_heap()
        _share(_ALWAYS_NEEDED)
        with suppress(ConnectionError):
            _answer_requests(socket.socket(fileno=descriptor), workers)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        for process in workers:
            _end(process)
        with suppress(OSError):
            os.unlink(throttle_file)
        os._exit(0)


def _answer_requests(supervisor: socket.socket, workers: set[int]) -> None:
    while True:
        data, descriptors, _, _ = socket.recv_fds(supervisor, _NUMBER.size, 2)
        if not data:
            return
        (request,) = _NUMBER.unpack(data)
        if request == _FORK and workers:
            with suppress(EngineError):  # Pages without scripts do not need it, and the others report it.
                _share(_NEEDED_BY_MOST)
        if request != _FORK:
            workers.discard(request)
            answer = _end(request)
        elif answer := os.fork():
            workers.add(answer)
        else:
            supervisor.close()
            _become_worker(*descriptors)
        for each in descriptors:
            os.close(each)
        supervisor.sendall(_NUMBER.pack(answer))


def _share(modules: tuple[str, ...]) -> None:
    """Frozen objects are never touched by a worker's collector, so their memory stays shared."""
    for module in modules:
        import_module(module)
    gc.freeze()


def _become_worker(channel: int, board: int) -> None:
    try:
        from emubrowser.workers.worker import Worker

        Worker(socket.socket(fileno=channel), board).serve()
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        os._exit(1)


def _end(process: int) -> int:
    os.kill(process, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
