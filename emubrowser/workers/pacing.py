"""How many pages a worker keeps in flight, and when it collects their garbage."""

from __future__ import annotations

import gc
import sys
import time
import weakref

from emubrowser.engine.heap import trim_heap

WIDEN_SECONDS = 0.01
_NARROW_SECONDS = 0.05
_IDLE = 0.1
"""The share of a core below which the pages in flight are all taken to be waiting."""
_BLOCKS_BETWEEN_FULL_COLLECTIONS = 100_000
_PAGES_BETWEEN_TRIMS = 128


class Width:
    """Just enough pages to fill the waits for the network: each further one costs memory and thread switches."""

    def __init__(self) -> None:
        self.running = 0
        self._looked = self._cpu = self._changed = 0.0

    def widen(self, is_computing: bool) -> bool:
        """Whether a waiting page should start beside the others."""
        now = time.monotonic()
        if self.running and now - self._looked < WIDEN_SECONDS:
            return False
        cpu = time.process_time()
        is_idle = not is_computing and cpu - self._cpu < _IDLE * (now - self._looked)
        self._looked, self._cpu = now, cpu
        if self.running and not is_idle:
            return False
        self._changed = now
        self.running += 1
        return True

    def narrow(self, is_computing: bool) -> bool:
        """Whether a page that has finished should go without a successor."""
        now = time.monotonic()
        if self.running == 1 or not is_computing or now - self._changed < _NARROW_SECONDS:
            return False
        self._changed = now
        return True


class Sweeper:
    """Python's collector is off in a worker, since a page is one big cycle that is best met once, young and dead.

    Pages that were in flight during a sweep grow old, and wait for a full collection.
    """

    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()
        self._pages = 0

    def sweep(self, page: weakref.ref[object]) -> None:
        """After `page` was closed."""
        gc.collect(0)
        self._pages += 1
        is_due = self._pages % _PAGES_BETWEEN_TRIMS == 0
        if is_due or (
            page() is not None and sys.getallocatedblocks() - self._blocks > _BLOCKS_BETWEEN_FULL_COLLECTIONS
        ):
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        if is_due:
            trim_heap()
