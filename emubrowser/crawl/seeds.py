"""The links that no page holds: roots, searches, sitemaps and what those list."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from emubrowser.crawl.admission import Admission
from emubrowser.crawl.links import LISTED, ROOT, SEARCH, SITEMAP, CrawlLink, key_and_url, origin_in, user_link
from emubrowser.crawl.options import CrawlOptions
from emubrowser.crawl.policies import Scope
from emubrowser.crawl.state_file import StateFile
from hostobjects.urls import resolve

if TYPE_CHECKING:
    from emubrowser.crawl.errand import Outcome
    from emubrowser.crawl.sitemaps import Sitemap

NO_FORM = "no search form was found, so the terms were not submitted; name one with --search-form"
_MOST_NESTED_SITEMAPS = 3


class Seeds:
    def __init__(self, state: StateFile, admission: Admission, options: CrawlOptions, roots: list[str]) -> None:
        self._state, self._admission, self._options, self._roots = state, admission, options, roots
        self._search_url = options.search_url
        if self._search_url is None and (options.search_form or options.search_field):
            self._search_url = roots[0]
        if self._search_url is not None:
            self._search_url = user_link(self._search_url).url
        self._unsettled: set[str] = set()
        self._has_moved = self._is_sown = False
        self._unsearched: set[str] = set()

    @property
    def lacks_form(self) -> bool:
        return bool(self._unsearched)

    def load(self) -> None:
        """The scope, from where the roots are known to lead."""
        with self._state.lock:
            addresses, forms = self._state.notes("root"), self._state.notes("form")
        self._is_sown = False
        self._unsettled = {root for root in self._roots if root not in addresses}
        self._has_moved = bool(self._unsettled) and any(root != address for root, address in addresses.items())
        self._admission.scope.set_roots(addresses.get(root, root) for root in self._roots)
        if self._options.terms and self._search_url is None:
            self._unsearched = {origin_in(addresses.get(root, root)) for root in self._roots} - forms.keys()

    def sow(self) -> None:
        """Whatever an earlier run has dealt with stays as it is."""
        if self._is_sown:
            return
        self._is_sown = True
        for root in self._roots:
            self._admission.queue_if_new(CrawlLink(root))
        if self._search_url is not None:
            self._queue_terms(self._search_url, None, True)
        else:
            with self._state.lock:
                forms = self._state.notes("form")
            for url, is_private in forms.values():
                self._queue_terms(url, url, is_private)

    def seeks_form_at(self, link: CrawlLink) -> bool:
        return bool(self._unsearched) and (link.kind == ROOT or link.origin in self._unsearched)

    def before_pages(self, link: CrawlLink, outcome: Outcome) -> None:
        """A root's scope is that of the address to which it led."""
        if link.url in self._unsettled and link.kind == ROOT:
            address = outcome.address or link.url
            self._unsettled.remove(link.url)
            if any(page.has_content for page in outcome.pages):  # Otherwise another try may lead elsewhere.
                with self._state.lock:
                    self._state.note("root", link.url, address)
            if address != link.url.partition("#")[0]:
                self._has_moved = True
                self._admission.scope.move_root(link.url, address)
                if link.origin in self._unsearched:
                    self._unsearched = self._unsearched - {link.origin} | {origin_in(address)}
            if not self._unsettled:
                self.catch_up()

    def catch_up(self) -> None:
        """One root's links may have been judged before it was known where another leads."""
        if self._has_moved:
            self._admission.judge_again(Scope.reason)
            self._has_moved = False

    def after_pages(self, link: CrawlLink, outcome: Outcome) -> None:
        address = outcome.address
        if outcome.sitemap is not None:
            self._take_sitemap(link, outcome.sitemap)
        if address is None:
            return
        if outcome.has_search_form and origin_in(address) in self._unsearched:
            self._unsearched.remove(origin_in(address))
            url = outcome.pages[0].url
            with self._state.lock:
                self._state.note("form", origin_in(address), [url, outcome.is_private])
            self._queue_terms(url, url, outcome.is_private)
        if link.kind == ROOT and self._options.sitemaps and self._options.max_depth:
            self._queue_sitemaps(outcome.sitemaps_named or ["/sitemap.xml"], address, outcome.is_private, depth=0)

    def _queue_terms(self, url: str, referrer: str | None, is_private: bool) -> None:
        for term in self._options.terms:
            key = f"search {origin_in(url)} {term}"
            link = CrawlLink(url, term, SEARCH, referrer, False, key, 0, referrer, is_private, term=term)
            self._admission.queue_if_new(link)

    def _queue_sitemaps(self, urls: list[str], source: str, is_private: bool, depth: int) -> None:
        for link in self._links(urls, SITEMAP, source, is_private, depth):
            link.key = f"sitemap {link.key}"
            self._admission.queue_if_new(link)

    def _take_sitemap(self, link: CrawlLink, sitemap: Sitemap) -> None:
        is_private = link.may_reach_private and link.origin == origin_in(link.referrer or "")
        for listed in self._links(sitemap.pages, LISTED, link.url, is_private, depth=1):
            self._admission.test(listed)
        if link.depth < _MOST_NESTED_SITEMAPS:
            self._queue_sitemaps(sitemap.sitemaps, link.url, is_private, link.depth + 1)

    def _links(self, urls: list[str], kind: str, source: str, is_private: bool, depth: int) -> Iterable[CrawlLink]:
        for reference in urls:
            if (url := resolve(reference, source) or "").startswith(("http://", "https://")):
                key, url = key_and_url(url)
                yield CrawlLink(
                    url, "", kind, source, False, key, depth, source, is_private, self._options.priority_at(1)
                )
