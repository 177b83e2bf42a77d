"""The library's entry points."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, Self

from emubrowser.driving.steps import Step, steps_from
from emubrowser.errors import UsageError
from emubrowser.loading.collector import collector_paused
from emubrowser.loading.resources import Resources
from emubrowser.net.addresses import user_url
from emubrowser.net.client import Client, RequestHook
from emubrowser.net.cookies import CookieJar
from emubrowser.page import Page
from emubrowser.settings import Settings
from emubrowser.snapshot import Snapshot
from emubrowser.workers.job import Executor, Job
from emubrowser.workers.origins import OriginGuard
from emubrowser.workers.visit import Visit, check_wait_for

if TYPE_CHECKING:
    from emubrowser.workers.isolated import Isolated
    from emubrowser.workers.many import Result

Address = str | os.PathLike[str]


class Browser:
    """Holds cookies, storage, connections, caches and settings. Several threads may use one at once.

    The options are the fields of `Settings`. Pages run in the caller's process or, with `isolate`, in a worker.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        on_request: RequestHook | None = None,
        isolate: bool = False,
        **options: Any,
    ) -> None:
        if unknown := options.keys() - {field.name for field in fields(Settings)}:
            raise UsageError(f"there is no option called {min(unknown)}")
        self.settings = replace(settings, **options) if settings else Settings(**options)
        check_wait_for(self.settings)
        self._on_request, self._origins = on_request, OriginGuard(self.settings)
        self._batches: set[Executor] = set()
        self._place: _InProcess | Isolated
        if isolate:
            from emubrowser.workers import isolated

            self._place = isolated.Isolated(self.settings, on_request)
        else:
            self._place = _InProcess(self.settings, on_request)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def render(self, url: Address, *, steps: Iterable[object] = ()) -> Snapshot:
        """Load a URL or a file, let it settle, take the steps, and capture it. Raises LoadError if there is no page."""
        return self._place.render(self._job(url), steps_from(steps))

    def render_html(self, markup: str | bytes, url: Address | None = None, *, steps: Iterable[object] = ()) -> Snapshot:
        """Render markup as if it had come from `url`."""
        return self._place.render(self._markup_job(markup, url), steps_from(steps))

    def open(self, url: Address) -> Page:
        """Like `render`, but the page stays live until it is closed."""
        return self._place.open(self._job(url))

    def open_html(self, markup: str | bytes, url: Address | None = None) -> Page:
        return self._place.open(self._markup_job(markup, url))

    def render_many(
        self,
        urls: Iterable[Address],
        *,
        steps: Iterable[object] = (),
        ordered: bool = False,
        share_session: bool = False,
        workers: int | None = None,
    ) -> Iterator[Result]:
        """One Result for each URL, as pages finish on worker processes. `urls` is read only as far as needed.

        Each page starts with a copy of this browser's cookies. With `share_session`, they have one copy between them.
        """
        from emubrowser.workers.coordinator import Coordinator
        from emubrowser.workers.local import LocalExecutor
        from emubrowser.workers.many import jobs_for, results

        if isinstance(urls, str | bytes | os.PathLike):
            raise UsageError("render_many takes a list of URLs; for one page, use render")
        jobs = jobs_for(urls, steps_from(steps), share_session, self._origins)
        settings = replace(self.settings, cookies=None, cookie_jar=None)
        executor = LocalExecutor(settings, workers=workers, on_request=self._on_request, cookies=self._place.cookies())
        self._batches.add(executor)
        try:
            for result in results(Coordinator(settings, executor=executor), jobs, ordered):
                if executor not in self._batches:
                    raise UsageError("the browser is closed")
                yield result
        finally:
            self._batches.discard(executor)
            executor.close()

    def close(self) -> None:
        batches, self._batches = self._batches, set()
        for executor in list(batches):
            executor.close()
        self._place.close()

    def _markup_job(self, markup: str | bytes, url: Address | None) -> Job:
        if not isinstance(markup, str | bytes):
            raise UsageError(f"markup must be str or bytes, not {type(markup).__name__}")
        return self._job("about:blank" if url is None else url, markup)

    def _job(self, url: Address, markup: str | bytes | None = None) -> Job:
        address = user_url(url)
        self._origins.note(address)
        return Job(address, markup=markup, shares_session=True)


class _InProcess:
    def __init__(self, settings: Settings, on_request: RequestHook | None) -> None:
        self._resources = Resources(Client(settings, on_request=on_request))

    def render(self, job: Job, steps: tuple[Step, ...]) -> Snapshot:
        with collector_paused():
            return self._render_and_forget(job, steps)

    def _render_and_forget(self, job: Job, steps: tuple[Step, ...]) -> Snapshot:
        """Nothing may refer to the page when the collector next runs."""
        with closing(Visit(job, self._resources)) as visit:
            return visit.render(steps)

    def open(self, job: Job) -> Page:
        visit = Visit(job, self._resources)
        try:
            return visit.open()
        except BaseException:
            visit.close()
            raise

    def cookies(self) -> CookieJar:
        return self._resources.client.cookies

    def close(self) -> None:
        self._resources.close()


def render(url: Address, *, steps: Iterable[object] = (), **options: Any) -> Snapshot:
    """Render one page in a new Browser."""
    with Browser(**options) as browser:
        return browser.render(url, steps=steps)


def render_html(
    markup: str | bytes, url: Address | None = None, *, steps: Iterable[object] = (), **options: Any
) -> Snapshot:
    with Browser(**options) as browser:
        return browser.render_html(markup, url, steps=steps)
