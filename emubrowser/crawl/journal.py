"""What happened in a crawl: told to listeners as it happens, and kept in the state file for the report."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from typing import NamedTuple

from emubrowser.crawl.links import CrawlLink
from emubrowser.crawl.pages import CrawlPage
from emubrowser.crawl.robots import FORBIDDEN
from emubrowser.crawl.state_file import StateFile


class CrawlEvent(NamedTuple):
    kind: str
    link: CrawlLink | None = None
    """None for an event of the whole crawl."""
    detail: str = ""


Listener = Callable[[CrawlEvent], object]


class Journal:
    def __init__(self, state: StateFile) -> None:
        self._state = state
        self.listeners: list[Listener] = []
        self.keeps_graph = True
        """Whether to keep every link of each page, beside the one that led to it."""

    def tell(self, kind: str, link: CrawlLink | None = None, detail: str = "") -> None:
        for listener in self.listeners:
            listener(CrawlEvent(kind, link, detail))

    def log(self, kind: str, link: CrawlLink | None = None, detail: str = "") -> None:
        """For what is rare enough to keep."""
        with self._state.lock:
            self._state.execute(
                "INSERT INTO events VALUES (?, ?, ?, ?)", (time.time(), kind, link and link.url, detail)
            )
        self.tell(kind, link, detail)

    def has_page(self, key: str) -> bool:
        return self._state.execute("SELECT 1 FROM pages WHERE key = ?", (key,)).fetchone() is not None

    def add_page(self, page: CrawlPage) -> None:
        record, link, counts = page.record, page.link, self._state.counts
        counts["visited"] += 1
        counts["failed"] += record.error is not None
        counts["wire_bytes"] += record.wire_bytes
        counts["saved_bytes"] += record.saved_bytes
        counts["withheld"] += record.skipped.get(FORBIDDEN, 0)
        self._state.execute(
            f"INSERT INTO pages VALUES (?{', ?' * 14})",
            (
                *(page.key, link.key, time.time(), page.url, link.referrer, link.term or link.text, link.depth),
                *(page.number, page.status, page.title, record.error, record.may_pass, page.timed_out),
                json.dumps(page.script_errors) if page.script_errors else None,
                "\n".join([found[0] for found in page.found]) if self.keeps_graph else None,
            ),
        )

    def forget_passing_failures(self) -> list[str]:
        """Gives the keys of their links."""
        keys = [key for (key,) in self._state.execute("SELECT link FROM pages WHERE may_pass")]
        self._state.execute("DELETE FROM pages WHERE may_pass")
        self._state.counts.subtract({"visited": len(keys), "failed": len(keys)})
        return keys
