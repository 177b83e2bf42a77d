"""What a Crawler's user decides: override a method, or give Crawler a function under its name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emubrowser.crawl.links import CrawlLink
    from emubrowser.crawl.pages import CrawlPage


class Choices:
    def visit(self, page: CrawlPage) -> object:
        """Called for each page that has content, after the classifiers."""

    def page_predicate(self, page: CrawlPage) -> object:
        """Whether `action` gets the page."""
        return True

    def action(self, page: CrawlPage) -> object:
        """Called after `visit`."""

    def expand(self, page: CrawlPage) -> Iterable[CrawlLink | str] | None:
        """The links, or URLs, to test next."""
        return page.links

    def link_predicate(self, link: CrawlLink) -> object:
        """Asked about each new link that the options allow, before `should_visit`."""
        return True

    def should_visit(self, link: CrawlLink) -> object:
        return True

    def priority(self, link: CrawlLink) -> float:
        """Lower goes first. The link arrives with its place in breadth-first or depth-first order."""
        return link.priority

    # A hook that returns False pauses the crawl.

    def on_start(self) -> object:
        """A run begins, other than after a pause."""

    def before_page(self, link: CrawlLink) -> object:
        """Nothing has been asked of the server yet."""

    def after_page(self, page: CrawlPage) -> object:
        """For every page, a failed one too."""

    def on_timeout(self, page: CrawlPage) -> object:
        """Before `after_page`, if the page ran out of time."""

    def on_pause(self) -> object:
        """The crawl has paused."""

    def on_restart(self) -> object:
        """A run begins after a pause."""

    def on_stop(self) -> object:
        """The crawl is about to stop, on request or by itself."""


CHOICES = tuple(name for name in vars(Choices) if not name.startswith("_"))
