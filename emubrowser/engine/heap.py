"""The C library's allocator, in which the engine and the parser keep everything."""

from __future__ import annotations

import ctypes

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LIBC = ctypes.CDLL(None)


def share_one_heap() -> None:
    """Each thread would get an arena, which grows to fit the largest page and counts 64 MB against a cap unused."""
    _set_option(_ARENA_MAX, 1)


def tune_heap() -> None:
    """For a process of our own, before it has threads.

    Memory would be handed back after each page, only to be faulted in again for the next.
    """
    share_one_heap()
    _set_option(_TRIM_THRESHOLD, 16 << 20)
    _set_option(_MMAP_THRESHOLD, 4 << 20)


def trim_heap() -> None:
    """Hand back the holes that a large page has left."""
    if (malloc_trim := getattr(_LIBC, "malloc_trim", None)) is not None:
        malloc_trim(ctypes.c_size_t(0))


def _set_option(option: int, value: int) -> None:
    """Only glibc has these settings, or needs them."""
    if (mallopt := getattr(_LIBC, "mallopt", None)) is not None:
        mallopt(option, value)
