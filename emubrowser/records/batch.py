"""One record for each entry of a list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from emubrowser.errors import EmuBrowserError, EngineError, LoadError, UsageError
from emubrowser.records.account import Account
from emubrowser.records.checklist import Checklist
from emubrowser.records.layout import Layout, Record
from emubrowser.records.url_list import Entry
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job

if TYPE_CHECKING:
    from emubrowser.driving.steps import Step
    from emubrowser.workers.visit import Visit


@dataclass(frozen=True)
class Batch:
    layout: Layout
    steps: tuple[Step, ...] = ()
    shares_session: bool = False

    def records(self, checklist: Checklist, coordinator: Coordinator, account: Account) -> Iterator[Record]:
        """As pages finish. Once the account has a reason to stop, only those in flight are finished."""
        jobs = self._jobs(checklist, account)
        for (entry, is_retry), future in coordinator.completed(jobs, lambda: account.affordable(coordinator.capacity)):
            try:
                record = future.result()
            except LoadError as error:
                record = self.layout.failure(entry.url, error, (), {"line": entry.line})
            account.add(record, is_retry)
            yield record

    def _jobs(self, checklist: Checklist, account: Account) -> Iterator[tuple[tuple[Entry, bool], Job]]:
        for entry, is_retry in checklist:
            if account.reason_to_stop is not None:
                return
            run = partial(self._record, entry)
            yield (entry, is_retry), Job(entry.url, run, shares_session=self.shares_session, repeatable=not self.steps)

    def _record(self, entry: Entry, visit: Visit) -> Record:
        """On the worker. What would fail every page, such as a full disk under the archive, is raised."""
        extra = {"line": entry.line}
        if (problem := entry.problem or _problem_with(entry.url)) is not None:
            return self.layout.failure(entry.url, f"line {entry.line}: {problem}", (), extra)
        try:
            snapshot = visit.render(self.steps)
            with visit.turn():
                return self.layout.record(entry.url, snapshot, extra)
        except (UsageError, EngineError):
            raise
        except EmuBrowserError as error:
            return self.layout.failure(entry.url, error, visit.requests, extra)
        except Exception as error:
            return self.layout.failure(entry.url, f"emubrowser failed on this page: {error!r}", visit.requests, extra)


def _problem_with(url: str) -> str | None:
    from emubrowser.net.addresses import user_url

    try:
        user_url(url)
    except ValueError as error:
        return str(error)
    return None
