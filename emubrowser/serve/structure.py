"""Seastar's work: HTML to XML as it stands. No script runs, and no frame, style sheet or refresh is loaded."""

from __future__ import annotations

from typing import Any

from emubrowser.loading.content import read_content
from emubrowser.output.static import StaticPage
from emubrowser.page import Page
from emubrowser.snapshot import Snapshot
from hostobjects.network import Response

WITHOUT_SCRIPTS: dict[str, Any] = {"js": False, "frames": False}
"""The settings that the page must have."""


def as_utf8(markup: bytes) -> Response:
    """Whatever its `<meta>` says."""
    return Response("about:blank", headers=[("content-type", "text/html;charset=utf-8")], body=markup)


def structure(page: Page, response: Response) -> Snapshot:
    content = read_content(response)
    if content.kind != "html" or page.session.limit is not None:  # Its report then names the limit.
        return page.render(response)
    capture = StaticPage(content.text, scripting=False).capture(response.url, content.encoding)
    source = response.status, response.headers, response.body
    return Snapshot(capture, response.url, *source, content.encoding, content.content_type, page.report)
