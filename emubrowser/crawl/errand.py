"""All that a worker does for one link: load it, search, turn its pages, and make their records."""

from __future__ import annotations

import pickle
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from emubrowser.crawl.fetching import fetch_link
from emubrowser.crawl.gate import Gate
from emubrowser.crawl.harvest import Harvest, Reach, robots_metas
from emubrowser.crawl.links import IMAGE, RESOURCE, ROOT, SITEMAP, CrawlLink, key_and_url, origin_in
from emubrowser.crawl.pages import CrawlPage
from emubrowser.crawl.plan import Plan
from emubrowser.crawl.policies import Danger, looks_dangerous
from emubrowser.crawl.robots import FORBIDDEN, RobotsFile, directives
from emubrowser.crawl.shared_session import Belongings, Loan
from emubrowser.driving.findings import ScriptLink
from emubrowser.errors import EmuBrowserError, EngineError, LoadError, UsageError
from emubrowser.net.dates import parse_date, parse_seconds
from emubrowser.net.failures import Blocked, Dropped, Failure, TimedOut
from emubrowser.records.layout import Record
from hostobjects.network import Request, Response

if TYPE_CHECKING:
    from emubrowser.crawl.sitemaps import Sitemap
    from emubrowser.snapshot import Snapshot
    from emubrowser.workers.visit import Visit

NOT_A_PAGE = "not a page"
_STRAINED_STATUSES = (429, 502, 503, 504)
_MOST_ERRORS, _LONGEST_ERROR = 20, 300

PackedOutcome = tuple[Any, ...]


@dataclass
class Outcome:
    pages: list[CrawlPage] = field(default_factory=list)
    skipped: str | None = None
    """Why there is no page, if that is no failure."""
    address: str | None = None
    """Where the link's redirects ended."""
    is_private: bool = False
    has_search_form: bool = False
    is_strained: bool = False
    retry_after: float = 0.0
    sitemap: Sitemap | None = None
    sitemaps_named: list[str] = field(default_factory=list)
    """By the robots.txt of a root's address."""
    changes: Belongings | None = None
    seconds: float = 0.0
    """How long the worker was at it."""

    def packed(self) -> PackedOutcome:
        """Each class in a pickle costs both processes an import, and the crawl has the link already."""
        pages = [(page.key, page.url, tuple(page.record), *[*vars(page).values()][4:]) for page in self.pages]
        return pages, *[*vars(self).values()][1:]

    @classmethod
    def unpacked(cls, packed: PackedOutcome, link: CrawlLink) -> Outcome:
        pages = [CrawlPage(link, key, url, Record(*record), *rest) for key, url, record, *rest in packed[0]]
        return cls(pages, *packed[1:])


@dataclass
class Errand:
    packed_plan: bytes
    link: CrawlLink
    belongings: Belongings
    robots: RobotsFile | None
    delay: float
    seeks_form: bool

    def __call__(self, visit: Visit) -> PackedOutcome:
        return _Trip(self, visit).make().packed()


@lru_cache(maxsize=8)
def _unpacked(data: bytes) -> Plan:
    plan: Plan = pickle.loads(data)
    return plan


