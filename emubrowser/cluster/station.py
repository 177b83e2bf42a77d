"""A run's actor on a Dask worker. Pages run in supervised processes below it, so none can harm the Dask worker."""

from __future__ import annotations

import asyncio
import pickle
import shutil
import tempfile
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from distributed import get_worker

from emubrowser.cluster.terms import Terms
from emubrowser.errors import WorkerError
from emubrowser.workers.job import Job, PageHandle
from emubrowser.workers.local import LocalExecutor
from emubrowser.workers.messages import Kind, Message, pack

_LINGER_SECONDS = 0.1
"""A call costs more than a reply, so replies wait for company: this long, or until a third of the work is done."""


class Station:
    """Its methods run on the Dask worker's event loop. Arguments and results are pickled, so Dask leaves them alone."""

    async def start(self, packed_terms: bytes) -> int:
        """Gives the capacity."""
        worker = get_worker()
        self._terms: Terms = pickle.loads(packed_terms)
        self._folder = tempfile.mkdtemp(prefix="emubrowser-", dir=worker.local_directory)
        self._settings = self._terms.settle_in(self._folder)
        workers = self._terms.workers or worker.state.nthreads
        self._executor = LocalExecutor(self._settings, workers=workers, cookies=self._terms.cookies)
        self._loop = asyncio.get_running_loop()
        self._has_replies, self._has_plenty = asyncio.Event(), asyncio.Event()
        self._replies: list[Message] = []
        self._pages: dict[int, PageHandle] = {}
        self._unanswered = 0
        self._has_begun = False
        self._last_heard = time.monotonic()
        self._watch = asyncio.create_task(self._close_when_forgotten())
        return self._executor.capacity

    async def take(self, packed_messages: bytes, first_url: str | None) -> None:
        self._hear()
        if not self._has_begun and first_url is not None:
            # A login belongs to the origin of an executor's first job, which must be the same on every machine.
            self._has_begun = True
            self._executor.submit(Job(first_url, run=bool))
        for message in pickle.loads(packed_messages):
            self._unanswered += 1
            try:
                future = self._begin(message)
            except Exception as error:
                future = Future()
                future.set_exception(error)
            future.add_done_callback(partial(self._reply_soon, message))

    async def collect(self) -> bytes:
        """The replies so far, after a short wait for one. The calls are also the coordinator's sign of life."""
        self._hear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_replies.wait(), self._terms.patience / 10)
            await asyncio.wait_for(self._has_plenty.wait(), _LINGER_SECONDS)
        self._hear()
        replies, self._replies = self._replies, []
        self._has_replies.clear()
        self._has_plenty.clear()
        return pickle.dumps(replies)

    async def close(self) -> None:
        self._watch.cancel()
        await asyncio.wait([self._watch])

    def _begin(self, message: Message) -> Future[Any]:
        if message.kind == Kind.CALL:
            return self._pages[message.page].call(pickle.loads(message.payload))
        if message.kind == Kind.CLOSE:
            self._pages.pop(message.page).close()
            closed: Future[None] = Future()
            closed.set_result(None)
            return closed
        job: Job = pickle.loads(message.payload)
        if job.settings and job.settings.ca_file and job.settings.ca_file == self._terms.settings.ca_file:
            job = replace(job, settings=replace(job.settings, ca_file=self._settings.ca_file))
        return self._executor.open(job) if message.kind == Kind.OPEN else self._executor.submit(job)

    def _reply_soon(self, request: Message, future: Future[Any]) -> None:
        """On the local executor's thread."""
        self._loop.call_soon_threadsafe(self._reply, request, future)

    def _reply(self, request: Message, future: Future[Any]) -> None:
        error = future.exception()
        value: Any = future.result() if error is None else error
        if request.kind == Kind.OPEN and error is None:
            self._pages[request.task], value = value, value.result
        self._unanswered -= 1
        self._replies.append(Message(Kind.RESULT if error is None else Kind.ERROR, request.task, payload=pack(value)))
        self._has_replies.set()
        if 2 * len(self._replies) >= self._unanswered:
            self._has_plenty.set()

    def _hear(self) -> None:
        if self._watch.done():
            raise WorkerError("it had given the run up")
        self._last_heard = time.monotonic()

    async def _close_when_forgotten(self) -> None:
        """Sooner than the coordinator gives this machine up, so that no site is served from two at once."""
        try:
            while (left := self._last_heard + self._terms.patience * 0.8 - time.monotonic()) > 0:
                await asyncio.sleep(left)
        finally:  # A Dask worker that shuts down cancels this too.
            self._executor.close()
            shutil.rmtree(self._folder, ignore_errors=True)
