"""What happened while a page was rendered, as plain data."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

_TIMINGS = {
    "total": "in all",
    "network": "waiting for the network",
    "cpu": "of CPU",
    "script": "in scripts",
    "page": "on the page's clock",
}


@dataclass(frozen=True)
class ScriptFailure:
    message: str
    url: str
    line: int
    column: int

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (_shortened(self.url), self.line, self.column) if part)
        return f"{_shortened(self.message)} ({place})" if place else _shortened(self.message)


@dataclass(frozen=True)
class ConsoleMessage:
    level: str
    text: str

    def __str__(self) -> str:
        return f"{self.level}: {self.text}"


@dataclass(frozen=True)
class Dialog:
    kind: Literal["alert", "confirm", "prompt"]
    message: str
    accepted: bool

    def __str__(self) -> str:
        return f"{self.kind}, {'accepted' if self.accepted else 'dismissed'}: {_shortened(self.message)}"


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

    def __str__(self) -> str:
        size = f"{self.wire_bytes:,} B"
        line = f"{self.outcome:<7} {self.status or '':>3} {size:>11}  {self.method} {_shortened(self.url)}"
        return f"{line} ({self.reason})" if self.reason else line


@dataclass
class Report:
    ended: str = "settled"
    """Why the page ended, in words."""
    limit: str | None = None
    """The limit that cut the page short, such as "timeout" or "wait_for"; None if it settled."""
    errors: list[ScriptFailure] = field(default_factory=list)
    console: list[ConsoleMessage] = field(default_factory=list)
    dialogs: list[Dialog] = field(default_factory=list)
    requests: list[RequestRecord] = field(default_factory=list)
    missing_apis: list[str] = field(default_factory=list)
    timings: dict[str, float] = field(default_factory=dict)
    """Milliseconds: `total` and `network` (waiting) in real time, `cpu`, `script`, and `page` on the page's clock."""

    def explain(self) -> str:
        """All of the report, for people."""
        timings = ", ".join(f"{value:,.0f} ms {_TIMINGS.get(name, name)}" for name, value in self.timings.items())
        sections = {
            f"Script errors: {len(self.errors)}": self.errors,
            f"Missing APIs: {', '.join(self.missing_apis) or 'none seen'}": (),
            f"Console messages: {len(self.console)}": self.console,
            **({f"Dialogs: {len(self.dialogs)}": self.dialogs} if self.dialogs else {}),
            f"Requests: {self._request_totals()}": self.requests,
        }
        lines = [f"Ended: {self.ended}", f"Time: {timings}"]
        for heading, entries in sections.items():
            lines.append(heading)
            lines += ["  " + str(entry).replace("\n", "\n    ") for entry in entries]
        return "\n".join(lines)

    def first_fault(self) -> str | None:
        """The likeliest reason for missing content, in words; None if nothing went wrong."""
        failed = [request for request in self.requests if request.outcome == "failed" or request.status >= 400]
        suspects = ("script",) if self.errors and self.missing_apis else ("script", "data")
        for request in failed:
            if request.destination in suspects:
                return f"{_shortened(request.url)} did not load: {request.reason or f'HTTP status {request.status}'}"
        lacking = f", having asked for {', '.join(self.missing_apis[:3])}, which emubrowser lacks"
        return f"a script failed: {self.errors[0]}{lacking if self.missing_apis else ''}" if self.errors else None

    def _request_totals(self) -> str:
        counts = Counter(request.outcome for request in self.requests)
        outcomes = ", ".join(f"{count} {outcome}" for outcome, count in counts.items()) or "none"
        wire_bytes = sum(request.wire_bytes for request in self.requests)
        saved_bytes = sum(request.saved_bytes for request in self.requests)
        return f"{outcomes}; {wire_bytes:,} B on the wire, {saved_bytes:,} B saved by the cache"


def _shortened(text: str, limit: int = 300) -> str:
    """A data: URL or an error message can be megabytes long."""
    return text if len(text) <= limit else text[:limit] + "..."
