"""Inside a worker process: the main thread takes messages and keeps watch, and each page in flight has a thread."""

from __future__ import annotations

import pickle
import select
import socket
import sys
import threading
import time
import weakref
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from emubrowser.errors import EmuBrowserError, UsageError, WorkerError
from emubrowser.loading.resources import Resources
from emubrowser.net.addresses import target_of
from emubrowser.net.client import Client
from emubrowser.workers.hook import RemoteHook
from emubrowser.workers.messages import Board, Inbox, Kind, Message, Setup, pack
from emubrowser.workers.pacing import WIDEN_SECONDS, Sweeper, Width
from emubrowser.workers.visit import Visit, check_wait_for

if TYPE_CHECKING:
    from emubrowser.net.session import Session

_HEARTBEAT_SECONDS = 0.1
_GRACE_HEARTBEATS = 45
"""Counted, not timed, so that a page has as long to stop itself on a loaded machine or behind a busy neighbour."""


@dataclass
class _Tab:
    visit: Visit
    current: Message | None = None
    deadline: float = 0.0
    since: float = 0.0
    """When the job began, or last moved its deadline, as each action and each wait for a turn does."""
    late_heartbeats: int = 0
    calls: deque[Message] = field(default_factory=deque)


class Worker:
    def __init__(self, channel: socket.socket, board: int) -> None:
        self._channel, self._cells = channel, Board(board).cells
        self._lock = threading.Lock()
        self._sending = threading.Lock()
        self._waiting: deque[Message] = deque()
        self._tabs: dict[int, _Tab] = {}
        self._page_of: dict[Session | None, int] = {}
        self._width, self._sweeper = Width(), Sweeper()
        self._resources: Resources | None = None
        self._refusal: Exception | None = None
        self._cookies_sent = b""
        self._hook = RemoteHook(self._send)

    def serve(self) -> None:
        inbox, poll = Inbox(self._channel), select.poll()
        poll.register(self._channel, select.POLLIN)
        next_heartbeat = 0.0
        while True:
            # Each look interrupts the page that is computing.
            pause = WIDEN_SECONDS * (3 if self._cells[Board.COMPUTING] else 1)
            seconds = pause if self._waiting else _HEARTBEAT_SECONDS
            is_idle = not (self._waiting or self._width.running or self._tabs)
            if poll.poll(None if is_idle else seconds * 1000):
                if (messages := inbox.receive()) is None:
                    return
                for message in messages:
                    self._accept(message)
            with self._lock:
                if self._waiting and self._resources and self._width.widen(bool(self._cells[Board.COMPUTING])):
                    self._resources.page_threads.submit(partial(self._run_pages, self._begin_next()))
            if (now := time.monotonic()) >= next_heartbeat:
                next_heartbeat = now + _HEARTBEAT_SECONDS
                self._keep_watch(now)

    def _accept(self, message: Message) -> None:
        if message.kind == Kind.SETUP:
            try:
                self._resources = _resources_for(pickle.loads(message.payload), self._hook)
                self._resources.turns.on_change = self._note_turn
            except Exception as error:
                self._refusal = error
        elif self._resources is None:
            self._reply(message, Kind.ERROR, self._refusal)
        elif message.kind == Kind.VERDICT:
            self._hook.receive(message)
        elif message.kind in (Kind.RUN, Kind.OPEN):
            self._waiting.append(message)
        elif (tab := self._tabs.get(message.page)) is None:
            self._reply(message, Kind.ERROR, UsageError("the page is closed"))
        else:
            with self._lock:
                tab.calls.append(message)
                if len(tab.calls) == 1:
                    self._resources.page_threads.submit(partial(self._run_calls, tab))

    def _note_turn(self, holder: Session | None) -> None:
        self._cells[Board.COMPUTING] = self._page_of.get(holder, 0)
        self._cells[Board.TURNS] += 1

    def _keep_watch(self, now: float) -> None:
        """A thread cannot be killed, so a job that never returns is given up, and takes the process with it."""
        self._cells[Board.HEARTBEATS] += 1
        self._cells[Board.CPU_MS] = int(time.process_time() * 1000)
        for tab in list(self._tabs.values()):
            message, session = tab.current, tab.visit.session
            if session.deadline != tab.deadline:
                tab.deadline, tab.since = session.deadline, now
            if message is None or now < tab.since + session.client.settings.timeout:
                tab.late_heartbeats = 0
            elif self._cells[Board.COMPUTING] in (0, message.page):
                tab.late_heartbeats += 1
            if message is not None and tab.late_heartbeats > _GRACE_HEARTBEATS:
                tab.current = None
                assert self._resources is not None
                self._resources.turns.release(session)
                with self._lock:
                    self._width.running -= message.kind in (Kind.RUN, Kind.OPEN)
                self._send(Message(Kind.RETIRE))
                error = WorkerError(
                    f"{tab.visit.job.url or 'the markup'}: the page hung; raise the limit with --timeout"
                )
                for unanswered in list(tab.calls) or [message]:
                    self._reply(unanswered, Kind.ERROR, error)
                self._tabs.pop(message.page, None)

    def _run_pages(self, message: Message) -> None:
        while True:
            if (session := self._run_page(message)) is not None:
                self._sweeper.sweep(session)
            with self._lock:
                if not self._waiting or self._width.narrow(bool(self._cells[Board.COMPUTING])):
                    self._width.running = max(0, self._width.running - 1)
                    return
                message = self._begin_next()

    def _begin_next(self) -> Message:
        self._cells[Board.BEGUN] += 1
        return self._waiting.popleft()

    def _run_page(self, message: Message) -> weakref.ref[object] | None:
        """Gives the session, which lives as long as any part of the page does."""
        assert self._resources is not None
        try:
            tab = self._tabs[message.page] = _Tab(Visit(pickle.loads(message.payload), self._resources))
        except Exception as error:
            self._reply(message, Kind.ERROR, error)
            return None
        self._page_of[tab.visit.session] = message.page
        self._perform(tab, message)
        return weakref.ref(tab.visit.session)

    def _run_calls(self, tab: _Tab) -> None:
        while True:
            message = tab.calls[0]
            self._perform(tab, message)
            with self._lock:
                tab.calls.popleft()
                if not tab.calls:
                    break
        if message.kind == Kind.CLOSE:
            self._sweeper.sweep(weakref.ref(tab.visit.session))

    def _perform(self, tab: _Tab, message: Message) -> None:
        tab.since, tab.current = time.monotonic(), message
        visit, kind, value = tab.visit, Kind.RESULT, None
        try:
            if message.kind == Kind.CALL:
                value = pickle.loads(message.payload)(visit)
            elif message.kind != Kind.CLOSE and visit.job.run is not None:
                value = visit.job.run(visit)
            elif message.kind == Kind.RUN:
                value = visit.render()
            elif message.kind == Kind.OPEN:
                visit.open()
        except BaseException as error:
            kind, value = Kind.ERROR, _with_trace(error)
        if visit.page.is_stuck:
            self._send(Message(Kind.RETIRE))
        if message.kind in (Kind.RUN, Kind.CLOSE) or (message.kind == Kind.OPEN and kind == Kind.ERROR):
            # Before the reply, so that the page is whole in the archive once it has a record.
            try:
                visit.close()
            except Exception as error:
                kind, value = Kind.ERROR, _with_trace(error)
            self._tabs.pop(message.page, None)
            self._page_of.pop(visit.session, None)
        if visit.job.shares_session and (cookies := pack(visit.cookies)) != self._cookies_sent:
            self._cookies_sent = cookies
            self._send(Message(Kind.COOKIES, payload=cookies))
        tab.current = None
        self._reply(message, kind, value)

    def _reply(self, request: Message, kind: Kind, value: object) -> None:
        try:
            payload = pack(value)
        except Exception as error:
            kind, payload = Kind.ERROR, pack(UsageError(f"a result cannot be sent back from its worker: {error}"))
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()  # What a user's function printed, since a worker ends by being killed.
        self._send(Message(kind, request.task, request.page, payload))

    def _send(self, message: Message) -> None:
        with self._sending, suppress(OSError):
            self._channel.sendall(message.framed())


def _resources_for(setup: Setup, hook: RemoteHook) -> Resources:
    check_wait_for(setup.settings)
    client = Client(setup.settings, on_request=hook if setup.has_hook else None, throttle_file=setup.throttle_file)
    if setup.first_cookies is not None:
        client.first_cookies = list(pickle.loads(setup.first_cookies))
    if setup.shared_cookies is not None:
        client.cookies = pickle.loads(setup.shared_cookies)
    if setup.login_origin is not None and (target := target_of(setup.login_origin)) is not None:
        client.user_headers.visit(target)
    return Resources(client)


def _with_trace(error: BaseException) -> BaseException:
    """A traceback cannot be pickled, and would keep the page alive."""
    if not isinstance(error, EmuBrowserError):
        import traceback

        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)).rstrip())
    return error.with_traceback(None)
