"""Which links join the frontier."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from emubrowser.crawl.frontier import Frontier, Status
from emubrowser.crawl.journal import Journal
from emubrowser.crawl.links import CrawlLink
from emubrowser.crawl.policies import Danger, Scope, policies_for
from emubrowser.crawl.robots import FORBIDDEN, RobotsCache
from emubrowser.crawl.state_file import StateFile
from emubrowser.errors import UsageError

if TYPE_CHECKING:
    from emubrowser.crawl.choices import Choices
    from emubrowser.crawl.pages import CrawlPage
    from emubrowser.crawl.setup import Setup

UNWANTED = "refused by should_visit or link_predicate"
_MOST_SETTLED = 50_000
_RULES = ("scope", "prefixes", "include", "exclude", "max_depth", "max_calendar", "robots", "nofollow", "name")


class Admission:
    def __init__(self, state: StateFile, journal: Journal, setup: Setup, choices: Choices) -> None:
        self._state, self._frontier, self._journal = state, Frontier(state), journal
        self._options, self._is_careful, self._choices = setup.options, setup.is_careful, choices
        self.scope, self.robots = Scope(setup.options), RobotsCache()
        self._policies = policies_for(setup.options, self.scope, self._is_careful)
        self._open_reasons = {UNWANTED, *(policy.reason for policy in self._policies if not policy.judges_url_alone)}
        self._settled: dict[str, int] = {}
        """Saves asking the file: for links met lately, the least depth at which another could change nothing."""

    def forget(self) -> None:
        """Call it when links have left the file, so that they neither count as known nor towards a calendar."""
        self._settled.clear()
        self._policies = policies_for(self._options, self.scope, self._is_careful)

    def news_of(self, page: CrawlPage) -> list[CrawlLink]:
        """Those of its links that are worth testing. The others only count."""
        depth, settled = page.depth + 1, self._settled.get
        news = [page.link_for(found) for found in page.found if settled(found[0], depth + 1) > depth]
        self._state.counts["tested"] += len(page.found) - len(news)
        return news

    def test(self, link: CrawlLink) -> None:
        with self._state.lock:
            self._state.counts["tested"] += 1
            known = self._frontier.lookup(link.key)
        if known is None:
            return self.judge(link)
        status, depth, reason = known
        if status == Status.WAITING:
            if self._is_careful and link.referrer is not None and depth and Danger().refuses(link):
                return self.skip(link, Danger.reason)
            if link.depth < depth:
                return self.judge(link, may_skip=False)
            return None if self._is_careful else self._settle(link, depth)
        if reason in self._open_reasons or (status == Status.DONE and self._options.revisit):
            return self.judge(link, may_skip=status == Status.SKIPPED)
        return self._settle(link, 0)

    def judge(self, link: CrawlLink, may_skip: bool = True) -> None:
        reason = next((policy.reason for policy in self._policies if policy.refuses(link)), None)
        if reason is None and (file := self.robots.fresh(link.origin)) and not (file.failure or file.allows(link.url)):
            reason = FORBIDDEN
        if reason is None and not (self._choices.link_predicate(link) and self._choices.should_visit(link)):
            reason = UNWANTED
        if reason is None:
            priority = self._choices.priority(link)
            if not hasattr(priority, "__float__") or math.isnan(priority):
                raise UsageError(f"priority must give a number, not {priority!r}")
            link.priority = float(priority)
            self.queue(link)
            if not self._is_careful:
                self._settle(link, link.depth)
        elif may_skip:
            self.skip(link, reason)

    def queue(self, link: CrawlLink) -> None:
        with self._state.lock:
            self._frontier.add(link)
        self._journal.tell("queued", link)

    def queue_if_new(self, link: CrawlLink) -> None:
        """For what the user named, which no policy judges."""
        with self._state.lock:
            known = self._frontier.lookup(link.key)
        if known is None or known[0] == Status.SKIPPED:
            self.queue(link)

    def skip(self, link: CrawlLink, reason: str) -> None:
        with self._state.lock:
            self._frontier.skip(link, reason)
        is_notable = reason == Danger.reason or link.referrer is None or link.term is not None
        (self._journal.log if is_notable else self._journal.tell)("skipped", link, reason)

    def note_rules(self) -> None:
        """A crawl may be resumed under other rules than it began with."""
        rules = repr([self._is_careful, *(getattr(self._options, name) for name in _RULES)])
        with self._state.lock:
            have_changed = self._state.notes("crawl").get("rules", rules) != rules
        if have_changed:
            self.judge_again()
        with self._state.lock:
            self._state.note("crawl", "rules", rules)

    def judge_again(self, only: str | None = None) -> None:
        """After the rules have changed: every link that is not visited, or those skipped for the `only` reason."""
        self.forget()
        for link in self._frontier.undone(only):
            if link.is_from_page:
                self.judge(link)

    def _settle(self, link: CrawlLink, depth: int) -> None:
        if len(self._settled) >= _MOST_SETTLED:
            self._settled.clear()
        if not self._options.revisit:
            self._settled[link.key] = depth
