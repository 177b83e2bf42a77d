"""glibc's allocator, which Python has no way to tune."""

import ctypes

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Each thread would get a heap of its own, whose 64 MB count against a cap even while they are unused."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)
