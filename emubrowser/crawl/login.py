"""Logging in, once for the whole crawl."""

from __future__ import annotations

from typing import TYPE_CHECKING

from emubrowser.crawl.gate import Gate
from emubrowser.crawl.links import CrawlLink
from emubrowser.crawl.robots import fetch_robots
from emubrowser.crawl.shared_session import Belongings, Loan
from emubrowser.errors import ActionError, LoadError

if TYPE_CHECKING:
    from emubrowser.driving.steps import Step
    from emubrowser.page import Page
    from emubrowser.workers.visit import Visit
    from hostobjects.network import Request


class _LoginGate(Gate):
    """The login is the user's own act. robots.txt covers only what the page after it loads."""

    _has_written = False

    def refusal(self, request: Request) -> str | None:
        self._has_written |= request.method != "GET"
        is_login = not self._has_written or request.method != "GET" or request.destination == "document"
        return None if is_login else super().refusal(request)


def log_in(
    link: CrawlLink, steps: tuple[Step, ...], robot: str | None, belongings: Belongings, visit: Visit
) -> Belongings:
    """On a worker. `robot` is None if robots.txt does not cover a page's resources."""
    loan = Loan(visit, belongings)
    if robot is not None:
        _LoginGate(visit, link, fetch_robots(visit.session, link, robot), covers_resources=True)
    try:
        page = visit.open()
        forms = _login_forms(page)
        page.perform(steps)
    except (ActionError, LoadError) as error:
        raise type(error)(f"cannot log in: {error}") from None
    snapshot = page.snapshot()
    if snapshot.status >= 400 or snapshot.report.limit is not None:
        cause = snapshot.report.ended if snapshot.status < 400 else f"it ended with HTTP status {snapshot.status}"
        raise ActionError(f"cannot log in at {link.url}: {cause}")
    if steps[-1].action != "until" and forms & _login_forms(page):
        raise ActionError(
            f"cannot log in at {link.url}: the login form is still there; "
            "check the password, or end the steps with --login-until and something that shows success"
        )
    changes = loan.changes(is_login=True)
    assert changes is not None
    return changes


def _login_forms(page: Page) -> set[str]:
    return {form.action.partition("?")[0] for form in page.forms() if form.kind == "login"}
