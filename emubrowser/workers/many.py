"""What `Browser.render_many` does: the batch of the library."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.errors import EngineError, UsageError, WorkerError
from emubrowser.net.addresses import user_url
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job
from emubrowser.workers.origins import OriginGuard
from emubrowser.workers.visit import Visit

if TYPE_CHECKING:
    from emubrowser.driving.steps import Step
    from emubrowser.snapshot import Snapshot

_ORDERED_WINDOWS = 4
"""How far the others may get ahead of a slow page, as a multiple of what keeps the workers busy."""


@dataclass(frozen=True)
class Result:
    """It has either a snapshot, or the error that `render` would have raised."""

    url: str
    """As it was given."""
    snapshot: Snapshot | None
    error: Exception | None


def jobs_for(
    urls: Iterable[str | os.PathLike[str]], steps: tuple[Step, ...], shares_session: bool, origins: OriginGuard
) -> Iterator[tuple[str, Job]]:
    for address in urls:
        url = os.fspath(address) if isinstance(address, os.PathLike) else address
        if isinstance(url, str):  # An empty cell of a table, such as None or NaN, fails by itself below.
            origins.check(url)
        try:
            job = Job(user_url(url), partial(_outcome, steps), shares_session=shares_session, repeatable=not steps)
        except UsageError as error:
            job = Job(None, partial(_refusal, error))
        yield url, job


def results(coordinator: Coordinator, jobs: Iterable[tuple[str, Job]], ordered: bool) -> Iterator[Result]:
    """What would fail every page, such as a wrong setting, is raised."""
    for url, future in _in_order(coordinator, jobs) if ordered else coordinator.completed(jobs):
        try:
            yield Result(url, *future.result())
        except WorkerError as error:
            yield Result(url, None, error)


def _in_order(coordinator: Coordinator, jobs: Iterable[tuple[str, Job]]) -> Iterator[tuple[str, Future[Any]]]:
    started: deque[tuple[str, Future[Any]]] = deque()
    for url, job in jobs:
        started.append((url, coordinator.submit(job)))
        while started and (started[0][1].done() or len(started) >= _ORDERED_WINDOWS * coordinator.capacity):
            yield started.popleft()
    yield from started


def _outcome(steps: tuple[Step, ...], visit: Visit) -> tuple[Snapshot | None, Exception | None]:
    try:
        return visit.render(steps), None
    except (UsageError, EngineError):
        raise
    except Exception as error:
        return None, error.with_traceback(None)


def _refusal(error: UsageError, _: Visit) -> tuple[None, Exception]:
    return None, error
