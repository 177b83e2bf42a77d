"""The machines of a run, as they come and go. All of this runs on the executor's event loop."""

from __future__ import annotations

import asyncio
import logging
import pickle
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from emubrowser.cluster.machine import Machine, Order
from emubrowser.cluster.placement import Placement
from emubrowser.cluster.terms import Terms
from emubrowser.errors import EmuBrowserError, WorkerError
from emubrowser.workers.messages import Kind, Message

_MOST_MACHINES_LOST = 3
"""A page that was on this many may be what brings them down."""
_ROLL_CALL_SECONDS = 0.5

_log = logging.getLogger("emubrowser.cluster")


class Fleet:
    def __init__(self, address: str, terms: Terms, handle_for: Callable[[Machine, Order, Any], object]) -> None:
        self.capacity = 1
        self.first_url: str | None = None
        self._address, self._terms, self._handle_for = address, terms, handle_for
        self._machines: dict[str, Machine] = {}
        self._usable: list[Machine] = []
        self._homeless: list[Order] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._connecting = 0
        self._has_new_orders = False
        self._refusal: str | None = None
        self._error: BaseException | None = None

    async def muster(self, client: Any) -> None:
        """Waits for the workers that are there, so that the first sites do not all go to the quickest."""
        deadline = time.monotonic() + self._terms.patience / 3
        while not (addresses := await self._roll_call(client)) and time.monotonic() < deadline:
            await asyncio.sleep(_ROLL_CALL_SECONDS)
        self._placement: Placement[Machine] = Placement(self._terms.settings, len(addresses))
        self._terms = replace(self._terms, settings=replace(self._terms.settings, per_host=self._placement.per_host))
        self._update(client, addresses)
        deadline = time.monotonic() + self._terms.patience / 3
        while self._connecting and not (self._usable and time.monotonic() > deadline):
            await asyncio.sleep(0.01)
        if not self._usable:
            raise self._no_workers()

    async def watch(self, client: Any) -> None:
        """Until it is cancelled, or raises because the run cannot go on."""
        last_staffed = time.monotonic()
        while True:
            await asyncio.sleep(_ROLL_CALL_SECONDS)
            self._update(client, await self._roll_call(client))
            if self._has_new_orders or any(machine.load for machine in self._usable):
                # The scheduler sees no call to an actor, and one with an idle timeout would close in mid-run.
                client.submit(int, pure=False)
            self._has_new_orders = False
            if self._usable:
                last_staffed = time.monotonic()
            elif time.monotonic() - last_staffed > 2 * self._terms.patience:
                raise self._no_workers()

    async def disband(self, error: BaseException) -> None:
        self._error = error
        machines, orders = list(self._machines.values()), self._homeless
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for machine in machines:
            orders += [*machine.sent.values(), *machine.waiting]
        for order in orders:
            order.fail(error)
        await asyncio.gather(*(machine.close() for machine in machines))

    def route(self, order: Order, machine: Machine | None = None) -> None:
        """`machine` is the one that holds the open page which the order is about."""
        self._has_new_orders = True
        if self._error is not None:
            order.fail(self._error)
        elif machine is None and not self._usable:
            self._homeless.append(order)
        elif machine is not None and machine.is_gone:
            self._give_up(order, machine)
        else:
            (machine or self._placement.place(order.site, self._usable)).give(order)

    async def _roll_call(self, client: Any) -> list[str]:
        try:
            return list(await asyncio.wait_for(client.nthreads(), self._terms.patience))
        except Exception as error:
            raise EmuBrowserError(f"lost the Dask scheduler at {self._address}") from error

    def _update(self, client: Any, addresses: list[str]) -> None:
        for address in self._machines.keys() - addresses:
            self._machines[address].has_left.set()
        for address in addresses - self._machines.keys():
            machine = self._machines[address] = Machine(address, self._terms)
            self._connecting += 1
            task = asyncio.create_task(self._employ(client, machine))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _employ(self, client: Any, machine: Machine) -> None:
        """When this is over, the next roll call tries the address afresh if it is still listed."""
        try:
            await machine.connect(client)
        except Exception as error:
            await machine.close()
            self._connecting -= 1
            self._refusal = f"cannot use the Dask worker {machine.address}: {_reason(error)}"
            _log.warning("emubrowser: %s", self._refusal)
            await asyncio.sleep(self._terms.patience)
        else:
            self._connecting -= 1
            self._set_usable([*self._usable, machine])
            await machine.serve(lambda: self.first_url, partial(self._finish, machine))
            _log.warning("emubrowser: lost the Dask worker %s; its pages go to others", machine.address)
            await machine.close()
            # It may have asked for a page a moment ago.
            await asyncio.sleep(self._terms.settings.delay)
            self._evacuate(machine)
        del self._machines[machine.address]

    def _set_usable(self, machines: list[Machine]) -> None:
        self._usable, self.capacity = machines, max(1, sum(machine.capacity for machine in machines))
        homeless, self._homeless = self._homeless, []
        for order in homeless:
            self.route(order)

    def _evacuate(self, machine: Machine) -> None:
        machine.is_gone = True
        self._set_usable([other for other in self._usable if other is not machine])
        orders = [*machine.sent.values(), *machine.waiting]
        for order in orders:
            was_sent = order.message.task in machine.sent
            order.machines_lost += was_sent
            may_repeat = order.is_repeatable and order.machines_lost < _MOST_MACHINES_LOST
            if order.starts_page and (may_repeat or not was_sent):
                self._placement.release(order.site)
                self.route(order)
            else:
                self._give_up(order, machine)
        machine.sent.clear()
        machine.waiting.clear()

    def _give_up(self, order: Order, machine: Machine) -> None:
        if order.message.kind != Kind.CALL:
            self._placement.release(order.site)
        order.fail(WorkerError(f"{order.name}: its machine ({machine.address}) was lost"))

    def _finish(self, machine: Machine, order: Order, reply: Message | None) -> None:
        kind, is_open = order.message.kind, False
        if reply is not None:
            try:
                value = pickle.loads(reply.payload)
            except Exception as error:
                reply, value = Message(Kind.ERROR), error
            if reply.kind == Kind.ERROR:
                order.fail(value)
            else:
                is_open = kind == Kind.OPEN
                order.future.set_result(self._handle_for(machine, order, value) if is_open else value)
        if kind != Kind.CALL and not is_open:
            self._placement.release(order.site)

    def _no_workers(self) -> EmuBrowserError:
        advice = self._refusal or f"start one with: dask worker {self._address}"
        return EmuBrowserError(f"the Dask cluster at {self._address} has no usable worker; {advice}")


def _reason(error: Exception) -> str:
    if isinstance(error, ImportError):
        return f"{error}; install emubrowser there with: pip install 'emubrowser[dask]'"
    if isinstance(error, OSError):
        return "this machine cannot reach it"
    return str(error).partition("\n")[0] or type(error).__name__
