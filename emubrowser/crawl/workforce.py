"""A crawl's workers: the caller's, or its own, which exist only while there is work."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from emubrowser.settings import Settings
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job

if TYPE_CHECKING:
    from emubrowser.net.client import RequestHook
    from emubrowser.workers.visit import Visit


class Workforce:
    def __init__(
        self,
        settings: Settings,
        coordinator: Coordinator | None,
        workers: int | None = None,
        on_request: RequestHook | None = None,
    ) -> None:
        self._settings, self._workers, self._on_request = settings, workers, on_request
        self._given = coordinator
        self._own: Coordinator | None = None
        self._job_settings = None if coordinator is None or coordinator.settings == settings else settings

    @property
    def capacity(self) -> int:
        return self._coordinator().capacity

    def submit(self, url: str, run: Callable[[Visit], Any], repeatable: bool = True) -> Future[Any]:
        return self._coordinator().submit(Job(url, run, settings=self._job_settings, repeatable=repeatable))

    def dismiss(self) -> None:
        own, self._own = self._own, None
        if own is not None:
            own.close()

    def _coordinator(self) -> Coordinator:
        if self._given is not None:
            return self._given
        if self._own is None:
            self._own = Coordinator(self._settings, workers=self._workers, on_request=self._on_request)
        return self._own
