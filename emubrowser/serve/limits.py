"""The bounds on what clients can make the servers hold."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from emubrowser.errors import Overloaded
from emubrowser.serve.refusals import Refusal
from emubrowser.settings import check_types, describe_size, option

LONGEST_HEAD = 256 << 10
"""Bytes in the lines of one request."""


@dataclass(frozen=True)
class Limits:
    max_queue: int = option(256, "the most pages that may be running or waiting", "COUNT", least=1)
    max_connections: int = option(512, "the most connections to each port", "COUNT", least=1)
    max_sessions: int = option(64, "the most pages that may be kept with CONTINUE", "COUNT")
    max_body: int = option(16 << 20, "the largest body of a request", "SIZE", least=1)
    idle: int = option(120, "how long to wait for a client to send or to read", "SECONDS", least=1)

    def __post_init__(self) -> None:
        check_types(self)

    def check_size(self, size: int) -> None:
        if size > self.max_body:
            limit = describe_size(self.max_body)
            raise Refusal(413, f"the request is larger than {limit}; the server's --max-body raises the limit")


class Quota:
    """Refuses at once, instead of queueing."""

    def __init__(self, most: int, complaint: str) -> None:
        self.used = 0
        self._most, self._complaint = most, complaint

    @contextmanager
    def taken(self, amount: int = 1) -> Iterator[None]:
        if self.used + amount > self._most:
            raise Overloaded(f"{self._complaint}; try again later")
        self.used += amount
        try:
            yield
        finally:
            self.used -= amount
