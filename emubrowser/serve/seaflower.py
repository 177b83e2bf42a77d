"""The Seaflower protocol: load a page, run scripts in it, and send its DOM as XML."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.driving.steps import Step
from emubrowser.errors import WorkerError
from emubrowser.serve import jobs
from emubrowser.serve.access import web_url
from emubrowser.serve.lines import Reply, reply_head
from emubrowser.serve.refusals import Refusal, refusal_for
from emubrowser.workers.job import Job, PageHandle

if TYPE_CHECKING:
    from emubrowser.serve.service import Service
    from emubrowser.workers.visit import Visit

_VERSION = "SEAFLOWER/3.8"
_LINE = re.compile(
    r"(?:get[ \t]+(?P<url>.+)|exec[ \t]+(?P<script>.+)|wait-time[ \t]*:[ \t]*(?P<wait>[0-9]{1,9}(?:\.[0-9]+)?)"
    r"|(?P<continue>continue)|(?P<nodata>nodata))",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_HTTP_VERSION = re.compile(r" HTTP/[0-9.]+\Z")


@dataclass
class Order:
    url: str | None = None
    scripts: tuple[str, ...] = ()
    wait: float | None = None
    continues: bool = False
    wants_xml: bool = True


def parse_order(lines: list[str]) -> Order:
    """One strange line spoils the whole request, so that nothing in an HTTP request is ever obeyed."""
    if lines and _HTTP_VERSION.search(lines[0]) and not lines[0].upper().startswith("EXEC"):
        raise Refusal(400, "this port speaks the Seaflower protocol, not HTTP")
    order = Order()
    for number, line in enumerate(lines, 1):
        if (match := _LINE.fullmatch(line)) is None:
            raise Refusal(400, f"line {number} is none of GET url, EXEC script, WAIT-TIME: seconds, CONTINUE, NODATA")
        if match["url"]:
            if order.url is not None:
                raise Refusal(400, "a request may have only one GET")
            order.url = web_url(match["url"])
        elif match["script"]:
            order.scripts += (match["script"],)
        elif match["wait"]:
            order.wait = float(match["wait"])
        elif match["continue"]:
            order.continues = True
        else:
            order.wants_xml = False
    if order.url is None and not order.scripts:
        raise Refusal(400, "a request needs GET or EXEC")
    return order


class Seaflower:
    def __init__(self, service: Service, default_wait: float) -> None:
        self._service, self._default_wait = service, default_wait
        self._page: PageHandle | None = None
        self._place = ExitStack()
        """Among the server's sessions."""

    async def answer(self, lines: list[str], reader: asyncio.StreamReader) -> Reply:
        order = parse_order(lines)
        try:
            reply = self._reply(await self._obey(order))
        except Exception as error:
            if isinstance(error, WorkerError):
                self.close()
            reply = self.refuse(refusal_for(error), lines)
        return reply._replace(keeps_open=order.continues)

    def refuse(self, refusal: Refusal, lines: list[str]) -> Reply:
        """Its clients know no 5xx."""
        status = 429 if refusal.status == 503 else 424 if refusal.status >= 500 else refusal.status
        return Reply(status, reply_head(f"{_VERSION} {status} {refusal}", {}))

    def close(self) -> None:
        if self._page is not None:
            self._page.close()
            self._page = None
        self._place.close()

    def _reply(self, result: jobs.Result | Refusal) -> Reply:
        if isinstance(result, Refusal):
            return self.refuse(result, [])
        if result.limit is not None:
            self.close()  # A page that met a limit runs no more scripts.
        if (fault := result.fault()) is not None:
            return self.refuse(fault, [])
        headers = {
            "Crawl-Pid": result.process,
            "Current-Title": result.title,
            "Current-Location": result.url,
            "Content-Length": len(result.body),
        }
        return Reply(200, reply_head(f"{_VERSION} 200 OK", headers), result.body)

    async def _obey(self, order: Order) -> Any:
        """A `jobs.Result` or a Refusal."""
        wait = self._default_wait if order.wait is None else order.wait
        steps = tuple(map(jobs.script_step, order.scripts))
        pause = (Step("pause", (str(wait),)),) if wait else ()
        if order.url is None:
            return await self._call(partial(jobs.crawl_on, steps + pause, order.wants_xml))
        # A new page each time, since a page frees the documents that it has left only when it is closed.
        cookies, storage = (None, None) if self._page is None else await self._call(jobs.belongings)
        settings = replace(self._service.settings, wait=wait) if wait and not steps else None
        work = partial(jobs.crawl, steps and steps + pause, order.wants_xml, storage)
        job = Job(order.url, work, settings=settings, cookies=cookies, repeatable=not steps)
        return (await self._open(job)).result if order.continues else await self._service.run(job)

    async def _call(self, work: Callable[[Visit], object]) -> Any:
        if self._page is None:
            raise Refusal(409, "this connection has no page to run the script in; send GET")
        return await asyncio.wrap_future(self._page.call(work))

    async def _open(self, job: Job) -> PageHandle:
        """If it fails, the page before stays."""
        with ExitStack() as place:
            if self._page is None:
                place.enter_context(self._service.sessions.taken())
            page = await asyncio.wrap_future(self._service.coordinator.open(job))
            if self._page is None:
                self._place = place.pop_all()
            else:
                self._page.close()
        self._page = page
        return page
