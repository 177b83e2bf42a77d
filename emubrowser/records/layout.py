"""What a page's record holds. Records are made on the worker, so that only their bytes cross to the parent."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from emubrowser.errors import UsageError, WorkerError
from emubrowser.records.encoding import csv_line, json_line

if TYPE_CHECKING:
    from emubrowser.records.fields import Field
    from emubrowser.report import RequestRecord
    from emubrowser.snapshot import Snapshot

_PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504, *range(520, 525)})
_FIGURES = ("requests", "wire_bytes", "saved_bytes", "skipped", "total_ms", "cpu_ms")
_LONGEST_SLUG = 100


class Record(NamedTuple):
    url: str
    line: bytes
    """As it goes into the output."""
    error: str | None
    may_pass: bool
    is_unreachable: bool
    """No server answered."""
    wire_bytes: int
    saved_bytes: int
    skipped: dict[str, int]
    """How many requests were not made, by reason."""
    file: tuple[str, bytes] | None = None
    """The name and content of the page's own file."""


@dataclass(frozen=True)
class Layout:
    content: Callable[[Snapshot], str] | None
    fields: tuple[Field, ...] = ()
    extra: tuple[str, ...] = ()
    """The names of what the caller adds to each record."""
    is_csv: bool = False
    file_suffix: str | None = None
    """If set, the content goes into a file of its own, which the record names."""
    fetched_json: bool = False
    may_repeat: bool = True

    def __post_init__(self) -> None:
        for name, count in Counter(self.columns).items():
            if count > 1:
                raise UsageError(f"a record already has {name!r}; give the field another name")

    @property
    def columns(self) -> list[str]:
        """A field called "title" takes the place of the page's."""
        named = [field.name for field in self.fields]
        content = [] if self.content is None else ["content" if self.file_suffix is None else "file"]
        head = ["url", "final_url", "status", *([] if "title" in named else ["title"]), *named, *content]
        return [*head, *(["json"] if self.fetched_json else []), "error", "may_pass", "warning", *self.extra, *_FIGURES]

    @property
    def header(self) -> bytes:
        return csv_line(self.columns) if self.is_csv else b""

    def record(self, url: str, snapshot: Snapshot, extra: Mapping[str, object], part: str = "") -> Record:
        """`part` tells apart the files of several records with one URL."""
        report = snapshot.report
        faults = [f"the server answered with HTTP status {snapshot.status}"] if snapshot.status >= 400 else []
        if report.limit is not None:
            faults.append(report.ended)
        values = {
            "final_url": snapshot.url,
            "status": snapshot.status,
            "title": snapshot.title,
            **{field.name: field.of(snapshot) for field in self.fields},
            "error": "; ".join(faults) or None,
            "may_pass": snapshot.status in _PASSING_STATUSES or report.limit in ("timeout", "wait_for"),
            "warning": report.first_fault(),
            "total_ms": round(report.timings["total"], 1),
            "cpu_ms": round(report.timings["cpu"], 1),
            **extra,
        }
        file = None
        if self.content is not None and self.file_suffix is not None:
            file = _file_name(url, part) + self.file_suffix, self.content(snapshot).encode(errors="replace")
            values["file"] = file[0]
        elif self.content is not None:
            values["content"] = self.content(snapshot)
        if self.fetched_json:
            values["json"] = _fetched_json(snapshot)
        return self._finish(url, values, report.requests, file=file)

    def failure(
        self, url: str, error: BaseException | str, requests: Sequence[RequestRecord], extra: Mapping[str, object]
    ) -> Record:
        """For a page that gave no snapshot."""
        cause = error.__cause__ or error.__context__ if isinstance(error, BaseException) else None
        is_unreachable = False
        if cause is not None:
            from emubrowser.net.failures import Dropped, TimedOut, Unreachable

            is_unreachable = isinstance(cause, (Unreachable, Dropped, TimedOut))
        may_pass = is_unreachable or isinstance(error, WorkerError)
        values = {"error": str(error) or type(error).__name__, "may_pass": may_pass, **extra}
        return self._finish(url, values, requests, is_unreachable=is_unreachable)

    def _finish(
        self,
        url: str,
        values: dict[str, Any],
        requests: Sequence[RequestRecord],
        is_unreachable: bool = False,
        file: tuple[str, bytes] | None = None,
    ) -> Record:
        wire_bytes = sum(request.wire_bytes for request in requests)
        saved_bytes = sum(request.saved_bytes for request in requests)
        skipped = dict(Counter(request.reason for request in requests if request.outcome == "blocked"))
        may_pass = values["may_pass"] and self.may_repeat
        values.update(url=url, may_pass=may_pass, wire_bytes=wire_bytes, saved_bytes=saved_bytes, skipped=skipped)
        values["requests"] = len(requests) - sum(skipped.values())
        row = {name: values.get(name) for name in self.columns}
        line = csv_line(row.values()) if self.is_csv else json_line(row)
        return Record(url, line, row["error"], may_pass, is_unreachable, wire_bytes, saved_bytes, skipped, file)


def _fetched_json(snapshot: Snapshot) -> list[dict[str, object]]:
    found = []
    for each in snapshot.fetched_json:
        try:
            data = each.data
            json.dumps(data, allow_nan=False)
        except (ValueError, RecursionError):
            continue
        found.append({"url": each.url, "method": each.method, "status": each.status, "data": data})
    return found


def _file_name(url: str, part: str) -> str:
    """Readable, safe on any file system, and the same in every run."""
    import hashlib

    slug = re.sub(r"[^A-Za-z0-9]+", "-", re.sub(r"^\w+://([^/?#]*@)?", "", url))[:_LONGEST_SLUG].strip("-")
    digest = hashlib.blake2b(f"{url}\n{part}".encode(errors="replace"), digest_size=8).hexdigest()
    return f"{slug or 'page'}-{digest}"
