"""Scrapy downloads the document as it does any other, and a worker process then runs the page."""

from __future__ import annotations

import asyncio
import logging
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.http import HtmlResponse, Response
from scrapy.http.cookies import CookieJar
from scrapy.utils.asyncio import is_asyncio_available
from scrapy.utils.httpobj import urlparse_cached

from emubrowser.errors import LoadError, UsageError
from emubrowser.net.addresses import target_of
from emubrowser.net.client import Client
from emubrowser.net.private import is_private_address
from emubrowser.report import Report
from emubrowser.scrapy.cookies import CookieExchange, cookies_without_jar
from emubrowser.scrapy.options import Options
from emubrowser.scrapy.response import RenderedResponse
from emubrowser.settings import describe_size
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.handed_page import HandedPage, Rendering
from emubrowser.workers.job import Job
from hostobjects import network

_log = logging.getLogger("emubrowser.scrapy")


class RenderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        if not is_asyncio_available():
            raise UsageError("emubrowser needs Scrapy's default reactor, the asyncio one; unset TWISTED_REACTOR")
        assert crawler.stats is not None
        self._crawler, self._stats = crawler, crawler.stats
        self._options = Options(crawler.settings)
        Client(self._options.settings).close()  # A wrong option stops the crawl now, instead of failing every page.
        self._cookies = CookieExchange()
        self._coordinator = Coordinator(
            self._options.settings, workers=crawler.settings.getint("EMUBROWSER_WORKERS") or None
        )
        crawler.signals.connect(self._close, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        self._cookies.note_host(urlparse_cached(request).hostname or "")
        if self._options.asked_by(request) not in (None, {}):
            self._options.for_page(request)  # A mistake is refused before anything is sent.

    async def process_response(self, request: Request, response: Response) -> Response:
        if self._options.asked_by(request) is None:
            return response
        if not isinstance(response, HtmlResponse) or request.method == "HEAD" or response.status == 304:
            self._stats.inc_value("emubrowser/not_html_count")
            return response
        jar = self._jar_for(request)
        try:
            rendering: Rendering = await asyncio.wrap_future(
                self._coordinator.submit(self._job(request, response, jar))
            )
        except Exception as error:
            self._stats.inc_value(f"emubrowser/exception_type_count/{type(error).__name__}")
            raise
        if jar is not None:
            self._cookies.take_back(jar, rendering.cookies_set, rendering.cookies_removed)
        self._count(request, rendering.snapshot.report)
        return RenderedResponse.of(rendering, response)

    def _job(self, request: Request, response: Response, jar: CookieJar | None) -> Job:
        settings, steps = self._options.for_page(request)
        if len(response.body) > settings.max_bytes:
            raise LoadError(f"{response.url} is larger than {describe_size(settings.max_bytes)}; raise max_bytes")
        # Scrapy drops the fragment, which may be the page's route.
        url = response.url.partition("#")[0] + "".join(request.url.partition("#")[1:])
        headers = [
            (name.decode("latin-1").lower(), value.decode("latin-1"))
            for name, values in response.headers.items()
            for value in values
        ]
        document = network.Response(url, response.status, headers=headers, body=response.body)
        if (target := target_of(url)) is None:
            cookies = []
        elif jar is None:
            cookies = cookies_without_jar(request, response, target)
        else:
            cookies = self._cookies.lend(jar, target.host)
        # Behind a proxy, the address is the proxy's.
        address = None if settings.proxy else response.ip_address
        page = HandedPage(document, steps, None if address is None else is_private_address(str(address)))
        return Job(url, page.render, settings=settings, cookies=cookies, repeatable=not steps)

    def _jar_for(self, request: Request) -> CookieJar | None:
        middleware = self._crawler.get_downloader_middleware(CookiesMiddleware)
        if middleware is None or request.meta.get("dont_merge_cookies"):
            return None
        return middleware.jars[request.meta.get("cookiejar")]

    def _count(self, request: Request, report: Report) -> None:
        count = self._stats.inc_value
        count("emubrowser/page_count")
        count("emubrowser/cpu_ms", round(report.timings["cpu"]))
        count("emubrowser/script_error_count", len(report.errors))
        for record in report.requests:
            count(f"emubrowser/request_count/{record.outcome}")
            count("emubrowser/response_bytes", record.wire_bytes)
        if report.limit is not None:
            count(f"emubrowser/limit_count/{report.limit}")
            _log.warning("%s was cut short: %s", request, report.ended, extra={"spider": self._crawler.spider})

    def _close(self) -> None:
        self._coordinator.close()
