"""Reusable daemon threads. Unlike concurrent.futures' own, one that is stuck does not keep the process alive."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable

_IDLE_SECONDS = 30
_STARTING = threading.Lock()


class ThreadPool:
    def __init__(self, name: str, most: int, stack_bytes: int = 0) -> None:
        self._name, self._most, self._stack_bytes = name, most, stack_bytes
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._threads = 0
        self._unfinished = 0

    def submit(self, job: Callable[[], object]) -> None:
        """The job must not raise."""
        with self._lock:
            self._unfinished += 1
            needs_thread = self._threads < min(self._unfinished, self._most)
            self._threads += needs_thread
            self._jobs.put(job)
        if needs_thread:
            with _STARTING:  # the stack size is a setting of the whole process
                usual = threading.stack_size(self._stack_bytes)
                try:
                    threading.Thread(target=self._work, name=self._name, daemon=True).start()
                except RuntimeError:  # the system allows no more, so the job waits for one of the others
                    with self._lock:
                        self._threads -= 1
                        if not self._threads:
                            raise
                finally:
                    threading.stack_size(usual)

    def close(self) -> None:
        for _ in range(self._threads):
            self._jobs.put(None)

    def _work(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=_IDLE_SECONDS)
            except queue.Empty:
                job = None
            if job is not None:
                job()
            with self._lock:
                if job is not None:
                    self._unfinished -= 1
                elif self._threads > self._unfinished:
                    self._threads -= 1
                    return
            del job
