"""A page as a crawl sees it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from emubrowser.crawl.links import CrawlLink, Found

if TYPE_CHECKING:
    from emubrowser.records.layout import Record
    from emubrowser.snapshot import Snapshot


@dataclass(eq=False, repr=False)
class CrawlPage:
    """It also has every member of its snapshot, such as `xpath` and `text`."""

    link: CrawlLink
    """The one that led here."""
    key: str
    url: str
    """After redirects."""
    record: Record
    status: int = 0
    """0 if no page came."""
    title: str = ""
    number: int = 1
    """Counts the pages that were turned from one link."""
    timed_out: bool = False
    labels: set[str] = field(default_factory=set)
    script_errors: dict[str, str] = field(default_factory=dict)
    """Each message, and the same with its place."""
    found: list[Found] = field(default_factory=list)
    snapshot: Snapshot | None = None

    def __repr__(self) -> str:
        return f"<CrawlPage {self.status} {self.url}>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or vars(self).get("snapshot") is None:
            raise AttributeError(f"the page has no {name!r}")
        return getattr(self.snapshot, name)

    @property
    def depth(self) -> int:
        return self.link.depth

    @property
    def referrer(self) -> str | None:
        return self.link.referrer

    @property
    def term(self) -> str | None:
        return self.link.term

    @property
    def error(self) -> str | None:
        return self.record.error

    @property
    def has_content(self) -> bool:
        """A page that a limit cut short has what was rendered until then."""
        return 0 < self.status < 400

    @cached_property
    def links(self) -> list[CrawlLink]:
        return [self.link_for(found) for found in self.found]

    def link_for(self, found: Found) -> CrawlLink:
        key, url, text, kind, source, nofollow, may_reach_private = found
        return CrawlLink(
            url, text, kind, source or self.url, nofollow, key, self.depth + 1, self.url, may_reach_private
        )
