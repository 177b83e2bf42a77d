"""What every errand of a crawl has to know. It travels with each, so it holds neither terms nor passwords."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.crawl.links import CrawlLink
from emubrowser.crawl.pages import CrawlPage

if TYPE_CHECKING:
    from emubrowser.crawl.setup import Setup
    from emubrowser.driving.steps import Step
    from emubrowser.records.layout import Layout
    from emubrowser.report import RequestRecord

COLUMNS = ("depth", "referrer", "page", "term", "noindex", "not_followed")
"""What a crawl adds to each record."""


class Plan(NamedTuple):
    layout: Layout
    keeps_snapshots: bool
    is_careful: bool
    """Whether the crawl carries a login that a link could misuse."""
    robot: str
    robots_cover_resources: bool
    link_types: str
    discovers: bool
    steps: tuple[Step, ...]
    search_form: str | None
    search_field: str | None
    next: str | None
    max_turns: int

    @classmethod
    def of(cls, setup: Setup, layout: Layout, keeps_snapshots: bool) -> Plan:
        options = setup.options
        return cls(
            layout,
            keeps_snapshots,
            setup.is_careful,
            options.name or "emubrowser",
            options.robots == "all",
            options.links,
            options.discover,
            options.steps,
            options.search_form,
            options.search_field,
            options.next,
            min(options.max_turns, options.max_pages or options.max_turns),
        )

    def may_write(self, link: CrawlLink) -> bool:
        """Whether the errand acts on something that the user named, and so must not run twice unasked."""
        return bool(self.steps or self.next) or self.names_form_for(link)

    def names_form_for(self, link: CrawlLink) -> bool:
        return link.term is not None and bool(self.search_form or self.search_field)

    def extra(self, link: CrawlLink, number: int = 1) -> dict[str, object]:
        return dict(zip(COLUMNS, (link.depth, link.referrer, number, link.term, False, []), strict=True))

    def failed_page(
        self, link: CrawlLink, error: BaseException, requests: Sequence[RequestRecord] = (), number: int = 1
    ) -> CrawlPage:
        record = self.layout.failure(link.url, error, requests, self.extra(link, number))
        key = link.key if number == 1 else f"{link.key} page {number}"
        return CrawlPage(link, key, link.url, record, number=number)
