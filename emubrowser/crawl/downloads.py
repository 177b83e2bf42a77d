"""A file that is downloaded, not rendered, in the shape of a page."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from emubrowser.crawl.links import CrawlLink, key_and_url
from emubrowser.crawl.pages import CrawlPage
from emubrowser.output.capture import Capture, LinkBase
from emubrowser.snapshot import Snapshot

if TYPE_CHECKING:
    from emubrowser.crawl.plan import Plan
    from emubrowser.report import Report
    from hostobjects.network import Response

_SUFFIX = re.compile(r"https?://[^/]*/[^?#]*(\.[A-Za-z0-9]{1,8})(?:[?#]|\Z)")


def downloaded_page(plan: Plan, link: CrawlLink, response: Response, report: Report) -> CrawlPage:
    """Its record has no content, and its own file, if it gets one, holds the bytes that came."""
    (key, url), layout = key_and_url(response.url), plan.layout
    capture = Capture("<html/>", LinkBase(url, "UTF-8"), {}, "", False)
    content_type = (response.header("content-type") or "").partition(";")[0].strip()
    snapshot = Snapshot(capture, url, response.status, response.headers, response.body, "UTF-8", content_type, report)
    suffix = match[1] if (match := _SUFFIX.match(url)) else ".bin"
    layout = replace(layout, content=layout.content and (lambda _: ""), file_suffix=layout.file_suffix and suffix)
    record = layout.record(link.url, snapshot, plan.extra(link))
    record = record._replace(file=record.file and (record.file[0], response.body))
    return CrawlPage(link, key, url, record, response.status, snapshot=snapshot if plan.keeps_snapshots else None)
