"""Running, pausing and stopping, from any thread."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, TypeVar

from emubrowser.crawl.seeds import NO_FORM
from emubrowser.errors import UsageError

if TYPE_CHECKING:
    from emubrowser.crawl.course import Course
    from emubrowser.crawl.pages import CrawlPage

T = TypeVar("T")
State = Literal["cleared", "running", "paused", "stopped"]


class Steering:
    """One thread at a time steers, and between its steps does what has been wished for. So no wish has to wait."""

    def __init__(self, course: Course, state: State) -> None:
        self._course, self.state = course, state
        self._lock, self._steerer = threading.Lock(), 0
        self._run: object = None

    def pages(self) -> Iterator[CrawlPage]:
        if self.state == "running" and not self._course.wishes:
            raise UsageError("the crawl is already running")
        run = object()
        self.steer(lambda: self._begin(run))
        try:
            while self._run is run:
                if (page := self.steer(lambda: self._step(run))) is not None and page.has_content:
                    yield page
        finally:
            if self._run is run:
                self.wish(Steering.pause)

    def wish(self, deed: Callable[[Steering], object]) -> None:
        self._course.wishes.append(deed)
        self._course.dispatcher.wake()
        self._grant_if_idle()

    def steer(self, step: Callable[[], T]) -> T:
        if self._steerer == threading.get_ident():
            raise UsageError("a crawl cannot be run or closed from one of its own functions")
        self._lock.acquire()
        result = self._take(step)
        self._grant_if_idle()
        return result

    def pause(self) -> None:
        if self.state == "running":
            self._enter("paused")
            self._course.choices.on_pause()

    def stop(self, empties: bool = True) -> None:
        if self.state in ("running", "paused") and self._course.choices.on_stop() is False:
            return self.pause()
        if empties:
            self._course.empty(forgets=False)
        self._course.rest()
        return self._enter("stopped", self._course.limit_met or "") if self.state != "stopped" else None

    def clear(self) -> None:
        self.stop()
        self._course.empty(forgets=True)
        self._course.rest()
        self._enter("cleared")

    def _grant_if_idle(self) -> None:
        while self._course.wishes and self._lock.acquire(blocking=False):
            self._take(lambda: None)

    def _take(self, step: Callable[[], T]) -> T:
        """After an error the crawl is paused, and the pages that were in flight wait again."""
        course, self._steerer = self._course, threading.get_ident()
        try:
            while course.wishes:
                course.conclude()
                course.wishes.popleft()(self)
            return step()
        except BaseException:
            if self.state == "running":
                self.state, self._run = "paused", None
                course.recover()
                course.rest()
            raise
        finally:
            self._steerer = 0
            self._lock.release()

    def _begin(self, run: object) -> None:
        course, is_restart = self._course, self.state == "paused"
        if self.state != "running":
            self.state, self._run = "running", run
            course.journal.log("restarted" if is_restart else "started")
            course.begin()
            course.call_hook(course.choices.on_restart if is_restart else course.choices.on_start)

    def _step(self, run: object) -> CrawlPage | None:
        course = self._course
        if self._run is not run:
            return None
        course.conclude()
        if not course.wishes and course.is_over:
            if course.seeds.lacks_form:
                course.journal.log("error", detail=NO_FORM)
            self.stop(empties=False)
        return course.advance() if self._run is run and not course.wishes else None

    def _enter(self, state: State, detail: str = "") -> None:
        self.state, self._run = state, None
        self._course.journal.log(state, detail=detail)
        self._course.commit()
