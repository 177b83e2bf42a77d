"""The library's entry points."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, Self

from emubrowser.errors import UsageError
from emubrowser.loading.collector import collector_paused
from emubrowser.loading.resources import Resources
from emubrowser.net.addresses import user_url
from emubrowser.net.client import Client, RequestHook
from emubrowser.page import Page
from emubrowser.settings import Settings
from emubrowser.snapshot import Snapshot
from hostobjects.network import Response

Address = str | os.PathLike[str]


class Browser:
    """Holds cookies, storage, connections, caches and settings, and renders pages in the caller's process.

    The options are the fields of `Settings`. Several threads may use one Browser at once.
    """

    def __init__(
        self, settings: Settings | None = None, *, on_request: RequestHook | None = None, **options: Any
    ) -> None:
        if unknown := options.keys() - {field.name for field in fields(Settings)}:
            raise UsageError(f"there is no option called {min(unknown)}")
        self.settings = replace(settings, **options) if settings else Settings(**options)
        if self.settings.wait_for is not None:
            _check_selector(self.settings.wait_for)
        self._resources = Resources(Client(self.settings, on_request=on_request))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def render(self, url: Address) -> Snapshot:
        """Load a URL or a file, run it until it settles, and capture it. Raises LoadError if there is no page."""
        return self._render(lambda page: page.fetch(user_url(os.fspath(url))))

    def render_html(self, markup: str | bytes, url: Address | None = None) -> Snapshot:
        """Render markup as if it had come from `url`."""
        return self._render(lambda page: page.given(markup, _base(url)))

    def open(self, url: Address) -> Page:
        """Like `render`, but the page stays live until it is closed."""
        return self._open(lambda page: page.fetch(user_url(os.fspath(url))))

    def open_html(self, markup: str | bytes, url: Address | None = None) -> Page:
        return self._open(lambda page: page.given(markup, _base(url)))

    def close(self) -> None:
        self._resources.close()

    def _render(self, respond: Callable[[Page], Response]) -> Snapshot:
        with collector_paused(), Page(self._resources) as page:
            return page.render(respond(page))

    def _open(self, respond: Callable[[Page], Response]) -> Page:
        page = Page(self._resources)
        try:
            page.load(respond(page))
        except BaseException:
            page.close()
            raise
        return page


def render(url: Address, **options: Any) -> Snapshot:
    """Render one page in a new Browser."""
    with Browser(**options) as browser:
        return browser.render(url)


def render_html(markup: str | bytes, url: Address | None = None, **options: Any) -> Snapshot:
    with Browser(**options) as browser:
        return browser.render_html(markup, url)


def _base(url: Address | None) -> str:
    return "about:blank" if url is None else user_url(os.fspath(url))


def _check_selector(selector: str) -> None:
    from hostobjects.dom.document import HTMLDocument
    from hostobjects.dom.world import World
    from hostobjects.idl import DOMException
    from hostobjects.selectors.query import query_first

    try:
        query_first(HTMLDocument(World()), selector)
    except DOMException:
        raise UsageError(f"wait_for must be a CSS selector, not {selector!r}") from None
