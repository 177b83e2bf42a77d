"""A browser's pages in a worker process: `Browser(isolate=True)`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from operator import attrgetter, methodcaller
from typing import TYPE_CHECKING, Any, NoReturn

from emubrowser.errors import UsageError, WorkerError
from emubrowser.page import Page
from emubrowser.settings import Settings
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job, PageHandle, close_unwanted
from emubrowser.workers.visit import Visit

if TYPE_CHECKING:
    from emubrowser.driving.findings import ScriptLink
    from emubrowser.driving.steps import Step
    from emubrowser.net.client import RequestHook
    from emubrowser.net.cookies import CookieJar
    from emubrowser.snapshot import Snapshot


class Isolated:
    def __init__(self, settings: Settings, on_request: RequestHook | None) -> None:
        self._coordinator = Coordinator(settings, on_request=on_request)

    def render(self, job: Job, steps: tuple[Step, ...]) -> Snapshot:
        job = replace(job, run=methodcaller("render", steps), repeatable=not steps)
        snapshot: Snapshot = self._coordinator.submit(job).result()
        return snapshot

    def open(self, job: Job) -> Page:
        opening = self._coordinator.open(job)
        try:
            return RemotePage(opening.result())
        except KeyboardInterrupt:
            opening.add_done_callback(close_unwanted)
            raise

    def cookies(self) -> CookieJar:
        jar: CookieJar = self._coordinator.submit(Job(None, attrgetter("cookies"), shares_session=True)).result()
        return jar

    def close(self) -> None:
        self._coordinator.close()


class RemotePage(Page):
    """Every public method and attribute is that of the Page in the worker.

    Generators run here, since they are written in terms of the other methods.
    """

    def __init__(self, handle: PageHandle) -> None:
        self._handle = handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in ("document", "session"):
            raise AttributeError(name)
        return self._read(name)

    @property
    def document(self) -> NoReturn:
        raise UsageError("the live DOM is in the worker process; use snapshot() or evaluate()")

    def close(self) -> None:
        """Waits, so that the page is whole in the archive even if the browser closes next."""
        try:
            with suppress(UsageError, WorkerError):
                self._call("close")
        finally:
            self._handle.close()

    def discover_links(self, close: bool = False) -> list[ScriptLink]:
        """`untried` is copied, to outlive the page."""
        try:
            links: list[ScriptLink] = self._call("discover_links", close)
            self.untried = self._read("untried")
        finally:
            if close:
                self.close()
        return links

    def _call(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        return self._handle.call(partial(_on_page, methodcaller(name, *arguments, **keywords))).result()

    def _read(self, name: str) -> Any:
        return self._handle.call(attrgetter(f"page.{name}")).result()


def _forwarded(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def forward(page: RemotePage, /, *arguments: Any, **keywords: Any) -> Any:
        return page._call(name, *arguments, **keywords)

    return forward


def _on_page(call: Callable[[Page], Any], visit: Visit) -> Any:
    return call(visit.page)


for _name, _member in vars(Page).items():
    if _name.startswith("_") or _name in vars(RemotePage) or inspect.isgeneratorfunction(_member):
        continue
    if isinstance(_member, property):
        setattr(RemotePage, _name, property(methodcaller("_read", _name), doc=_member.__doc__))
    else:
        setattr(RemotePage, _name, _forwarded(_name, _member))
