"""How much memory a page has taken. The engine counts its own, but not the DOM or anything else that Python holds."""

from __future__ import annotations

import gc
import mmap
import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emubrowser.loading.turns import Turns
    from emubrowser.net.session import Session

_UNTIDY_BYTES = 128 << 20
_CACHED_FUNCTION = type(cache(int))
_RESERVE_BYTES = 32 << 20
_reserve: list[mmap.mmap] = []
"""Untouched memory that is given up when the system refuses more, so that the page can still be stopped and shown."""


@cache
def prepare_for_cap() -> bool:
    """Whether the process is under `ulimit -v` or `-d`. Call it before starting threads."""
    if sys.platform != "linux":
        return False
    from resource import RLIM_INFINITY, RLIMIT_AS, RLIMIT_DATA, getrlimit

    if getrlimit(RLIMIT_AS)[0] == getrlimit(RLIMIT_DATA)[0] == RLIM_INFINITY:
        return False
    from emubrowser.engine.heap import share_one_heap

    share_one_heap()
    return True


def give_up_reserve() -> None:
    _reserve.clear()


def resident_bytes(process: int | str = "self") -> int:
    """Zero where there is no /proc, and for a process that has ended."""
    try:
        with open(f"/proc/{process}/statm", "rb", buffering=0) as file:
            return int(file.read().split()[1]) * mmap.PAGESIZE
    except OSError:
        return 0


class Growth:
    """Pages take turns to compute, so what the process gains during a page's turns is put down to that page."""

    _tidy_size = 0
    """The size of the process after it was last tidied."""

    def __init__(self, turns: Turns, session: Session) -> None:
        self._turns, self._session, self._handover = turns, session, turns.handover
        self.bytes = self._latest = 0

    def resume(self) -> None:
        """Before the page runs."""
        self._handover, size = self._turns.handover, resident_bytes()
        if Growth._tidy_size and size > Growth._tidy_size + _UNTIDY_BYTES:
            _drop_leftovers()
            Growth._tidy_size = size = resident_bytes()
        Growth._tidy_size, self._latest = min(Growth._tidy_size or size, size), size
        if not _reserve and prepare_for_cap():
            with suppress(OSError):
                _reserve.append(mmap.mmap(-1, _RESERVE_BYTES, mmap.MAP_PRIVATE))

    def sample(self) -> None:
        """If other pages have had turns since the last sample, only what came after them counts."""
        handover, size = self._turns.handover, resident_bytes()
        if self._turns.holder is self._session and self._turns.handover is handover:
            before = self._latest if handover is self._handover else handover.process_bytes
            self.bytes = max(0, self.bytes + size - before)
        self._handover, self._latest = handover, size


def _drop_leftovers() -> None:
    """Those of earlier pages: dead DOMs, and their strings in caches that bound only the number of entries."""
    for name, module in sys.modules.copy().items():
        for value in vars(module).copy().values() if name.startswith(("hostobjects.", "emubrowser.")) else ():
            if isinstance(value, _CACHED_FUNCTION) and value.cache_info().maxsize is not None:
                value.cache_clear()
    gc.collect()
