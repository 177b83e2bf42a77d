"""What the three protocols share."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Any

from emubrowser.serve import jobs
from emubrowser.serve.access import Access
from emubrowser.serve.limits import Limits, Quota
from emubrowser.serve.metrics import Metrics
from emubrowser.serve.structure import WITHOUT_SCRIPTS
from emubrowser.settings import Settings
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job
from emubrowser.workers.local import LocalExecutor

_LARGEST_REQUESTS_AT_ONCE = 16


class Service:
    def __init__(self, settings: Settings, executor: LocalExecutor, access: Access, limits: Limits) -> None:
        self.settings, self.access, self.limits = settings, access, limits
        self.static_settings = replace(settings, **WITHOUT_SCRIPTS)
        self.coordinator = Coordinator(settings, executor=executor, queue_limit=limits.max_queue)
        self.sessions = Quota(limits.max_sessions, f"{limits.max_sessions} sessions are already open")
        self.body_bytes = Quota(limits.max_body * _LARGEST_REQUESTS_AT_ONCE, "too much HTML is already waiting")
        self.metrics = metrics = Metrics()
        metrics.watch("pages", "Pages that are running or queued", lambda: self.coordinator.unfinished)
        metrics.watch("sessions", "Pages that Seaflower clients hold open", lambda: self.sessions.used)
        metrics.watch("workers", "Worker processes", lambda: executor.worker_count)
        metrics.watch("workers_lost", "Workers that crashed, hung or outgrew their memory", lambda: executor.replaced)

    async def run(self, job: Job) -> Any:
        return await asyncio.wrap_future(self.coordinator.submit(job))

    async def warm_up(self, workers: int) -> None:
        """Past the queue's limit, which is for clients."""
        job = Job(None, jobs.warm_up, jobs.WARM_UP_PAGE, Settings(js=self.settings.js))
        await asyncio.gather(*(asyncio.wrap_future(self.coordinator.executor.submit(job)) for _ in range(workers)))
