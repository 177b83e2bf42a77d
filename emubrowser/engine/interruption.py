"""Stopping a page that is deep in one call to a host object, where the engine's own interrupt is never polled."""

from __future__ import annotations

import ctypes
import sys
import traceback

from hostobjects.idl import Terminated

_SAFE_PACKAGES = ("hostobjects", "tinycss2")
"""They hold no lock, and nothing that outlives the page."""

_raise_in_thread = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)(
    ("PyThreadState_SetAsyncExc", ctypes.pythonapi)
)


class _Interrupted(Terminated):
    """The page has been stopped already, and keeps that reason."""

    def __init__(self) -> None:
        super().__init__("interrupted", "the page was interrupted")


def interrupt_host_object(thread_id: int) -> None:
    """Does nothing unless the thread is where an exception is harmless, so call it until the page has stopped."""
    stack = traceback.walk_stack(top := sys._current_frames()[thread_id])
    packages = [frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in stack]
    # The thread may have run on meanwhile, so look once more.
    if packages[0] in _SAFE_PACKAGES and "importlib" not in packages and sys._current_frames()[thread_id] is top:
        _raise_in_thread(thread_id, _Interrupted)
