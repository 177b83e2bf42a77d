"""A page that a worker holds open, on this machine or another."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from emubrowser.errors import EmuBrowserError, UsageError
from emubrowser.workers.messages import Kind

if TYPE_CHECKING:
    from emubrowser.workers.visit import Visit


class HeldPage:
    def __init__(self, request: Callable[[Kind, object], Future[Any]], result: Any) -> None:
        self.result = result
        self._request = request
        self._is_closed = False

    def call(self, function: Callable[[Visit], Any]) -> Future[Any]:
        if self._is_closed:
            raise UsageError("the page is closed")
        return self._request(Kind.CALL, function)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            with suppress(EmuBrowserError):
                self._request(Kind.CLOSE, None)