class _Trip:
    def __init__(self, errand: Errand, visit: Visit) -> None:
        self._errand, self._plan, self._link, self._visit = errand, _unpacked(errand.packed_plan), errand.link, visit
        self._page, self._outcome = visit.page, Outcome()
        self._gate = Gate(visit, errand.link, errand.robots, self._plan.robots_cover_resources)
        self._gate.is_careful = self._plan.is_careful
        self._requests_told = self._errors_told = 0

    def make(self) -> Outcome:
        """What would fail every page, such as a malformed selector, is raised."""
        started, loan = time.monotonic(), Loan(self._visit, self._errand.belongings)
        try:
            if self._link.kind == SITEMAP:
                self._read_sitemap()
            elif self._link.kind in (IMAGE, RESOURCE):
                self._download()
            elif (response := self._fetch_page()) is not None:
                self._browse(response)
        except (UsageError, EngineError):
            raise
        except Failure as failure:
            self._fail_to_fetch(failure)
        except EmuBrowserError as error:
            self._fail(error)
        except Exception as error:
            self._fail(LoadError(f"emubrowser failed on this page: {error!r}"))
        self._outcome.changes, self._outcome.seconds = loan.changes(), time.monotonic() - started
        return self._outcome

    def _fetch_page(self) -> Response | None:
        try:
            return self._noted(fetch_link(self._visit.session, self._link, "document"))
        except Blocked as refusal:
            if not refusal.cause.endswith("not a page or text") or "with status" in refusal.cause:
                raise
        if self._plan.link_types == "all":
            self._download()
        else:
            self._outcome.skipped = NOT_A_PAGE
        return None

    def _noted(self, response: Response) -> Response:
        if response.status in _STRAINED_STATUSES:
            value = response.header("retry-after") or ""
            seconds = parse_seconds(value) or (parse_date(value) or 0) - time.time()
            self._outcome.is_strained, self._outcome.retry_after = True, max(0, seconds)
        return response

    def _read_sitemap(self) -> None:
        from emubrowser.crawl.sitemaps import read_sitemap

        if (response := self._noted(fetch_link(self._visit.session, self._link))).ok:
            self._outcome.sitemap = read_sitemap(response.body)

    def _download(self) -> None:
        from emubrowser.crawl.downloads import downloaded_page

        response = self._noted(fetch_link(self._visit.session, self._link))
        self._outcome.pages.append(downloaded_page(self._plan, self._link, response, self._page.report))

    def _browse(self, response: Response) -> None:
        plan, page, term = self._plan, self._page, self._link.term
        snapshot: Snapshot | None
        if term is None or not response.ok:
            self._gate.is_careful &= not plan.steps
            snapshot = page.render(response, plan.steps if response.ok else ())
            if self._errand.seeks_form and response.ok:
                self._outcome.has_search_form = any(form.kind == "search" for form in page.forms())
        else:
            snapshot = self._search(response, term)
        while snapshot is not None:
            snapshot = self._keep_and_turn(snapshot)

    def _keep_and_turn(self, snapshot: Snapshot) -> Snapshot | None:
        """An ordinary link to the next page is followed like any other, but results have no limit of depth."""
        plan, page, omission = self._plan, self._page, None
        is_guess = self._link.term is None and plan.next is None
        is_sound = snapshot.status < 400 and snapshot.report.limit is None
        if is_guess and not (is_sound and page.has_handlers):
            with self._visit.turn():
                self._keep(snapshot, [], None)
            return None
        goes_on = is_sound and plan.max_turns > 0 and page.has_next_page(plan.next, scripted=is_guess)
        if goes_on and len(self._outcome.pages) == plan.max_turns:
            goes_on, omission = False, "there are more pages to turn; raise the limit with --max-turns"
        links = page.discover_links(close=not goes_on) if is_sound and plan.discovers else []
        if is_sound and page.untried:
            omission = f"{page.untried:,} elements were not tried for links; a longer --timeout gives more time"
        departures: list[str] = []
        turned = None
        self._gate.departures = departures if is_guess else None
        try:
            if goes_on:
                time.sleep(self._errand.delay)
                turned = page.next_page(plan.next, is_guess, allow_writes=plan.names_form_for(self._link))
        finally:
            links += [ScriptLink("", "location", url, snapshot.url) for url in departures]
            with self._visit.turn():
                self._keep(snapshot, links, omission)
        return None if departures else turned

    def _search(self, response: Response, term: str) -> Snapshot:
        page = self._page
        page.load(response)
        self._gate.is_careful = False  # The term may be "delete".
        time.sleep(self._errand.delay)
        before = len(page.report.requests)
        page.search(term, self._plan.search_form, self._plan.search_field)
        # A page whose form leads nowhere stays as it is, and must not pass for the results.
        submissions = [each for each in page.report.requests[before:] if each.destination == "document"]
        if submissions and not (last := submissions[-1]).status:
            failure = (Blocked if last.outcome == "blocked" else Dropped)(last.reason)
            failure.url = last.url
            raise failure
        return page.snapshot()

    def _keep(self, snapshot: Snapshot, script_links: list[ScriptLink], omission: str | None) -> None:
        plan, link, report, outcome = self._plan, self._link, snapshot.report, self._outcome
        documents = (each.url for each in reversed(report.requests) if each.destination == "document" and each.status)
        address = next(documents, link.url)
        url = key_and_url(snapshot.url)[1] if snapshot.url.startswith("http") else address
        has_frames = bool(snapshot.capture.frame_bases or script_links)
        reach = Reach(self._is_trusted(origin_in(url), url), has_frames and self._is_trusted("null", url))
        if not outcome.pages:
            outcome.address, outcome.is_private = address, reach.page
            if link.kind == ROOT and (file := self._gate.rules.get(origin_in(address))) is not None:
                outcome.sitemaps_named = file.sitemaps
        # Each turned page is charged only for what came after the last.
        report.requests, self._requests_told = report.requests[self._requests_told :], len(report.requests)
        report.errors, self._errors_told = report.errors[self._errors_told :], len(report.errors)

        headers = [value for name, value in snapshot.headers if name == "x-robots-tag"]
        metas_of_frames = robots_metas(snapshot)
        metas = metas_of_frames.pop(None, ())
        labels = directives(metas, headers, plan.robot) & {"noindex", "nofollow"} if metas or headers else set()
        frames = [frame for frame, each in metas_of_frames.items() if "nofollow" in directives(each, (), plan.robot)]
        harvest = Harvest(snapshot, reach, "nofollow" in labels, plan.is_careful, frames)
        found = harvest.gather(plan.link_types, script_links) if snapshot.status < 400 else []
        number = len(outcome.pages) + 1
        extra = plan.extra(link, number) | {"noindex": "noindex" in labels}
        if plan.is_careful:
            extra["not_followed"] = list({each[1]: None for each in found if looks_dangerous(each[1], each[2])})
        if withheld := next((each.url for each in report.requests if each.reason == FORBIDDEN), None):
            extra["warning"] = f"robots.txt withheld {withheld}"
        elif omission is not None:
            extra["warning"] = omission
        key = self._key_for(url, address, number)
        record = plan.layout.record(link.url, snapshot, extra, "" if key == link.key else key)
        errors = {error.message[:_LONGEST_ERROR]: str(error) for error in report.errors[:_MOST_ERRORS]}
        about = snapshot.status, snapshot.title, number, report.limit == "timeout", labels, errors, found
        outcome.pages.append(CrawlPage(link, key, url, record, *about, snapshot if plan.keeps_snapshots else None))

    def _is_trusted(self, origin: str, url: str) -> bool:
        return self._visit.session.visitor.may_reach_private(Request(url, "document", origin=origin, top_url=url))

    def _key_for(self, url: str, address: str, number: int) -> str:
        """A script that only tidies the query away does not make two pages one."""
        key = key_and_url(address if number == 1 and "?" in address and "?" not in url else url)[0]
        if self._link.term is not None or any(page.url == url or page.key == key for page in self._outcome.pages):
            return f"{self._link.key} page {number}"
        return key

    def _fail_to_fetch(self, failure: Failure) -> None:
        self._outcome.is_strained = isinstance(failure, TimedOut | Dropped)
        if failure.cause in (FORBIDDEN, Danger.reason):
            self._outcome.skipped = failure.cause
        elif self._link.kind != SITEMAP:
            error = LoadError(str(failure))
            error.__cause__ = failure
            self._fail(error)
            self._outcome.pages[-1].timed_out = isinstance(failure, TimedOut)

    def _fail(self, error: EmuBrowserError) -> None:
        requests, number = self._visit.requests[self._requests_told :], len(self._outcome.pages) + 1
        self._outcome.pages.append(self._plan.failed_page(self._link, error, requests, number))
