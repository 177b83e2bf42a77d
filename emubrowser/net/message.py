"""One HTTP request and its answer, as they pass between the session, the cache and the network."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from emubrowser.net.addresses import Target
from emubrowser.net.failures import Failure
from hostobjects.network import Destination, Response


@dataclass(slots=True)
class Message:
    """A request with every header decided."""

    method: str
    target: Target
    headers: dict[str, str]
    body: bytes | None
    destination: Destination
    use_cache: bool = False
    session: str = ""
    """Stands for the cookies and logins of whoever asks."""
    personal: bool = False
    """It carries cookies, a login or custom headers, so the answer may be meant for this session alone."""
    logged_in: bool = False
    """It carries a login or custom headers."""


@dataclass(slots=True)
class Answer:
    response: Response
    from_private_address: bool = False
    cached: bool = False
    saved_bytes: int = 0
    cut_short: Failure | None = None
    """Why a page's body is incomplete."""


BodyWatcher = Callable[[bytes], None]
Inspector = Callable[[Response], BodyWatcher | None]
"""Sees the head of a response before its body is read. It may raise, or ask for the body piece by piece."""

REDIRECT_STATUSES = (301, 302, 303, 307, 308)


def is_redirect(response: Response) -> bool:
    return response.status in REDIRECT_STATUSES and response.header("location") is not None
