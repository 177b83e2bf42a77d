"""What a spider's callback gets for a rendered page."""

from __future__ import annotations

from typing import Any, Self

from scrapy.http import Headers, HtmlResponse, Response

from emubrowser.snapshot import Snapshot
from emubrowser.workers.handed_page import Rendering

_STALE_HEADERS = ("content-length", "content-encoding", "content-type", "transfer-encoding")


class RenderedResponse(HtmlResponse):
    """Its body is the DOM as HTML, and its URL, status and headers are those of the document that the page ended on."""

    attributes = (*HtmlResponse.attributes, "snapshot", "results")

    def __init__(self, *arguments: Any, snapshot: Snapshot, results: list[Any], **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.snapshot = snapshot
        self.results = results
        """What each step gave."""

    @classmethod
    def of(cls, rendering: Rendering, downloaded: Response) -> Self:
        snapshot, headers = rendering.snapshot, Headers({"Content-Type": "text/html; charset=utf-8"})
        for name, value in snapshot.headers:
            if name not in _STALE_HEADERS:
                headers.appendlist(name, value.encode("latin-1"))
        return downloaded.replace(
            cls=cls,
            url=snapshot.url,
            status=snapshot.status,
            headers=headers,
            body=rendering.html,
            encoding="utf-8",
            flags=[*downloaded.flags, "emubrowser"],
            snapshot=snapshot,
            results=rendering.results,
        )
