"""A Dask worker as the coordinator sees it. All of this runs on the executor's event loop."""

from __future__ import annotations

import asyncio
import pickle
import pkgutil
import sys
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from emubrowser.cluster.station import Station
from emubrowser.cluster.terms import Terms
from emubrowser.errors import EmuBrowserError
from emubrowser.version import VERSION
from emubrowser.workers.messages import Kind, Message

_CLOSING_SECONDS = 3
_MUST_MATCH = [
    # Dask only warns of another Python, but cloudpickle sends the user's functions as bytecode.
    ("Python", "sys:implementation.cache_tag", sys.implementation.cache_tag),
    ("emubrowser", "emubrowser.version:VERSION", VERSION),
]


@dataclass(eq=False)
class Order:
    message: Message
    name: str
    site: str | None
    is_repeatable: bool = False
    future: Future[Any] = field(default_factory=Future)
    machines_lost: int = 0

    @property
    def starts_page(self) -> bool:
        return self.message.kind in (Kind.RUN, Kind.OPEN)

    def fail(self, error: BaseException) -> None:
        with suppress(InvalidStateError):  # It was cancelled.
            self.future.set_exception(error)


class Machine:
    def __init__(self, address: str, terms: Terms) -> None:
        self.address, self._terms = address, terms
        self.capacity = self.sites_given = 0
        self.is_gone = False
        self.has_left = asyncio.Event()
        """The scheduler no longer lists it."""
        self.waiting: deque[Order] = deque()
        """Pages beyond its capacity stay here, where losing the machine costs them nothing."""
        self.sent: dict[int, Order] = {}
        self._has_news = asyncio.Event()
        self._claim: Any = None
        """Dask keeps an actor for as long as its future is held."""
        self._station: Any = None

    @property
    def load(self) -> float:
        return (len(self.waiting) + len(self.sent)) / self.capacity

    def give(self, order: Order) -> None:
        self.waiting.append(order)
        self._has_news.set()

    async def connect(self, client: Any) -> None:
        async with asyncio.timeout(self._terms.patience):
            # Asked with the standard library alone, since a worker cannot even unpickle a task of ours without us.
            for what, name, own in _MUST_MATCH:
                theirs = (await client.run(pkgutil.resolve_name, name, workers=[self.address]))[self.address]
                if theirs != own:
                    raise EmuBrowserError(f"it has {what} {theirs}, and this is {own}")
            self._claim = client.submit(Station, actor=True, pure=False, workers=[self.address])
            station = await self._claim
            self.capacity = await station.start(pickle.dumps(self._terms))
            self._station = station

    async def serve(self, first_url: Callable[[], str | None], finish: Callable[[Order, Message | None], None]) -> None:
        """Returns once the machine is lost. `finish` gets each order with its reply, or None if it was cancelled."""
        await _race(self._send(first_url, finish), self._receive(finish), self.has_left.wait())

    async def close(self) -> None:
        """A station that does not hear this closes by itself."""
        if self._station is not None and not self.has_left.is_set():
            await _race(self._close_station(), self.has_left.wait(), asyncio.sleep(_CLOSING_SECONDS))
        self._station = self._claim = None

    async def _close_station(self) -> None:
        await self._station.close()

    async def _send(self, first_url: Callable[[], str | None], finish: Callable[[Order, Message | None], None]) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            messages = []
            while self.waiting and len(self.sent) < self.capacity:
                order = self.waiting.popleft()
                if order.future.running() or order.future.set_running_or_notify_cancel():
                    self.sent[order.message.task] = order
                    messages.append(order.message)
                else:
                    finish(order, None)
            if messages:
                await asyncio.wait_for(self._station.take(pickle.dumps(messages), first_url()), self._terms.patience)

    async def _receive(self, finish: Callable[[Order, Message | None], None]) -> None:
        while True:
            for reply in pickle.loads(await asyncio.wait_for(self._station.collect(), self._terms.patience)):
                finish(self.sent.pop(reply.task), reply)
            self._has_news.set()


async def _race(*runners: Coroutine[Any, Any, object]) -> None:
    """Until the first has returned or failed."""
    tasks = [asyncio.create_task(runner) for runner in runners]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
