"""The coordinator's way to a Dask cluster. Other threads only leave orders for the one that runs the event loop."""

from __future__ import annotations

import asyncio
import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any

import distributed

from emubrowser.cluster.fleet import Fleet
from emubrowser.cluster.machine import Machine, Order
from emubrowser.cluster.terms import Terms
from emubrowser.errors import EmuBrowserError, UsageError, WorkerError
from emubrowser.net.addresses import target_of, user_url
from emubrowser.net.sites import registrable_domain
from emubrowser.settings import Settings
from emubrowser.workers.handle import HeldPage
from emubrowser.workers.job import Job, PageHandle, check_worker_count
from emubrowser.workers.messages import Kind, Message, pack_for_worker


class ClusterExecutor:
    """Blocks until the cluster is ready. `workers` is for each Dask worker, and by default its number of threads.

    A machine that is silent for `patience` seconds is lost. A run waits a third of that for the cluster to come up,
    and twice that when it is left without any machine.
    """

    def __init__(self, address: str, settings: Settings, *, workers: int | None = None, patience: float = 30) -> None:
        check_worker_count(workers)
        _check_address(address)
        self._address, self._settings, self._patience = address, settings, patience
        self._fleet = Fleet(address, Terms.gather(settings, workers, patience), self._handle_for)
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._is_closed = False
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._ready: Future[None] = Future()
        self._thread = threading.Thread(target=self._run_loop, name="emubrowser cluster", daemon=True)
        self._thread.start()
        try:
            self._ready.result()
        except BaseException:
            self.close()
            raise

    @property
    def capacity(self) -> int:
        return self._fleet.capacity

    def submit(self, job: Job) -> Future[Any]:
        return self._start(Kind.RUN, job)

    def open(self, job: Job) -> Future[PageHandle]:
        return self._start(Kind.OPEN, job)

    def close(self) -> None:
        with self._lock:
            if self._is_closed:
                return
            self._is_closed = True
            self._loop.call_soon_threadsafe(self._closing.set)
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _message(self, kind: Kind, page: int, content: object) -> Message:
        return Message(kind, next(self._numbers), page, pack_for_worker(content))

    def _request(self, order: Order, machine: Machine | None = None) -> Future[Any]:
        with self._lock:
            if self._is_closed:
                raise UsageError("the browser is closed")
            self._loop.call_soon_threadsafe(self._fleet.route, order, machine)
        return order.future

    def _start(self, kind: Kind, job: Job) -> Future[Any]:
        if job.shares_session:
            raise UsageError("with --share-session or --cookie-jar a batch runs on one worker; leave out --scheduler")
        site = None
        with suppress(UsageError):  # The job reports a bad URL, in its own way.
            # Resolved here, since a worker has another working folder.
            job = replace(job, url=job.url and user_url(job.url))
            if (target := target_of(job.url or "")) is not None:
                site = registrable_domain(target.host) or target.host
                self._fleet.first_url = self._fleet.first_url or job.url
        is_repeatable = job.repeatable and ((job.settings or self._settings).only_reads or job.markup is not None)
        return self._request(Order(self._message(kind, 0, job), job.url or "the page", site, is_repeatable))

    def _handle_for(self, machine: Machine, opening: Order, result: Any) -> PageHandle:
        page, name, site = opening.message.task, opening.name, opening.site

        def request(kind: Kind, content: object) -> Future[Any]:
            return self._request(Order(self._message(kind, page, content), name, site), machine)

        return HeldPage(request, result)

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._run_until_closed())

    async def _run_until_closed(self) -> None:
        """The loop outlives a failed cluster, so that later orders are told of the failure."""
        work = asyncio.create_task(self._work())
        await self._closing.wait()
        work.cancel()
        await asyncio.wait([work])

    async def _work(self) -> None:
        error: BaseException = WorkerError("the browser was closed before the page was done")
        client: Any = None
        try:
            client = await self._connect()
            with client.as_current():  # An actor finds its client there.
                await self._fleet.muster(client)
                self._ready.set_result(None)
                await self._fleet.watch(client)
        except Exception as cause:
            error = cause
        finally:
            await self._fleet.disband(error)
            if client is not None:
                await client.close()
            if not self._ready.done():
                self._ready.set_exception(error)

    async def _connect(self) -> Any:
        # Through the scheduler, every call to an actor would take a new connection.
        options = {"asynchronous": True, "set_as_default": False, "direct_to_workers": True}
        connect: Callable[..., Any] = distributed.Client
        try:
            client = connect(self._address, name="emubrowser", timeout=self._patience / 3, **options)
            try:
                async with asyncio.timeout(self._patience):  # Dask's own timeout does not cover its handshake.
                    return await client
            except TimeoutError:
                await client.close()
                raise
        except OSError:
            raise EmuBrowserError(
                f"no Dask scheduler answers at {self._address}; start one with: dask scheduler"
            ) from None
        except Exception as error:
            raise EmuBrowserError(f"cannot connect to the Dask scheduler at {self._address}: {error}") from None


def _check_address(address: str) -> None:
    scheme, _, place = address.rpartition("://")
    host, _, port = place.rpartition(":")
    if scheme not in ("", "tcp", "tls") or not host or not port.isdecimal() or not 0 < int(port) < 1 << 16:
        raise UsageError(f"the scheduler's address must be like tcp://10.0.0.1:8786 or tls://..., not {address!r}")
