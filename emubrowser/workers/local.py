"""Supervised worker processes on this machine."""

from __future__ import annotations

import itertools
import os
import pickle
import select
import socket
import sys
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.errors import EmuBrowserError, UsageError, WorkerError, require_posix
from emubrowser.loading.threads import ThreadPool
from emubrowser.settings import Settings
from emubrowser.workers.handle import HeldPage
from emubrowser.workers.job import Job, PageHandle, check_worker_count
from emubrowser.workers.messages import Kind, Message, Setup, pack, pack_for_worker
from emubrowser.workers.origins import origin_of
from emubrowser.workers.process import TICK_SECONDS, Task, WorkerProcess, scratch_file
from emubrowser.workers.template import Template

if TYPE_CHECKING:
    from emubrowser.net.client import RequestHook
    from emubrowser.net.cookies import CookieJar

PAGES_PER_WORKER = 16
_MOST_HOOK_THREADS = 64
_TICKS_TO_EARN_A_WORKER = 8
"""A new worker spends a few tenths of a second on warming up, which a short run would not win back."""


class LocalExecutor:
    """All decisions are taken on one supervisor thread. Other threads only leave it requests."""

    def __init__(
        self,
        settings: Settings,
        *,
        workers: int | None = None,
        on_request: RequestHook | None = None,
        may_fork: bool = False,
        least_workers: int = 1,
        cookies: CookieJar | None = None,
    ) -> None:
        """Workers beyond `least_workers` start once there is work for them. `cookies` replace the cookie file's."""
        require_posix("a worker process")
        check_worker_count(workers)
        self._most = max(workers or _usable_cores(), least_workers)
        jar = None if cookies is None else pack(cookies)
        self._setup = Setup(settings, on_request is not None, scratch_file(), None, jar, jar)
        self._hook, self._hook_threads = on_request, ThreadPool("emubrowser hook", _MOST_HOOK_THREADS)
        self._login_origin: str | None = None
        self.replaced = 0
        self._template = Template(self._setup.throttle_file, may_fork)
        self._workers: list[WorkerProcess] = []
        self._wanted, self._ticks_with_queue = least_workers, 0
        self._session_home: WorkerProcess | None = None
        self._waiting: deque[Task] = deque()
        self._suspects: deque[Task] = deque()
        self._requests: deque[tuple[Task, WorkerProcess | None]] = deque()
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._is_closed = self._is_woken = False
        self._breakdown: EmuBrowserError | None = None
        self._bell, self._bell_pull = socket.socketpair()
        self._thread = threading.Thread(target=self._supervise, name="emubrowser supervisor", daemon=True)
        self._thread.start()

    @property
    def capacity(self) -> int:
        return self._most * PAGES_PER_WORKER

    @property
    def worker_count(self) -> int:
        return len(self._workers)

    @property
    def shared_cookies(self) -> CookieJar | None:
        """A copy of the shared session's, as of its last finished job."""
        return None if self._setup.shared_cookies is None else pickle.loads(self._setup.shared_cookies)

    def submit(self, job: Job) -> Future[Any]:
        return self._start(Kind.RUN, job)

    def open(self, job: Job) -> Future[PageHandle]:
        return self._start(Kind.OPEN, job)

    def close(self) -> None:
        if sys.is_finalizing():  # The supervisor thread runs no more, and the workers end with this process.
            return
        with self._lock:
            if self._is_closed:
                return
            self._is_closed = True
            self._bell_pull.send(b"!")
        if threading.current_thread() is not self._thread:
            self._thread.join()
        path = self._setup.settings.cookie_jar
        if path is not None and (cookies := self.shared_cookies) is not None:
            from emubrowser.net.cookie_files import save_cookies

            save_cookies(cookies, path)

    def _request(self, task: Task, worker: WorkerProcess | None = None) -> Future[Any]:
        with self._lock:
            if self._is_closed:
                raise self._breakdown or UsageError("the browser is closed")
            self._requests.append((task, worker))
            if not self._is_woken:
                self._is_woken = True
                self._bell_pull.send(b"!")
        return task.future

    def _message(self, kind: Kind, page: int | None, content: object) -> Message:
        number = next(self._numbers)
        return Message(kind, number, page or number, pack_for_worker(content))

    def _request_about(self, opening: Task, worker: WorkerProcess, kind: Kind, content: object) -> Future[Any]:
        message = self._message(kind, opening.message.page, content)
        return self._request(Task(message, opening.name, opening.timeout), worker)

    def _start(self, kind: Kind, job: Job) -> Future[Any]:
        settings = job.settings or self._setup.settings
        if self._login_origin is None and job.url is not None and (settings.auth or settings.headers):
            self._login_origin = origin_of(job.url)
        is_repeatable = job.repeatable and (settings.only_reads or job.markup is not None)
        message = self._message(kind, None, job)
        return self._request(Task(message, job.url or "the page", settings.timeout, is_repeatable, job.shares_session))

    def _supervise(self) -> None:
        next_tick = time.monotonic() + TICK_SECONDS
        try:
            while not self._is_closed:
                self._exchange(max(0, next_tick - time.monotonic()) if self._workers else None)
                if time.monotonic() >= next_tick:
                    next_tick = time.monotonic() + TICK_SECONDS
                    self._check_workers()
                self._take_requests()
                self._dispatch()
        except OSError as cause:
            place = f"{os.path.dirname(cause.filename)}: " if cause.filename else ""
            self._breakdown = EmuBrowserError(f"cannot start a worker: {place}{cause.strerror or cause}")
        finally:
            self._shut_down(self._breakdown or WorkerError("the browser was closed before the page was done"))

    def _exchange(self, seconds: float | None) -> None:
        poll = select.poll()
        poll.register(self._bell, select.POLLIN)
        for worker in self._workers:
            poll.register(worker.socket, select.POLLIN | (select.POLLOUT if worker.outbox else 0))
        ready = dict(poll.poll(None if seconds is None else seconds * 1000))
        if self._bell.fileno() in ready:
            self._bell.recv(64)
            self._is_woken = False
        for worker in [worker for worker in self._workers if worker.socket.fileno() in ready]:
            if worker.outbox:
                worker.flush()
            if (messages := worker.inbox.receive()) is None:
                self._replace(worker)
            for message in messages or ():
                self._receive(worker, message)

    def _receive(self, worker: WorkerProcess, message: Message) -> None:
        if message.kind == Kind.RETIRE:
            worker.is_retiring = True
        elif message.kind == Kind.COOKIES:
            self._setup = self._setup._replace(shared_cookies=message.payload)
        elif message.kind == Kind.QUESTION:
            self._hook_threads.submit(partial(self._ask_hook, worker, message))
        elif (task := worker.tasks.pop(message.task, None)) is not None:
            try:
                value = pickle.loads(message.payload)
            except Exception as error:
                return task.fail(error)
            if message.kind == Kind.ERROR:
                return task.fail(value)
            if task.message.kind == Kind.OPEN:
                worker.open_pages.add(message.task)
                value = HeldPage(partial(self._request_about, task, worker), value)
            task.future.set_result(value)
        return None

    def _ask_hook(self, worker: WorkerProcess, question: Message) -> None:
        from emubrowser.workers.hook import verdict_on

        assert self._hook is not None
        with suppress(EmuBrowserError):
            self._request(Task(verdict_on(question, self._hook), "the request hook", 0), worker)

    def _take_requests(self) -> None:
        while self._requests:
            task, worker = self._requests.popleft()
            if worker is None:
                self._waiting.append(task)
            elif worker.fate is not None:
                task.fail(WorkerError(f"{task.name}: its worker {worker.fate}"))
            elif task.message.kind == Kind.VERDICT:
                worker.send(task.message)
            elif task.message.kind == Kind.CLOSE:
                worker.open_pages.discard(task.message.page)
                worker.assign(task)
            else:
                worker.assign(task)

    def _dispatch(self) -> None:
        for worker in self._workers.copy():
            if worker.is_quarantine and not worker.tasks and not worker.is_retiring and self._suspects:
                worker.assign(self._suspects.popleft())
            if (worker.is_retiring or worker.is_quarantine) and not worker.tasks and not worker.open_pages:
                self._workers.remove(worker)
                worker.end()
        if self._suspects and not any(worker.is_quarantine and worker.tasks for worker in self._workers):
            quarantine = self._add_worker()
            quarantine.is_quarantine = True
            quarantine.assign(self._suspects.popleft())
        while self._waiting and (chosen := self._choose(self._waiting[0])) is not None:
            chosen.assign(self._waiting.popleft())

    def _choose(self, task: Task) -> WorkerProcess | None:
        usable = [worker for worker in self._workers if not worker.is_retiring and not worker.is_quarantine]
        if task.shares_session:
            if self._session_home is None or self._session_home not in usable:
                self._session_home = self._add_worker()
            worker = self._session_home
        else:
            all_hogged = all(worker.is_hogged for worker in usable)
            if len(usable) < (self._most if all_hogged else self._wanted):
                usable.append(self._add_worker())
            worker = min(usable, key=lambda worker: (worker.is_hogged, len(worker.tasks)))
        return worker if len(worker.tasks) < PAGES_PER_WORKER else None

    def _add_worker(self) -> WorkerProcess:
        try:
            worker = WorkerProcess(self._template, self._setup.settings)
        except ConnectionError:
            self._template.close()
            self._template = Template(self._setup.throttle_file, may_fork=False)
            worker = WorkerProcess(self._template, self._setup.settings)
        worker.send(Message(Kind.SETUP, payload=pack(self._setup._replace(login_origin=self._login_origin))))
        self._workers.append(worker)
        return worker

    def _check_workers(self) -> None:
        for worker in self._workers.copy():
            worker.check()
            if worker.fate is not None:
                self._replace(worker)
        is_saturated = all(worker.busy_ticks >= _TICKS_TO_EARN_A_WORKER for worker in self._workers)
        self._ticks_with_queue = self._ticks_with_queue + 1 if self._waiting else 0
        is_behind_slow_servers = self._ticks_with_queue >= 2 * _TICKS_TO_EARN_A_WORKER
        if len(self._workers) >= self._wanted and (is_saturated or is_behind_slow_servers):
            self._wanted, self._ticks_with_queue = min(self._most, self._wanted * 2), 0

    def _replace(self, worker: WorkerProcess) -> None:
        """A death may be nobody's fault, so a page is blamed only once it has also brought down a worker by itself."""
        self._workers.remove(worker)
        worker.end()
        self.replaced += 1
        computing, begun = worker.computing_page, list(filter(worker.has_begun, worker.tasks.values()))
        for task in reversed(worker.tasks.values()):
            if begun and task not in begun:
                self._waiting.appendleft(task)
                continue
            is_suspect = computing in (0, task.message.page)
            has_hung = worker.is_hung and is_suspect and (computing or len(begun) == 1)
            if task.is_suspect or has_hung or (task in begun and not task.is_repeatable):
                task.fail(WorkerError(f"{task.name}: its worker {worker.fate}"))
            else:
                task.is_suspect = is_suspect
                (self._suspects if is_suspect else self._waiting).appendleft(task)

    def _shut_down(self, error: EmuBrowserError) -> None:
        with self._lock:
            self._is_closed = True
        self._template.close()
        self._hook_threads.close()
        tasks = [*self._waiting, *self._suspects, *(task for task, _ in self._requests)]
        for worker in self._workers:
            tasks += worker.tasks.values()
            worker.socket.close()
        self._workers.clear()
        for task in tasks:
            task.fail(error)
        self._bell.close()
        self._bell_pull.close()


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
