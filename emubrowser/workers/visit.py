"""One job's page, on the worker. This is what a job's function is given."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from emubrowser.errors import UsageError
from emubrowser.loading.resources import Resources
from emubrowser.net.addresses import user_url
from emubrowser.net.cookies import CookieJar
from emubrowser.page import Page
from emubrowser.settings import Settings
from emubrowser.workers.job import Job
from hostobjects.network import Response

if TYPE_CHECKING:
    from emubrowser.net.client import RequestHook
    from emubrowser.report import RequestRecord
    from emubrowser.snapshot import Snapshot


class Visit:
    """Nothing is fetched until `render` or `open` is called."""

    def __init__(self, job: Job, shared: Resources) -> None:
        if job.settings is not None:
            check_wait_for(job.settings)
        self.job = job
        self.resources = resources = shared.for_page(job.settings, job.shares_session)
        self._client = resources.client = shared.client.for_page(job.settings)
        if job.shares_session:
            self.cookies = shared.client.cookies
        else:
            self.cookies = CookieJar(shared.client.first_cookies if job.cookies is None else job.cookies)
        self.page = Page(resources, self.cookies)
        self.session = self.page.session
        self.kept: dict[Any, Any] = {}
        """For what one call on an open page leaves to the next."""

    @property
    def on_request(self) -> RequestHook | None:
        return self._client.on_request

    @on_request.setter
    def on_request(self, hook: RequestHook | None) -> None:
        self._client.on_request = hook

    @property
    def requests(self) -> list[RequestRecord]:
        return self.page.report.requests

    def render(self, steps: Iterable[object] = ()) -> Snapshot:
        return self.page.render(self._respond(), steps)

    def open(self) -> Page:
        self.page.load(self._respond())
        return self.page

    def turn(self) -> AbstractContextManager[None]:
        """For heavy work on a snapshot, which would slow the page that is computing. Not for calls on `page`."""
        return self.resources.turns.taken(self.session)

    def close(self) -> None:
        self.page.close()
        self._client.close()

    def _respond(self) -> Response:
        url = "about:blank" if self.job.url is None else user_url(self.job.url)
        return self.page.fetch(url) if self.job.markup is None else self.page.given(self.job.markup, url)


def check_wait_for(settings: Settings) -> None:
    if settings.wait_for is None:
        return
    from hostobjects.dom.document import HTMLDocument
    from hostobjects.dom.world import World
    from hostobjects.idl import DOMException
    from hostobjects.selectors.query import query_first

    try:
        query_first(HTMLDocument(World()), settings.wait_for)
    except DOMException:
        raise UsageError(f"wait_for must be a CSS selector, not {settings.wait_for!r}") from None
