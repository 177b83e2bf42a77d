"""Requests and responses as plain data: the one seam between the web platform and the network."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

HeaderList = list[tuple[str, str]]
"""Names are in lower case. Values hold one character per byte."""

Destination = Literal["document", "frame", "script", "style", "worker", "data"]
Mode = Literal["navigate", "same-origin", "no-cors", "cors"]
Credentials = Literal["omit", "same-origin", "include"]
Redirect = Literal["follow", "error", "manual"]


class NetworkError(Exception):
    """There is no response that the page may see. The message names the URL and the cause, for the report."""


class NetworkTimeout(NetworkError):
    """The request's own timeout, or the page's deadline, passed."""


class NetworkAbort(NetworkError):
    """The window was stopped while the request was under way."""


@dataclass(slots=True)
class Request:
    """https://fetch.spec.whatwg.org/#concept-request"""

    url: str
    destination: Destination
    method: str = "GET"
    headers: HeaderList = field(default_factory=list)
    body: bytes | None = None
    mode: Mode = "no-cors"
    credentials: Credentials = "include"
    redirect: Redirect = "follow"
    use_cache: bool = True
    timeout: float | None = None
    """Seconds of real time."""
    origin: str | None = None
    """The serialized origin of whoever asks ("null" if opaque, "file://" for a file), or None for the user."""
    referrer: str | None = None
    referrer_policy: str = ""
    """If empty, that of the document that asks."""
    blob: Response | None = None
    """What a blob: URL stood for when the request was made, as pages revoke theirs at once."""
    top_url: str | None = None
    """The URL of the top-level document, for SameSite cookies."""


@dataclass(slots=True)
class Response:
    """https://fetch.spec.whatwg.org/#concept-response"""

    url: str
    status: int = 200
    reason: str = ""
    headers: HeaderList = field(default_factory=list)
    """For "data" requests, only the headers that the page may read."""
    body: bytes = b""
    kind: Literal["basic", "cors", "opaque", "opaqueredirect"] = "basic"
    """An opaque response to a "data" request is emptied. A script's is not, or it could not run."""
    redirected: bool = False

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def header(self, name: str) -> str | None:
        values = [value for key, value in self.headers if key == name]
        return ", ".join(values) if values else None


Progress = Callable[[Response, bytes], None]
"""Receives the head of a response of unknown length, and each piece of its body as it arrives."""


class SocketListener(Protocol):
    def opened(self, protocol: str) -> None: ...
    def received(self, message: str | bytes) -> None: ...
    def closed(self, code: int, reason: str, clean: bool) -> None: ...


class Socket(Protocol):
    """The sending end of a WebSocket. Neither method blocks."""

    def send(self, message: str | bytes) -> None: ...
    def close(self, code: int | None, reason: str) -> None: ...
