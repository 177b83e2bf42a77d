"""The one way to workers, for batches, crawls, servers and isolated browsers."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Self, TypeVar

from emubrowser.errors import Overloaded
from emubrowser.settings import Settings
from emubrowser.workers.job import Executor, Job, PageHandle
from emubrowser.workers.local import LocalExecutor

if TYPE_CHECKING:
    from emubrowser.net.client import RequestHook

T = TypeVar("T")


class Coordinator:
    """Safe to use from several threads; asyncio code wraps the futures with `asyncio.wrap_future`.

    A future fails with whatever its job raised, or with WorkerError if the job brought its worker down.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        workers: int | None = None,
        on_request: RequestHook | None = None,
        executor: Executor | None = None,
        queue_limit: int | None = None,
    ) -> None:
        """`queue_limit` bounds the unfinished jobs: one more raises Overloaded."""
        self.settings = settings
        self.executor = executor or LocalExecutor(settings, workers=workers, on_request=on_request)
        self.unfinished = 0
        self._queue_limit = queue_limit
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def capacity(self) -> int:
        return self.executor.capacity

    def submit(self, job: Job) -> Future[Any]:
        return self._admit(self.executor.submit, job)

    def open(self, job: Job) -> Future[PageHandle]:
        """Like `submit`, but the page stays open. By default the job loads it, and gives None."""
        return self._admit(self.executor.open, job)

    def completed(
        self, jobs: Iterable[tuple[T, Job]], window: Callable[[], int] | None = None
    ) -> Iterator[tuple[T, Future[Any]]]:
        """Each tag with its job's future, as they finish. `jobs` is read ahead by `window()`, or else `capacity`."""
        finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        tags: dict[Future[Any], T] = {}
        try:
            for tag, job in jobs:
                future = self.submit(job)
                tags[future] = tag
                future.add_done_callback(finished.put)
                while len(tags) >= (window() if window else self.capacity) or not finished.empty():
                    future = finished.get()
                    yield tags.pop(future), future
            while tags:
                future = finished.get()
                yield tags.pop(future), future
        finally:
            for future in tags:
                future.cancel()

    def close(self) -> None:
        self.executor.close()

    def _admit(self, start: Callable[[Job], Future[T]], job: Job) -> Future[T]:
        with self._lock:
            if self._queue_limit is not None and self.unfinished >= self._queue_limit:
                raise Overloaded(f"{self.unfinished} pages are already waiting; try again later")
            self.unfinished += 1
        try:
            future = start(job)
        except BaseException:
            self._count_finished(None)
            raise
        future.add_done_callback(self._count_finished)
        return future

    def _count_finished(self, _: object) -> None:
        with self._lock:
            self.unfinished -= 1
