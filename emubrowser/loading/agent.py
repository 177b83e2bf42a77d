"""One page's services to its host objects. Implements `hostobjects.host.Agent`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from emubrowser.loading.clock import Clock
from emubrowser.loading.event_loop import EventLoop, Task
from emubrowser.loading.requests import Outcome, Requests, Transfer
from emubrowser.report import ConsoleMessage, Dialog, Report, RequestRecord, ScriptFailure
from hostobjects import urls
from hostobjects.dom.world import World
from hostobjects.host import Realm, Steps
from hostobjects.idl import RangeError, Terminated, Thrown
from hostobjects.network import Progress, Request, Response, Socket, SocketListener
from hostobjects.referrers import referrer_under
from hostobjects.window.storage import StorageArea

if TYPE_CHECKING:
    from emubrowser.loading.frame import Frame
    from emubrowser.loading.journal import Journal
    from emubrowser.loading.resources import Resources
    from emubrowser.loading.sandbox import Sandbox
    from emubrowser.loading.scripting import Scripting
    from emubrowser.net.session import Session
    from hostobjects.window.scope import GlobalScope
    from hostobjects.window.window import Window

_MOST_REPORT_ENTRIES = 2000
_LONGEST_MESSAGE = 10_000


def _journal_of(session: Session) -> Journal | None:
    archive = session.playback or session.recording
    if archive is None:
        return None
    from emubrowser.loading.journal import Journal

    return Journal(archive.facts, is_replay=session.playback is not None)


class PageAgent:
    top: Frame

    def __init__(self, resources: Resources, session: Session, report: Report, sandbox: Sandbox | None = None) -> None:
        self.resources, self.settings, self.device = resources, resources.settings, resources.device
        self.session, self.report, self.sandbox = session, report, sandbox
        self.world: World = World(self, self.settings.max_nodes)
        self.blob_urls: dict[str, Response] = {}
        self.channels: dict[str, list[Any]] = {}
        self.before_return: list[Steps] = []
        self.missing_globals: dict[str, None] = {}
        self.sources: dict[str, Callable[[], str]] = {}
        """How to get the text of each document and script, by URL, should an error need explaining."""
        self.windows: list[Frame] = []
        """The top-level frames: the page and what it opened."""
        self.frames_made = 0
        self.scripting: Scripting | None = None
        self.termination: Terminated | None = None
        self.journal = None if sandbox else _journal_of(session)
        clock = Clock(self.journal.start if self.journal else time.time() * 1000, lambda: self.world.tree_version)
        self.now: Callable[[], float] = clock.now
        self.loop = EventLoop(clock, self.run_task, partial(resources.turns.yielded, session), self.journal)
        self.requests = Requests(session, self.loop, resources.network_threads, self.blob_urls)
        self.session_storage = {} if resources.session_storage is None else resources.session_storage

    def run_task(self, steps: Steps) -> None:
        if self.termination:
            raise self.termination
        self.world.restyles_of_task.clear()
        try:
            steps()
        except Thrown as thrown:
            self.caller.report_exception(thrown.value)
        except (RangeError, RecursionError):
            self.note_error("RangeError: Maximum call stack size exceeded", self.top.document.url, 0, 0)
        except Exception as error:
            if self.scripting is None:
                raise
            self.scripting.engine.bridge.note_fault(error)
        self.run_microtasks()

    def terminate(self, reason: Terminated) -> None:
        """Stop the page, from any thread."""
        self.termination = self.termination or reason
        if self.scripting is not None:
            self.scripting.engine.runtime.terminate(reason)
        self.loop.post(Task(None, lambda: None, 0))
        if self.sandbox is None:  # a twin shares its session with the real page
            self.session.close()

    def start_realm(self, scope: GlobalScope) -> Realm:
        if self.scripting is None:
            from emubrowser.loading.scripting import Scripting

            self.scripting = Scripting(self)
        if self.termination:
            raise self.scripting.engine.runtime.terminate(self.termination)
        return self.scripting.start_realm(scope)

    def run_injected_scripts(self, window: Window) -> None:
        for source in self.settings.inject if window.runs_scripts else ():
            window.realm.run_script(partial(self.run_user_script, window, source, "injected:script"))

    def run_user_script(self, window: Window, source: str, url: str) -> object:
        if "getNodeByXPath" in source:
            from emubrowser.loading.node_paths import offer_get_node_by_xpath

            offer_get_node_by_xpath(window)
        return window.realm.evaluate(source, url)

    @property
    def caller(self) -> GlobalScope:
        running = self.scripting and self.scripting.engine.running
        return running.scope if running else self.top.window

    @property
    def script_is_running(self) -> bool:
        return self.scripting is not None and self.scripting.engine.runtime.depth > 0

    def random_bytes(self, count: int) -> bytes:
        return self.journal.random.randbytes(count) if self.journal else os.urandom(count)

    def queue_task(self, scope: GlobalScope, steps: Steps) -> None:
        self.loop.queue(scope, steps)

    def queue_microtask(self, steps: Steps) -> None:
        if self.scripting is None:
            self.loop.queue(None, steps)
        else:
            self.scripting.queue_microtask(steps)

    def run_microtasks(self) -> None:
        if self.scripting is not None:
            self.scripting.engine.run_microtasks()

    def set_timer(self, scope: GlobalScope, delay_ms: float, steps: Steps) -> Task:
        return self.loop.set_timer(scope, delay_ms, steps)

    def on_behalf_of(self, scope: GlobalScope, request: Request) -> Request:
        request.origin, request.top_url = scope.origin, self.top.document.url
        if request.referrer is None:
            request.referrer = scope.base_url if scope.url.startswith("about:") else scope.url
        document = getattr(scope, "document", None)
        if policy := request.referrer_policy or (document and document.referrer_policy):
            request.referrer = referrer_under(policy, request.referrer, request.url)
        return request

    def fetch(
        self, scope: GlobalScope, request: Request, done: Callable[[Outcome], object], progress: Progress | None = None
    ) -> Transfer:
        return self.requests.start(scope, self.on_behalf_of(scope, request), done, progress)

    def fetch_now(self, scope: GlobalScope, request: Request) -> Response:
        return self.requests.fetch_now(scope, self.on_behalf_of(scope, request))

    def abort_fetches(self, scope: GlobalScope) -> None:
        self.requests.abort(scope)

    def skip_request(self, request: Request, reason: str) -> None:
        if len(self.report.requests) < _MOST_REPORT_ENTRIES:
            record = RequestRecord(request.url, request.method, request.destination, "blocked", reason=reason)
            self.report.requests.append(record)

    def open_socket(self, scope: GlobalScope, url: str, protocols: list[str], listener: SocketListener) -> Socket:
        return self.requests.open_socket(scope, url, protocols, listener, self.top.document.url)

    def read_cookies(self, scope: GlobalScope, url: str) -> str:
        return self.session.read_cookies(url, self.top.document.url)

    def write_cookie(self, scope: GlobalScope, url: str, text: str) -> None:
        if self.sandbox is None:
            self.session.write_cookie(url, text, self.top.document.url)

    def storage(self, origin: str, kind: Literal["local", "session"]) -> StorageArea:
        # Unrelated pages have these two origins in common.
        if kind == "local" and origin not in (urls.OPAQUE_ORIGIN, urls.FILE_ORIGIN):
            area = self.resources.local_storage.setdefault(origin, StorageArea())
        else:
            area = self.session_storage.setdefault(f"{kind} {origin}", StorageArea())
        return area if self.sandbox is None else self.sandbox.copy_of(area, origin, kind)

    def answer_dialog(self, kind: Literal["alert", "confirm", "prompt"], message: str, default: str = "") -> str | None:
        settings, answer = self.settings, None
        if kind == "prompt" and settings.prompt_text is not None:
            answer = settings.prompt_text
        elif kind == "alert" or settings.dialogs == "accept":
            answer = default
        if self.sandbox is not None and self.sandbox.departures is not None:
            answer = None  # what asks "Are you sure?" is no link
        if len(self.report.dialogs) < _MOST_REPORT_ENTRIES:
            self.report.dialogs.append(Dialog(kind, message[:_LONGEST_MESSAGE], answer is not None))
        return answer

    def log(self, level: str, text: str) -> None:
        if len(self.report.console) < _MOST_REPORT_ENTRIES:
            self.report.console.append(ConsoleMessage(level, text[:_LONGEST_MESSAGE]))

    def note_error(self, message: str, url: str, line: int, column: int) -> None:
        if len(self.report.errors) < _MOST_REPORT_ENTRIES:
            self.report.errors.append(ScriptFailure(message[:_LONGEST_MESSAGE], url, line, column))

    def note_missing(self, name: str) -> None:
        if len(self.missing_globals) < _MOST_REPORT_ENTRIES:
            self.missing_globals[name] = None

    def note_limit(self, limit: str, message: str) -> None:
        """The page goes on, but it is not all that it should be."""
        if self.report.limit is None:
            self.report.limit, self.report.ended = limit, message
