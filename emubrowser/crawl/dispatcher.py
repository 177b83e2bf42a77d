"""Hands the frontier's links to workers, as fast as their hosts allow."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from emubrowser.crawl.admission import Admission
from emubrowser.crawl.errand import Errand, Outcome
from emubrowser.crawl.frontier import Frontier
from emubrowser.crawl.journal import Journal
from emubrowser.crawl.landings import Landings
from emubrowser.crawl.links import SITEMAP, CrawlLink
from emubrowser.crawl.pacing import Pacing
from emubrowser.crawl.plan import Plan
from emubrowser.crawl.robots import FORBIDDEN, RobotsFile, fetch_robots
from emubrowser.crawl.shared_session import SharedSession
from emubrowser.crawl.state_file import StateFile
from emubrowser.errors import LoadError, WorkerError
from emubrowser.net.failures import Unreachable
from emubrowser.workers.messages import pack_for_worker

if TYPE_CHECKING:
    from emubrowser.crawl.pages import CrawlPage
    from emubrowser.crawl.setup import Setup
    from emubrowser.crawl.workforce import Workforce
    from emubrowser.workers.visit import Visit

_NOTABLE_DELAY = 5
_PAGES_PER_CONNECTION = 3
"""A page needs the network for only part of its time. The limit on requests is kept by the workers."""


class _Flight(NamedTuple):
    link: CrawlLink
    started: float
    is_for_robots: bool = False
    is_again: bool = False


class Arrival(NamedTuple):
    link: CrawlLink
    outcome: Outcome
    pages: deque[CrawlPage]
    """Those that are still to be shown."""
    is_again: bool
    """The link had been visited before it was started, so its pages are wanted a second time."""


class Dispatcher:
    """For one thread at a time, except `wake`."""

    def __init__(
        self,
        state: StateFile,
        journal: Journal,
        admission: Admission,
        workforce: Workforce,
        setup: Setup,
        plan: Plan,
    ) -> None:
        self._state, self._frontier, self._journal, self._admission = state, Frontier(state), journal, admission
        self._robots, self._options, self._settings, self._plan = admission.robots, setup.options, setup.settings, plan
        self._workforce, self._packed_plan = workforce, pack_for_worker(plan)
        self.session = SharedSession()
        self.flights: dict[Future[Any], _Flight] = {}
        self._boarding: list[tuple[_Flight, Errand]] = []
        self._landings = Landings()
        self._pacing = Pacing(_PAGES_PER_CONNECTION * setup.settings.per_host)

    def next_link(self, has_room: Callable[[int], bool]) -> CrawlLink | None:
        """The one that may start now. `has_room` is told how many are in flight."""
        if self._landings.is_in_a_run:
            return None
        while has_room(len(self.flights) + len(self._boarding)) and (link := self._first()) is not None:
            if self._options.robots == "ignore":
                return link
            if (file := self._robots.fresh(link.origin)) is None:
                self._pacing.begin(link.origin, alone=True)
                future = self._workforce.submit(link.url, partial(_read_robots, link, self._plan.robot))
                self._watch(future, _Flight(link, time.monotonic(), is_for_robots=True))
            elif file.failure is not None or file.allows(link.url):
                return link
            else:
                self._admission.skip(link, FORBIDDEN)
        return None

    def start(self, link: CrawlLink, seeks_form: bool) -> None:
        """It reaches a worker with the next `send`."""
        with self._state.lock:
            flight = _Flight(link, time.monotonic(), is_again=self._frontier.start(link))
        self._pacing.begin(link.origin)
        file = self._robots.known(link.origin)
        if file is not None and file.failure is not None:
            future: Future[Any] = Future()
            error = LoadError(f"{link.origin}/robots.txt could not be read, which forbids every page: {file.failure}")
            error.__cause__ = Unreachable(file.failure) if file.may_pass else None
            future.set_exception(error)
            self._watch(future, flight)
        else:
            belongings = self.session.belongings_for(link.url)
            errand = Errand(self._packed_plan, link, belongings, file, self._delay_of(file), seeks_form)
            self._boarding.append((flight, errand))

    def send(self) -> None:
        """All at once, so that the workers and their supervisor are woken once."""
        for flight, errand in self._boarding:
            is_repeatable = not self._plan.may_write(flight.link)
            self._watch(self._workforce.submit(flight.link.url, errand, is_repeatable), flight)
        self._boarding.clear()

    def wait(self) -> Arrival | None:
        """None if something else has happened that may let a link start."""
        future, landed = self._landings.take(self._pacing.seconds_until_next(), len(self.flights))
        if future is None or (flight := self.flights.pop(future, None)) is None:
            return None
        if flight.is_for_robots:
            self._take_robots(flight.link, future)
            return None
        link = flight.link
        try:
            outcome = Outcome.unpacked(future.result(), link)
            self._landings.backlog = landed - flight.started - outcome.seconds
        except LoadError as error:
            outcome = Outcome([] if link.kind == SITEMAP else [self._plan.failed_page(link, error)])
            for page in outcome.pages:
                page.timed_out = isinstance(error, WorkerError) and "hung" in str(error)
        if outcome.changes is not None:
            self.session.take(outcome.changes)
        delay = self._delay_of(self._robots.known(link.origin))
        rest = self._pacing.end(link.origin, delay, outcome.is_strained, outcome.retry_after)
        if outcome.is_strained:
            self._journal.log("slowed", link, f"the server is under strain, so it is left alone for {rest:g} s")
            is_refused = not any(page.timed_out or page.has_content for page in outcome.pages)
            if is_refused and self._settings.retries and not link.attempts and not self._plan.may_write(link):
                link.attempts += 1
                self._admission.queue(link)
                return None
        return Arrival(link, outcome, deque(outcome.pages), flight.is_again)

    def wake(self) -> None:
        self._landings.put(None)

    def abandon(self) -> None:
        for future in self.flights:
            future.cancel()
        self.flights, self._boarding = {}, []
        self._pacing.abandon_active()

    def _first(self) -> CrawlLink | None:
        is_exact = self._options.synchronous
        flights = [*self.flights.values(), *(flight for flight, _ in self._boarding)]
        if len(flights) >= (1 if is_exact else self._workforce.capacity):
            return None
        with self._state.lock:
            link = self._frontier.first(bool if is_exact else self._pacing.is_ready)
        if link is None or not self._pacing.is_ready(link.origin):
            return None
        # A page in flight may yet show a shorter way to a link two levels down, whose depth must be the true one.
        if self._options.order == "breadth" and any(link.depth > each.link.depth + 1 for each in flights):
            return None
        return link

    def _watch(self, future: Future[Any], flight: _Flight) -> None:
        self.flights[future] = flight
        future.add_done_callback(self._landings.put)

    def _take_robots(self, link: CrawlLink, future: Future[RobotsFile]) -> None:
        try:
            file = future.result()
        except LoadError as error:
            file = RobotsFile.failed(self._plan.robot, str(error))
        file = self._robots.store(link.origin, file)
        self._pacing.end(link.origin, self._delay_of(file))
        if file.delay >= _NOTABLE_DELAY:
            self._journal.log("slowed", link, f"robots.txt asks for {file.delay:g} s between pages")

    def _delay_of(self, file: RobotsFile | None) -> float:
        return max(self._settings.delay, file.delay if file else 0)


def _read_robots(link: CrawlLink, name: str, visit: Visit) -> RobotsFile:
    return fetch_robots(visit.session, link, name)
