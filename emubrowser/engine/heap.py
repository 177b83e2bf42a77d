"""The C library's allocator, in which the engine and the parser keep everything."""

from __future__ import annotations

import ctypes

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LIBC = ctypes.CDLL(None)


def tune_heap() -> None:
    """For a process of our own, before it has threads. Only glibc has these settings, or needs them.

    It would give each thread an arena, and every arena would grow to fit the largest page. It would also hand memory
    back after each page, only to fault it in again for the next.
    """
    if (mallopt := getattr(_LIBC, "mallopt", None)) is not None:
        mallopt(_ARENA_MAX, 1)
        mallopt(_TRIM_THRESHOLD, 16 << 20)
        mallopt(_MMAP_THRESHOLD, 4 << 20)


def trim_heap() -> None:
    """Hand back the holes that a large page has left."""
    if (malloc_trim := getattr(_LIBC, "malloc_trim", None)) is not None:
        malloc_trim(ctypes.c_size_t(0))
