"""Which machine renders a site's pages.

A site stays with one machine, where its scripts are cached, and whose own limits for each host are then the cluster's.
"""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from emubrowser.settings import Settings

_REQUESTS_PER_MACHINE = 6
"""A site gets a further machine only if each can still have this many requests in flight to a host."""
_SITES_REMEMBERED = 100_000


class Loaded(Protocol):
    is_gone: bool
    sites_given: int

    @property
    def load(self) -> float:
        """1 when it has just enough pages to be busy."""


M = TypeVar("M", bound=Loaded)


@dataclass(slots=True)
class _Site(Generic[M]):
    homes: list[M] = field(default_factory=list)
    pages: int = 0
    rested_at: float = 0.0


class Placement(Generic[M]):
    def __init__(self, settings: Settings, machines: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._delay, self._clock = settings.delay, clock
        self._most_homes = 1 if self._delay else max(1, min(machines, settings.per_host // _REQUESTS_PER_MACHINE))
        self.per_host = settings.per_host // self._most_homes
        """Each machine's share."""
        self._sites: OrderedDict[str, _Site[M]] = OrderedDict()

    def place(self, name: str | None, machines: Sequence[M]) -> M:
        """The page counts until it is released. One that is not from the web has no site, and may go anywhere."""
        if name is None:
            return min(machines, key=_burden)
        site = self._site(name)
        site.homes = [home for home in site.homes if not home.is_gone]
        if self._is_at_rest(site) and all(home.load >= 1 for home in site.homes):
            site.homes = [home for home in site.homes if home.load <= min(machine.load for machine in machines)]
        if len(site.homes) < self._most_homes and site.pages >= self.per_host * len(site.homes):
            newcomer = min((machine for machine in machines if machine not in site.homes), key=_burden, default=None)
            if newcomer is not None:
                newcomer.sites_given += 1
                site.homes.append(newcomer)
        site.pages += 1
        return min(site.homes, key=_burden)

    def release(self, name: str | None) -> None:
        if name is not None:
            site = self._sites[name]
            site.pages -= 1
            site.rested_at = self._clock() + self._delay

    def _site(self, name: str) -> _Site[M]:
        if name not in self._sites:
            if len(self._sites) >= _SITES_REMEMBERED:
                oldest, site = self._sites.popitem(last=False)
                if not self._is_at_rest(site):
                    self._sites[oldest] = site
            self._sites[name] = _Site()
        self._sites.move_to_end(name)
        return self._sites[name]

    def _is_at_rest(self, site: _Site[M]) -> bool:
        """Only then can it move without a host seeing two machines at once, or too short a gap."""
        return not site.pages and site.rested_at <= self._clock()


def _burden(machine: Loaded) -> tuple[float, int]:
    return machine.load, machine.sites_given
