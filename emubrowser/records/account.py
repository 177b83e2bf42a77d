"""A run's totals, and the reasons for stopping it early."""

from __future__ import annotations

import re
import time
from collections import Counter

from emubrowser.records.layout import Record
from emubrowser.settings import describe_size

FAILURE_STREAK = 100
_HOSTS_IN_STREAK = 3
"""One or two dead hosts say nothing about our own connection."""
_MOST_REASONS = 100
_REASONS_SHOWN = 5


class Account:
    def __init__(self, budget: int | None = None, failure_streak: int = FAILURE_STREAK) -> None:
        self.pages = self.failed = self.wire_bytes = self.saved_bytes = 0
        self.skipped: Counter[str] = Counter()
        self.first_error: str | None = None
        self._budget, self._longest_streak = budget, failure_streak
        self._streak, self._streak_error = 0, ""
        self._streak_hosts: set[str] = set()
        self._started = time.monotonic()

    def add(self, record: Record, is_retry: bool = False) -> None:
        """A retry that fails again is no part of a streak, or dead hosts would stop every resumed run at its start."""
        self.pages += 1
        self.failed += record.error is not None
        self.first_error = self.first_error or (record.error and _with_url(record))
        self.wire_bytes += record.wire_bytes
        self.saved_bytes += record.saved_bytes
        for reason, count in record.skipped.items():
            self.skipped[reason if reason in self.skipped or len(self.skipped) < _MOST_REASONS else "other"] += count
        if record.is_unreachable and not is_retry:
            self._streak, self._streak_error = self._streak + 1, record.error or ""
            if len(self._streak_hosts) < _HOSTS_IN_STREAK:
                self._streak_hosts.add(re.split("[/?#]", record.url.partition("://")[2] or record.url)[0])
        elif record.wire_bytes and not record.is_unreachable:
            self._streak = 0
            self._streak_hosts.clear()

    @property
    def is_cut_off(self) -> bool:
        return 0 < self._longest_streak <= self._streak and len(self._streak_hosts) >= _HOSTS_IN_STREAK

    @property
    def reason_to_stop(self) -> str | None:
        if self.is_cut_off:
            return f"{self._streak} pages in a row got no connection (the last: {self._streak_error})"
        if self._budget is not None and self.wire_bytes >= self._budget:
            return f"the budget of {describe_size(self._budget)} is spent"
        return None

    def affordable(self, most: int) -> int:
        """How many pages may be in flight, if the budget is to be overshot by about one page at most."""
        if self._budget is None:
            return most
        if not self.wire_bytes:
            return min(most, 1 + self.pages)
        return max(1, min(most, 1 + self.pages, (self._budget - self.wire_bytes) * self.pages // self.wire_bytes))

    def summary(self) -> str:
        seconds = time.monotonic() - self._started
        parts = [
            f"{counted(self.pages, 'page')} in {seconds:.1f} s, {self.failed:,} failed",
            f"{describe_size(self.wire_bytes)} on the wire, {describe_size(self.saved_bytes)} saved by the cache",
        ]
        if self.skipped:
            reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.skipped.most_common(_REASONS_SHOWN))
            parts.append(f"{counted(self.skipped.total(), 'request')} skipped ({reasons})")
        return "; ".join(parts)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _with_url(record: Record) -> str:
    error = record.error or ""
    is_named = "://" in error or error.startswith("line ")
    return error if is_named else f"{re.sub('//[^/?#]*@', '//', record.url)}: {error}"
