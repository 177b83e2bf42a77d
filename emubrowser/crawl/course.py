"""A crawl's way from page to page. A page and all that follows from it are committed together."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING, Any

from emubrowser.crawl.admission import Admission
from emubrowser.crawl.dispatcher import Arrival, Dispatcher
from emubrowser.crawl.frontier import Frontier
from emubrowser.crawl.journal import Journal
from emubrowser.crawl.links import SITEMAP, CrawlLink, key_and_url, user_link
from emubrowser.crawl.seeds import Seeds
from emubrowser.errors import UsageError
from emubrowser.records.account import counted
from hostobjects.urls import resolve

if TYPE_CHECKING:
    from emubrowser.crawl.choices import Choices
    from emubrowser.crawl.pages import CrawlPage
    from emubrowser.crawl.plan import Plan
    from emubrowser.crawl.setup import Setup
    from emubrowser.crawl.state_file import StateFile
    from emubrowser.crawl.workforce import Workforce
    from emubrowser.records.account import Account

DUPLICATE = "leads to a page that was visited"


class Course:
    """For one thread at a time, except `submit`."""

    def __init__(
        self, choices: Choices, setup: Setup, plan: Plan, state: StateFile, workforce: Workforce, account: Account
    ) -> None:
        self.choices, self.journal = choices, Journal(state)
        self.classifiers: list[Callable[[CrawlPage], object]] = []
        self.wishes: deque[Callable[[Any], object]] = deque()
        """What is to be done to the Steering before the next step."""
        self._setup, self._options, self._plan = setup, setup.options, plan
        self._state, self._frontier, self._workforce, self._account = state, Frontier(state), workforce, account
        self._admission = Admission(state, self.journal, setup, choices)
        self.dispatcher = Dispatcher(state, self.journal, self._admission, workforce, setup, plan)
        self.seeds = Seeds(state, self._admission, setup.options, setup.roots)
        self.commit_seconds = self._next_commit = 0.0
        """How long pages may stay uncommitted, where doing them again has no effect that cannot be undone."""
        self._arrival: Arrival | None = None
        self._shown: CrawlPage | None = None
        self._announced: str | None = None
        self._must_log_in = bool(setup.options.login)
        self.recover()

    def recover(self) -> None:
        """Go back to the last commit, as if the process had been killed."""
        self._drop_work()
        with self._state.lock:
            self._state.roll_back()
            self._frontier.put_back_active()
            self._state.commit()
        self.seeds.load()

    def begin(self) -> None:
        self._admission.note_rules()
        self.seeds.sow()
        self.commit()

    def submit(self, link: CrawlLink) -> None:
        with self._state.lock:
            self._frontier.end(link)
        self._admission.queue(link)
        self.commit()
        self.dispatcher.wake()

    def empty(self, forgets: bool) -> None:
        self._drop_work()
        with self._state.lock:
            (self._state.erase if forgets else self._frontier.empty)()
            self._state.commit()
        self.seeds.load()

    def commit(self) -> None:
        with self._state.lock:
            self._state.commit()

    def rest(self) -> None:
        self._workforce.dismiss()
        self.dispatcher.session.save(self._setup.settings)

    def close(self) -> None:
        try:
            self.dispatcher.abandon()
            self.rest()
        finally:
            self._state.close()

    def call_hook(self, hook: Callable[..., object], *arguments: object) -> None:
        if hook(*arguments) is False:
            self.wishes.append(methodcaller("pause"))

    @property
    def limit_met(self) -> str | None:
        if not self._state.counts["left"]:
            return None
        return (
            f"the limit of {counted(self._options.max_pages or 0, 'page')} is reached"
            if self._is_full(0)
            else self._account.reason_to_stop
        )

    @property
    def is_over(self) -> bool:
        is_idle = self._arrival is None and not self.dispatcher.flights
        return is_idle and (not self._state.counts["left"] or self.limit_met is not None)

    def advance(self) -> CrawlPage | None:
        """Take one step, which may wait for the network. A page that it gives stays open until `conclude`."""
        if self._must_log_in:
            self._log_in()
            return None
        if self._arrival is None:
            self._launch()
            if not self.wishes and not self.is_over and (arrival := self.dispatcher.wait()) is not None:
                self._arrival = arrival
                self.seeds.before_pages(arrival.link, arrival.outcome)
                self._finish_if_done()
        if self._arrival is None:
            return None
        if self._is_full(0):
            self.commit()
            self.recover()  # Turned pages have used up the room that was kept for this one.
            return None
        page = self._arrival.pages.popleft()
        with self._state.lock:
            is_duplicate = not (self._arrival.is_again or self._options.revisit) and self.journal.has_page(page.key)
            self._state.skipped[DUPLICATE] += is_duplicate
        if is_duplicate:
            self.journal.tell("skipped", page.link, DUPLICATE)
            self._finish_if_done()
            return None
        self._shown = page
        if page.has_content:
            self._visit(page)
        return page

    def conclude(self) -> None:
        page, self._shown = self._shown, None
        if page is None:
            return
        kind = "timeout" if page.timed_out else "error" if page.error else "visited"
        self.journal.tell(kind, page.link, page.error or "")
        if page.timed_out:
            self.call_hook(self.choices.on_timeout, page)
        self.call_hook(self.choices.after_page, page)
        self._account.add(page.record)
        with self._state.lock:
            self.journal.add_page(page)
            is_elsewhere = page.has_content and (key := key_and_url(page.url)[0]) != page.link.key
            is_result = page.term is not None and page.url != page.link.url
            if is_elsewhere and (key == page.key or is_result) and not self._frontier.is_active(key):
                self._frontier.finish(CrawlLink(page.url, key=key, depth=page.depth))
        self._finish_if_done()

    def _log_in(self) -> None:
        from emubrowser.crawl.login import log_in

        options, session = self._options, self.dispatcher.session
        link = user_link(options.login_url or self._setup.roots[0])
        robot = self._plan.robot if options.robots == "all" else None
        run = partial(log_in, link, options.login, robot, session.belongings_for(link.url))
        session.take_login(self._workforce.submit(link.url, run, repeatable=False).result())
        self._must_log_in = False
        self.journal.log("logged in", link)

    def _launch(self) -> None:
        started = []
        while not self.wishes and (link := self.dispatcher.next_link(self._has_room)) is not None:
            if link.kind != SITEMAP and link.key != self._announced:
                self._announced = link.key  # After a pause, the hook is not asked about the same page again.
                self.call_hook(self.choices.before_page, link)
            if not self.wishes:
                self._announced = None
                self.dispatcher.start(link, self.seeds.seeks_form_at(link))
                started.append(link)
        self.dispatcher.send()
        for link in started:
            self.journal.tell("retrieving", link)

    def _is_full(self, in_flight: int) -> bool:
        most = self._options.max_pages
        return most is not None and self._state.counts["visited"] + in_flight >= most

    def _has_room(self, in_flight: int) -> bool:
        is_affordable = self._account.reason_to_stop is None and in_flight < self._account.affordable(in_flight + 1)
        return is_affordable and not self._is_full(in_flight)

    def _visit(self, page: CrawlPage) -> None:
        """If no snapshots come back, there is no user's function to show the page to."""
        choices, priority = self.choices, self._options.priority_at(page.depth + 1)
        links = page.links if self._plan.keeps_snapshots else self._admission.news_of(page)
        for link in links:
            link.priority = priority
        chosen: Iterable[CrawlLink | str] = links
        if self._plan.keeps_snapshots:
            for classifier in sorted(self.classifiers, key=lambda each: getattr(each, "priority", 0)):
                classifier(page)
            choices.visit(page)
            if choices.page_predicate(page):
                choices.action(page)
            chosen = choices.expand(page) or ()
            if isinstance(chosen, str) or not isinstance(chosen, Iterable):
                raise UsageError(f"expand must give a list of links or URLs, not {chosen!r}")
        for each in chosen:
            self._admission.test(each if isinstance(each, CrawlLink) else self._link_to(each, page, priority))

    def _link_to(self, reference: str, page: CrawlPage, priority: float) -> CrawlLink:
        assert self._arrival is not None
        url = resolve(reference, page.url) if isinstance(reference, str) else None
        if url is None or not url.startswith(("http://", "https://")):
            raise UsageError(f"expand gave {reference!r}, which is neither one of page.links nor an http(s) URL")
        link = page.link_for((*key_and_url(url), "", "expanded", None, False, self._arrival.outcome.is_private))
        link.priority = priority
        return link

    def _finish_if_done(self) -> None:
        if self._arrival is not None and not self._arrival.pages:
            link, outcome, self._arrival = self._arrival.link, self._arrival.outcome, None
            self.seeds.after_pages(link, outcome)
            if outcome.skipped is not None:
                self._admission.skip(link, outcome.skipped)
            with self._state.lock:
                self._frontier.end(link)
            if not self._state.counts["left"]:
                self.seeds.catch_up()  # A root that robots.txt forbids never arrives.
        if time.monotonic() >= self._next_commit:
            self._next_commit = time.monotonic() + self.commit_seconds
            self.commit()

    def _drop_work(self) -> None:
        self.dispatcher.abandon()
        self._admission.forget()
        self._arrival = self._shown = None
