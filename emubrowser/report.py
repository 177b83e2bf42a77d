"""What happened while a page was rendered, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class ScriptFailure:
    message: str
    url: str
    line: int
    column: int


@dataclass(frozen=True)
class ConsoleMessage:
    level: str
    text: str


@dataclass(frozen=True)
class RequestRecord:
    """One request, or one hop of a redirect."""

    url: str
    method: str
    destination: str
    outcome: Literal["fetched", "cached", "blocked", "failed"]
    status: int = 0
    wire_bytes: int = 0
    saved_bytes: int = 0
    reason: str = ""


@dataclass
class Report:
    ended: str = "settled"
    """Why the page ended, in words."""
    limit: str | None = None
    """The limit that cut the page short, such as "timeout" or "wait_for"; None if it settled."""
    errors: list[ScriptFailure] = field(default_factory=list)
    console: list[ConsoleMessage] = field(default_factory=list)
    requests: list[RequestRecord] = field(default_factory=list)
    missing_apis: list[str] = field(default_factory=list)
    timings: dict[str, float] = field(default_factory=dict)
    """Milliseconds: `total` and `network` (waiting) in real time, `cpu`, `script`, and `page` on the page's clock."""
