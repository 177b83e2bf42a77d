"""Keeps Python's cycle collector out of a page's way."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A DOM is one big cycle that lives as long as its page.

    Collecting meanwhile would walk it many times and then promote it to the oldest generation, where only a full
    collection frees it. Paused, the collector meets it once, young and dead.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
