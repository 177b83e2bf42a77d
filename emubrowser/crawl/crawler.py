"""The crawler that users subclass or configure."""

from __future__ import annotations

import inspect
import os
import weakref
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from emubrowser.crawl.choices import CHOICES, Choices
from emubrowser.crawl.course import Course
from emubrowser.crawl.frontier import Frontier
from emubrowser.crawl.links import SUBMITTED, CrawlLink, user_link
from emubrowser.crawl.plan import COLUMNS, Plan
from emubrowser.crawl.setup import Setup
from emubrowser.crawl.state_file import StateFile
from emubrowser.crawl.steering import State, Steering
from emubrowser.crawl.workforce import Workforce
from emubrowser.errors import UsageError
from emubrowser.records.account import Account
from emubrowser.records.layout import Layout
from emubrowser.settings import Settings, parse_size
from emubrowser.workers.coordinator import Coordinator

if TYPE_CHECKING:
    from emubrowser.crawl.journal import Listener
    from emubrowser.crawl.pages import CrawlPage
    from emubrowser.net.client import RequestHook

F = TypeVar("F", bound=Callable[..., object])


class Crawler(Choices):
    """Pages are rendered on worker processes. The user's functions run in this process, one at a time.

    The options are the fields of CrawlOptions and of Settings, and a function for any method of Choices.
    """

    def __init__(
        self,
        *roots: str | Iterable[str],
        settings: Settings | None = None,
        state_file: str | os.PathLike[str] | None = None,
        workers: int | None = None,
        coordinator: Coordinator | None = None,
        on_request: RequestHook | None = None,
        budget: int | str | None = None,
        classifiers: Iterable[Callable[[CrawlPage], object]] = (),
        listeners: Iterable[Listener] = (),
        **options: Any,
    ) -> None:
        for name in options.keys() & CHOICES:
            setattr(self, name, options.pop(name))
        for name in CHOICES:
            _check_function(name, getattr(self, name))
        setup = Setup.of(roots, settings or (coordinator.settings if coordinator else None), options)
        self.roots, self.options, self.settings = setup
        self.classifiers, self.listeners = _functions("classifiers", classifiers), _functions("listeners", listeners)
        workforce = Workforce(self.settings, coordinator, workers, on_request)
        if not (budget is None or isinstance(budget, str) or (isinstance(budget, int) and budget > 0)):
            raise UsageError(f"budget must be a number of bytes, or a size such as '500MB', not {budget!r}")
        account = Account(parse_size(budget) if isinstance(budget, str) else budget)
        self._file = StateFile(None if state_file is None else os.fspath(state_file))
        self._frontier = Frontier(self._file)
        plan = Plan.of(setup, Layout(None, extra=COLUMNS), keeps_snapshots=True)
        # Without a cycle, a crawler that is dropped gives up its workers and its file at once.
        self._course = Course(weakref.proxy(self), setup, plan, self._file, workforce, account)
        self._course.classifiers, self._course.journal.listeners = self.classifiers, self.listeners
        self._steering = Steering(self._course, "stopped" if self._file.counts["turn"] else "cleared")
        self._release = weakref.finalize(self, self._course.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Control, from any thread

    def run(self) -> None:
        """Crawl until nothing is left, a limit is met, or the crawl is paused or stopped."""
        deque(self, maxlen=0)

    def __iter__(self) -> Iterator[CrawlPage]:
        """Like `run`, giving each page that `visit` gets. Leaving the loop early pauses the crawl."""
        if not self._release.alive:
            raise UsageError("the crawler is closed")
        if self._file.counts["output"]:  # The command's output would lack every page that we visit.
            raise UsageError(f"{self._file.name} belongs to a crawl of the command; go on with --resume")
        yield from self._steering.pages()

    def pause(self) -> None:
        """Keep the queue and the pages in flight, so that `run` goes on exactly where it left off."""
        self._steering.wish(Steering.pause)

    def stop(self) -> None:
        """Empty the queue."""
        self._steering.wish(Steering.stop)

    def clear(self) -> None:
        """Stop, and forget what was visited."""
        self._steering.wish(Steering.clear)

    def submit(self, link: CrawlLink | str) -> None:
        """Queue a link, even one that was visited or is out of scope. robots.txt still applies."""
        queue = partial(self._course.submit, _checked(link))
        if self._course.wishes:
            self._steering.wish(lambda _: queue())  # A stop that was asked for earlier must not take it away.
        else:
            queue()

    def close(self) -> None:
        """End the workers and release the state file, which keeps the queue."""
        self.pause()
        self._steering.steer(self._release)

    # Looking, from any thread

    @property
    def state(self) -> State:
        return self._steering.state

    @property
    def queue(self) -> Iterator[CrawlLink]:
        return self._frontier.waiting()

    def visited(self, link: CrawlLink | str) -> bool:
        with self._file.lock:
            return self._frontier.was_visited(_checked(link).key)

    @property
    def pages_visited(self) -> int:
        return self._file.counts["visited"]

    @property
    def links_tested(self) -> int:
        return self._file.counts["tested"]

    @property
    def pages_left(self) -> int:
        """Waiting or in flight."""
        return self._file.counts["left"]

    @property
    def active_workers(self) -> int:
        """How many pages are being worked on."""
        return sum(not future.done() for future in self._course.dispatcher.flights.copy())

    @property
    def skipped(self) -> Counter[str]:
        """How many URLs were left out, by reason."""
        with self._file.lock:
            return +self._file.skipped

    def skipped_links(self, reason: str) -> Iterator[CrawlLink]:
        return self._frontier.undone(reason)

    def report(self) -> str:
        """One self-contained HTML page about the crawl so far."""
        from emubrowser.crawl.report.page import report_of

        return report_of(self._file, self.roots)


def _check_function(name: str, function: object) -> None:
    if not callable(function):
        raise UsageError(f"{name} must be a function, not {function!r}")
    if inspect.iscoroutinefunction(function):
        raise UsageError(f"{name} cannot be async; under asyncio, use: await asyncio.to_thread(crawler.run)")


def _functions(name: str, given: F | Iterable[F]) -> list[F]:
    functions = list(given) if isinstance(given, Iterable) else [given]
    for function in functions:
        _check_function(f"each of {name}", function)
    return functions


def _checked(link: CrawlLink | str) -> CrawlLink:
    if not isinstance(link, CrawlLink):
        return user_link(link, SUBMITTED)
    url = user_link(link.url).url
    return link if url == link.url else replace(link, url=url, key="")
