"""What the servers ask of a worker. All that grows with a page happens there, and the event loop only passes bytes."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.content import Content
from emubrowser.driving.steps import Step
from emubrowser.errors import ActionError
from emubrowser.serve.refusals import Refusal, refusal_for

if TYPE_CHECKING:
    from emubrowser.net.cookies import Cookie
    from emubrowser.snapshot import Snapshot
    from emubrowser.workers.visit import Visit
    from hostobjects.window.storage import StorageArea

    Storage = tuple[dict[str, StorageArea], dict[str, StorageArea]]

_GET_NODE_BY_XPATH = (
    "typeof getNodeByXPath == 'function' || Object.defineProperty(window, 'getNodeByXPath', {"
    "configurable: true, writable: true, "
    "value: path => new XPathEvaluator().evaluate(path, document, null, 9, null).singleNodeValue});"
)
WARM_UP_PAGE = "<p><script>document.body.append(document.createElement('p'))</script>"


class Result(NamedTuple):
    url: str
    status: int
    limit: str | None
    ended: str
    body: bytes
    title: str = ""
    process: int = 0

    def fault(self) -> Refusal | None:
        """For clients that see nothing but a status, and would take an error page or half a page for the real one."""
        if self.limit is not None:
            return Refusal(408 if self.limit == "timeout" else 413, f"{self.url}: {self.ended}")
        if self.status >= 400:
            status = 404 if self.status == 404 else 502
            return Refusal(status, f"{self.url}: the server answered with HTTP status {self.status}")
        return None


def script_step(script: str) -> Step:
    """Its value is dropped, so that a function is not called, nor a promise awaited."""
    return Step("exec", (f"{_GET_NODE_BY_XPATH}{script}\n;void 0",))


def warm_up(visit: Visit) -> None:
    import_module("emubrowser.net.connections")
    crawl((), True, None, visit)


def render(query: tuple[str, str | None, str | None], steps: tuple[Step, ...], visit: Visit) -> Result:
    content = Content.checked(*query)  # Here, since even checking a query can take for ever.
    snapshot = visit.render(steps)
    with visit.turn():
        return _result(snapshot, content.of(snapshot))


def crawl(steps: tuple[Step, ...], wants_xml: bool, storage: Storage | None, visit: Visit) -> Result | Refusal:
    """A script's failure is a result, so that a page that is being opened stays open."""
    visit.resources.local_storage, visit.resources.session_storage = storage or ({}, {})
    try:
        return _captured(visit.render(steps), wants_xml, visit)
    except ActionError as error:
        return refusal_for(error)


def crawl_on(steps: tuple[Step, ...], wants_xml: bool, visit: Visit) -> Result:
    report = visit.page.report
    for entries in report.requests, report.errors, report.console, report.dialogs:
        entries.clear()  # Nobody reads them, and a session may last for days.
    visit.page.perform(steps)
    return _captured(visit.page.snapshot(), wants_xml, visit)


def belongings(visit: Visit) -> tuple[list[Cookie], Storage]:
    """What a session's next page inherits."""
    return list(visit.cookies), (visit.resources.local_storage, visit.resources.session_storage or {})


def convert(as_html: bool, visit: Visit) -> Result:
    from emubrowser.serve.structure import as_utf8, structure

    url, markup, page = visit.job.url, visit.job.markup, visit.page
    response = as_utf8(markup) if isinstance(markup, bytes) else page.fetch(url or "")
    snapshot = structure(page, response)
    return _result(snapshot, snapshot.html() if as_html else snapshot.xml())


def _captured(snapshot: Snapshot, wants_xml: bool, visit: Visit) -> Result:
    with visit.turn():
        return _result(snapshot, snapshot.xml() if wants_xml else "")._replace(title=snapshot.title)


def _result(snapshot: Snapshot, text: str) -> Result:
    report = snapshot.report
    return Result(snapshot.url, snapshot.status, report.limit, report.ended, text.encode(), process=os.getpid())
