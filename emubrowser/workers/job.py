"""What is asked of a worker, and what runs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from emubrowser.errors import UsageError
from emubrowser.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future

    from emubrowser.net.cookies import Cookie
    from emubrowser.workers.visit import Visit


@dataclass(frozen=True)
class Job:
    url: str | None
    """As a user would type it. With `markup`, the address that the markup is taken to come from."""
    run: Callable[[Visit], Any] | None = None
    """Called on the worker, and its result comes back. By default the page is rendered, and the Snapshot comes back."""
    markup: str | bytes | None = None
    settings: Settings | None = None
    """Instead of the coordinator's. The cache, the limits per host, and the cookie and WARC files stay the same."""
    cookies: Iterable[Cookie] | None = None
    """What the page's own jar starts with, instead of the cookie file."""
    shares_session: bool = False
    """Such jobs have one jar and one storage between them, and so all run on one worker."""
    repeatable: bool = True
    """Whether it may run again after its worker died. A POST never does."""


class PageHandle(Protocol):
    """A page that is held open in a worker. Calls run in the order that they were made."""

    result: Any
    """What the job's `run` gave."""

    def call(self, function: Callable[[Visit], Any]) -> Future[Any]: ...

    def close(self) -> None: ...


class Executor(Protocol):
    """Every method may be called from any thread, and only `close` blocks."""

    @property
    def capacity(self) -> int:
        """How many jobs it takes to keep every worker busy."""

    def submit(self, job: Job) -> Future[Any]: ...

    def open(self, job: Job) -> Future[PageHandle]: ...

    def close(self) -> None:
        """Ends the workers. Unfinished jobs are cancelled, or fail with WorkerError."""


def close_unwanted(opening: Future[Any]) -> None:
    """A callback for a page that is still being opened, when its caller has given up."""
    if not opening.cancelled() and opening.exception() is None:
        opening.result().close()


def check_worker_count(workers: int | None) -> None:
    if workers is not None and (type(workers) is not int or workers < 1):
        raise UsageError(f"workers must be a whole number, 1 or more, not {workers!r}")
