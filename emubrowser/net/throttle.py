"""Politeness to each host: a limit on requests in flight, and a delay between pages."""

from __future__ import annotations

import os
import struct
import sys
import threading
import time
import zlib

from emubrowser.net.disk import open_private
from emubrowser.net.flight import SLICE, Flight
from emubrowser.settings import Settings

if sys.platform != "win32":  # There, no file is ever shared.
    import fcntl

Slot = tuple[str, int]

_POLL = 0.004
_TIME = struct.Struct("d")
_TIME_CELLS = 1 << 20
_FIRST_SLOT = _TIME_CELLS * _TIME.size


class Throttle:
    """Processes that are given the same `shared_file` keep the limits together.

    A slot is a lock on one byte past the file's end, which the kernel frees if its holder dies. The file itself is a
    sparse table, by hash of the host, of the time when the last page began. Such locks do not exclude a process's own
    threads, so those are counted in memory. The file lasts for one run.
    """

    def __init__(self, settings: Settings, shared_file: str | None) -> None:
        self._per_host = settings.per_host
        self._delay = settings.delay
        self._descriptor = None if shared_file is None else open_private(shared_file, os.O_CREAT | os.O_RDWR)
        self._changed = threading.Condition()
        self._taken: set[Slot] = set()
        self._last_page: dict[str, float] = {}

    def acquire(self, host: str, flight: Flight, is_page: bool) -> Slot:
        """Waiting for other pages' requests does not count against this page's deadline."""
        with self._changed:
            while True:
                since, pause = time.monotonic(), SLICE if self._descriptor is None else _POLL
                if (slot := self._take_slot(host)) is not None:
                    early = self._claim_turn(host) if is_page and self._delay else 0
                    if not early:
                        flight.lifetime.slots_held += 1
                        return slot
                    self._free(slot)
                    pause = min(early, SLICE)
                self._changed.wait(pause)
                if not flight.lifetime.slots_held:
                    flight.lifetime.excuse(since)
                flight.remaining()

    def release(self, slot: Slot, flight: Flight) -> None:
        with self._changed:
            flight.lifetime.slots_held -= 1
            self._free(slot)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            if self._descriptor is not None:
                os.close(self._descriptor)
                self._descriptor = None

    def _take_slot(self, host: str) -> Slot | None:
        for number in range(self._per_host):
            slot = host, number
            if slot in self._taken:
                continue
            if self._descriptor is not None:
                try:
                    fcntl.lockf(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, self._offset(slot))
                except (BlockingIOError, PermissionError):
                    continue
            self._taken.add(slot)
            return slot
        return None

    def _free(self, slot: Slot) -> None:
        self._taken.remove(slot)
        if self._descriptor is not None:
            fcntl.lockf(self._descriptor, fcntl.LOCK_UN, 1, self._offset(slot))

    def _offset(self, slot: Slot) -> int:
        return _FIRST_SLOT + zlib.crc32(slot[0].encode()) * self._per_host + slot[1]

    def _claim_turn(self, host: str) -> float:
        """0 if a page may begin now, or else how many seconds too early it is."""
        if self._descriptor is None:
            now = time.monotonic()
            self._last_page = {other: then for other, then in self._last_page.items() if now - then < self._delay}
            if host in self._last_page:
                return self._last_page[host] + self._delay - now
            self._last_page[host] = now
            return 0
        cell = zlib.crc32(host.encode()) % _TIME_CELLS * _TIME.size
        fcntl.lockf(self._descriptor, fcntl.LOCK_EX, _TIME.size, cell)
        try:
            now = time.monotonic()
            (then,) = _TIME.unpack(os.pread(self._descriptor, _TIME.size, cell).ljust(_TIME.size, b"\0"))
            if then and 0 <= now - then < self._delay:
                return float(then + self._delay - now)
            os.pwrite(self._descriptor, _TIME.pack(now), cell)
            return 0
        finally:
            fcntl.lockf(self._descriptor, fcntl.LOCK_UN, _TIME.size, cell)
