"""Why a fetch gave no response. Whoever finds the cause raises it; the session adds the URL."""

from __future__ import annotations

from hostobjects.network import NetworkError, NetworkTimeout

_LONGEST_URL_SHOWN = 200


class Failure(NetworkError):
    url = ""

    def __init__(self, cause: str, *, limit: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.limit = limit
        """The setting that stopped the request, such as "max_bytes"."""

    def __str__(self) -> str:
        shown = self.url if len(self.url) <= _LONGEST_URL_SHOWN else self.url[:_LONGEST_URL_SHOWN] + "..."
        return f"{shown}: {self.cause}" if shown else self.cause


class Blocked(Failure):
    """A policy forbids the request, or the page may not see its response."""


class Unreachable(Failure):
    """No connection could be made."""


class Dropped(Failure):
    """The connection or the name lookup broke off, so another attempt may succeed."""


class TimedOut(Failure, NetworkTimeout):
    """The request's timeout or the page's deadline passed."""


class Cancelled(Failure):
    """Nobody wants the response any more."""
