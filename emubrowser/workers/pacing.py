"""How many pages a worker keeps in flight, and when it collects their garbage."""

from __future__ import annotations

import gc
import sys
import time

WIDEN_SECONDS = 0.01
_NARROW_SECONDS = 0.05
_BLOCKS_BETWEEN_FULL_COLLECTIONS = 100_000
_PAGES_BETWEEN_FULL_COLLECTIONS = 100


class Width:
    """Just enough pages to fill the waits for the network: each further one costs memory and thread switches."""

    def __init__(self) -> None:
        self.running = 0
        self._widened = self._narrowed = 0.0

    def widen(self, is_computing: bool) -> bool:
        """Whether a waiting page should start beside the others."""
        now = time.monotonic()
        if self.running and (is_computing or now - self._widened < WIDEN_SECONDS):
            return False
        self._widened = now
        self.running += 1
        return True

    def narrow(self, is_computing: bool) -> bool:
        """Whether a page that has finished should go without a successor."""
        now = time.monotonic()
        if self.running == 1 or not is_computing or now - self._narrowed < _NARROW_SECONDS:
            return False
        self._narrowed = now
        return True


class Sweeper:
    """Python's collector is off in a worker, since a page is one big cycle that is best met once, young and dead.

    Pages that were in flight during a sweep grow old, and wait for a full collection.
    """

    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()
        self._pages = 0

    def sweep(self) -> None:
        gc.collect(0)
        self._pages += 1
        has_grown = sys.getallocatedblocks() - self._blocks > _BLOCKS_BETWEEN_FULL_COLLECTIONS
        if has_grown or self._pages >= _PAGES_BETWEEN_FULL_COLLECTIONS:
            gc.collect()
            self._blocks, self._pages = sys.getallocatedblocks(), 0
