"""When each origin may be asked for its next page."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

_FIRST_BACK_OFF, _LONGEST_BACK_OFF = 0.5, 30.0
_LONGEST_RETRY_AFTER = 3600.0
_HOSTS_BETWEEN_SWEEPS = 1000


@dataclass(slots=True)
class _Host:
    active: int = 0
    ready_at: float = 0.0
    delay: float = 0.0
    back_off: float = 0.0
    is_held: bool = False


class Pacing:
    """An origin with a delay gets one page at a time, and the delay counts from the end of the last.

    So the gap that its server sees is never shorter, however long a page waited for a worker.
    """

    def __init__(self, most_active: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most_active, self._clock = most_active, clock
        self._hosts: dict[str, _Host] = {}
        self._sweep_at, self._awaited = _HOSTS_BETWEEN_SWEEPS, math.inf

    def is_ready(self, origin: str) -> bool:
        host = self._hosts.get(origin)
        if host is None:
            return True
        most = 1 if host.delay or host.back_off or host.is_held else self._most_active
        if host.ready_at > self._clock():
            self._awaited = min(self._awaited, host.ready_at)
            return False
        return host.active < most

    def seconds_until_next(self) -> float | None:
        """Until the first of the origins that were not ready, since the last call, has rested. None if none was."""
        awaited, self._awaited = self._awaited, math.inf
        return None if awaited == math.inf else max(0, awaited - self._clock())

    def begin(self, origin: str, alone: bool = False) -> None:
        if len(self._hosts) >= self._sweep_at:
            now = self._clock()
            self._hosts = {name: host for name, host in self._hosts.items() if host.active or host.ready_at > now}
            self._sweep_at = len(self._hosts) + _HOSTS_BETWEEN_SWEEPS
        host = self._hosts.setdefault(origin, _Host())
        host.active += 1
        host.is_held = alone

    def end(self, origin: str, delay: float, is_strained: bool = False, retry_after: float = 0.0) -> float:
        """Strain doubles the back-off and each good answer halves it. Gives the seconds that the origin now rests."""
        host, now = self._hosts[origin], self._clock()
        host.active -= 1
        host.delay, host.is_held = delay, False
        if not is_strained:
            host.back_off = host.back_off / 2 if host.back_off > _FIRST_BACK_OFF else 0.0
        elif host.ready_at <= now or not host.back_off:  # Pages that were in flight together count once.
            host.back_off = min(max(_FIRST_BACK_OFF, 2 * host.back_off), _LONGEST_BACK_OFF)
        rest = max(delay, host.back_off, min(retry_after, _LONGEST_RETRY_AFTER))
        host.ready_at = max(host.ready_at, now + rest)
        return rest

    def abandon_active(self) -> None:
        for host in self._hosts.values():
            host.active, host.is_held = 0, False
