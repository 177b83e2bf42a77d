"""A crawl whose pages go to an output, each exactly once, however often the process is killed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from emubrowser.crawl.choices import Choices
from emubrowser.crawl.course import Course
from emubrowser.crawl.frontier import Frontier
from emubrowser.crawl.plan import Plan
from emubrowser.crawl.steering import Steering
from emubrowser.errors import UsageError

if TYPE_CHECKING:
    from emubrowser.crawl.pages import CrawlPage
    from emubrowser.crawl.setup import Setup
    from emubrowser.crawl.state_file import StateFile
    from emubrowser.crawl.workforce import Workforce
    from emubrowser.records.account import Account
    from emubrowser.records.layout import Layout
    from emubrowser.records.output import Output

_BEING_REWRITTEN = -1
_COMMIT_SECONDS = 0.2


class Recording(Choices):
    """The output's length is committed with each page, so what lies beyond it belongs to a page that is not done."""

    def __init__(
        self, setup: Setup, layout: Layout, output: Output, state: StateFile, workforce: Workforce, account: Account
    ) -> None:
        self._roots, self._output, self._state = setup.roots, output, state
        self.course = Course(self, setup, Plan.of(setup, layout, keeps_snapshots=False), state, workforce, account)
        self.course.commit_seconds = _COMMIT_SECONDS
        self.on_record: Callable[[], object] = lambda: None

    def resume(self) -> None:
        """Failures that may pass are tried again."""
        output, state = self._output, self._state
        length = state.counts["output"]
        if not state.notes("crawl") and output.position():
            raise UsageError(f"cannot resume {output.path}: {state.name} does not hold its crawl; use --overwrite")
        if length > output.position() or (state.counts["visited"] and not length):
            raise UsageError(f"cannot resume: {output.path} has lost records since the last run; use --overwrite")
        if (roots := state.notes("root").keys()) and roots.isdisjoint(self._roots):
            raise UsageError(f"cannot resume {output.path}: it is a crawl of {min(roots)}")
        if length != _BEING_REWRITTEN:
            output.truncate(length)
        for key in self.course.journal.forget_passing_failures():
            Frontier(state).repeat(key)
        self._commit(_BEING_REWRITTEN)
        output.review(lambda record: not (record.has_failed and record.is_worth_retrying))
        self._commit(output.position())

    def run(self) -> None:
        try:
            for _ in Steering(self.course, "stopped").pages():
                pass
        finally:
            self.course.rest()

    def after_page(self, page: CrawlPage) -> None:
        self._output.append(page.record)
        self._state.counts["output"] = self._output.position()
        self.on_record()

    def _commit(self, length: int) -> None:
        self._state.counts["output"] = length
        self._state.commit()
