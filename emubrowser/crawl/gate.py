"""Judges each request of one page, on its worker."""

from __future__ import annotations

import threading
import time
import weakref
from typing import TYPE_CHECKING

from emubrowser.crawl.links import CrawlLink, origin_in
from emubrowser.crawl.policies import Danger, looks_dangerous
from emubrowser.crawl.robots import FORBIDDEN, RobotsCache, RobotsFile, fetch_robots
from emubrowser.net.failures import Blocked

if TYPE_CHECKING:
    from emubrowser.workers.visit import Visit
    from hostobjects.network import Request, Response

_elsewhere: dict[str, RobotsCache] = {}
"""By robot name: the rules of the other origins that this worker's pages have used."""
_LOCKS = [threading.Lock() for _ in range(64)]


class Gate:
    def __init__(self, visit: Visit, link: CrawlLink, robots: RobotsFile | None, covers_resources: bool) -> None:
        self._link, self._robots, self._covers_resources = link, robots, covers_resources
        self._session = weakref.proxy(visit.session)  # A cycle would leave each plain page to the collector.
        self._users_hook, visit.on_request = visit.on_request, self
        visit.session.is_hook_quick = self._is_quick
        self.rules = {} if robots is None else {link.origin: robots}
        """By origin, as far as the page has needed them."""
        self.is_careful = False
        """Whether the page may not be led on to what looks dangerous."""
        self.departures: list[str] | None = None
        """Once this is a list, other documents are added to it instead of being loaded."""

    def __call__(self, request: Request) -> Response | bool | None:
        if (reason := self.refusal(request)) is not None:
            raise Blocked(reason)
        return None if self._users_hook is None else self._users_hook(request)

    def refusal(self, request: Request) -> str | None:
        url = request.url
        if request.destination == "document" and self.departures is not None:
            self.departures += [url] if request.method == "GET" else []
            return "it is a page of its own"
        is_led_on = request.mode == "navigate" and url != self._link.url.partition("#")[0]
        is_guessed_click = self.departures is not None
        if self.is_careful and (is_led_on or is_guessed_click) and looks_dangerous(url):
            return Danger.reason
        if self._robots is None or not (self._covers_resources or request.mode == "navigate"):
            return None
        if (file := self.rules.get(origin_in(url))) is None:
            file = self.rules[origin_in(url)] = self._rules_for(request, self._robots.name)
        if file.allows(url):
            return None
        return FORBIDDEN if file.failure is None else f"its robots.txt could not be read: {file.failure}"

    def _is_quick(self, request: Request) -> bool:
        """Whether no robots.txt has to be fetched first."""
        origin = origin_in(request.url)
        if self._robots is not None and origin not in self.rules:
            cache = _elsewhere.get(self._robots.name)
            if cache is None or (file := cache.fresh(origin)) is None:
                return False
            self.rules[origin] = file
        return self._users_hook is None

    def _rules_for(self, request: Request, name: str) -> RobotsFile:
        """In a session of its own, so that the page's record does not count it."""
        origin, page, cache = origin_in(request.url), self._session, _elsewhere.setdefault(name, RobotsCache())
        with _LOCKS[hash(origin) % len(_LOCKS)]:
            if (file := cache.fresh(origin)) is not None:
                return file
            client = page.client.for_page(None)
            client.on_request = self._users_hook
            session = client.session(lambda _: None, page.deadline)
            is_trusted = page.visitor.may_reach_private(request)
            try:
                asker = CrawlLink(request.url, referrer=self._link.url, may_reach_private=is_trusted)
                file = fetch_robots(session, asker, name)
            finally:
                session.close()
            # A refusal that is due to this page, or to its deadline, must not hold for the next one.
            is_own_fault = file.failure is not None and (not file.may_pass or time.monotonic() >= page.deadline)
            return file if is_own_fault else cache.store(origin, file)
