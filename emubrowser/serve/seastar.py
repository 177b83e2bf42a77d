"""The Seastar protocol: HTML to XML without scripts, for programs and, over HTTP, for a person's browser."""

from __future__ import annotations

import asyncio
import html
import re
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import parse_qs, unquote

from emubrowser.net.private import is_this_machine
from emubrowser.serve import jobs
from emubrowser.serve.access import INERT_CONTENT, Headers, check_same_origin, host_of, web_url
from emubrowser.serve.lines import Reply, reply_head
from emubrowser.serve.refusals import Refusal
from emubrowser.workers.job import Job

if TYPE_CHECKING:
    from emubrowser.serve.service import Service

_VERSION = "SEASTAR/1.0"
_COMMAND = re.compile(r"parse[ \t]+([0-9]{1,18})|fetch[ \t]+(.+)", re.IGNORECASE | re.DOTALL | re.ASCII)
_HTTP_REQUEST = re.compile(r"(?!(?i:fetch) )(\S+) (\S+) HTTP/1\.[01]")
_URL_PARAMETER = re.compile(r"(?:^|&)url=")


class Parse(NamedTuple):
    length: int


class Fetch(NamedTuple):
    url: str


class Browse(NamedTuple):
    url: str
    type: str
    headers: Headers


def parse_request(lines: list[str]) -> Parse | Fetch | Browse:
    if lines and (http := _HTTP_REQUEST.fullmatch(lines[0])):
        return _parse_http(http[1], http[2], lines[1:])
    if len(lines) != 1 or (match := _COMMAND.fullmatch(lines[0])) is None:
        raise Refusal(400, "a request is 'PARSE length' or 'FETCH url', and then an empty line")
    return Parse(int(match[1])) if match[1] else Fetch(web_url(match[2]))


def _parse_http(method: str, target: str, lines: list[str]) -> Browse:
    path, _, query = target.partition("?")
    if method != "GET" or path != "/fetch":
        raise Refusal(404 if method == "GET" else 405, "this port answers GET /fetch?type=xml&url=URL, or type=html")
    # People type the URL unescaped, so it runs to the end, unless it begins escaped.
    before, *rest = _URL_PARAMETER.split(query, maxsplit=1)
    url = "".join(rest)
    if re.match("(?i)https?%3a", url):
        url, before = unquote(url.partition("&")[0]), query
    kind = parse_qs(before).get("type", ["xml"])[0]
    if kind not in ("xml", "html"):
        raise Refusal(400, "type must be xml or html")
    fields = (line.partition(":") for line in lines)
    return Browse(web_url(url), kind, {name.lower(): value.strip() for name, _, value in fields})


class Seastar:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def answer(self, lines: list[str], reader: asyncio.StreamReader) -> Reply:
        request = parse_request(lines)
        if isinstance(request, Browse):
            return await self._browse(request)
        xml = await (self._convert(request.url) if isinstance(request, Fetch) else self._parse(request.length, reader))
        headers = {"Content-Type": "text/xml; charset=utf-8", "Content-Length": len(xml)}
        return Reply(200, reply_head(f"{_VERSION} 200 OK", headers), xml)

    def refuse(self, refusal: Refusal, lines: list[str]) -> Reply:
        if lines and _HTTP_REQUEST.fullmatch(lines[0]):
            return _http_reply(refusal.status, "text/plain", f"{refusal}\n".encode())
        return Reply(refusal.status, reply_head(f"{_VERSION} {refusal.status} {refusal}", {"Content-Length": 0}))

    def close(self) -> None:
        """Nothing outlasts a request."""

    async def _parse(self, length: int, reader: asyncio.StreamReader) -> bytes:
        limits = self._service.limits
        limits.check_size(length)
        with self._service.body_bytes.taken(length):
            try:
                async with asyncio.timeout(limits.idle):
                    markup = await reader.readexactly(length)
            except asyncio.IncompleteReadError as error:
                raise Refusal(400, f"only {len(error.partial)} of the {length} bytes came") from None
            except TimeoutError:
                raise Refusal(408, f"the {length} bytes did not come in {limits.idle} s") from None
            return await self._convert(None, markup)

    async def _browse(self, request: Browse) -> Reply:
        self._service.access.check_host(request.headers)
        check_same_origin(request.headers)
        if _may_be_forged(request.headers):
            return _confirmation(request)
        body = await self._convert(request.url, as_html=request.type == "html")
        return _http_reply(200, f"text/{request.type}", body)

    async def _convert(self, url: str | None, markup: bytes | None = None, as_html: bool = False) -> bytes:
        job = Job(url, partial(jobs.convert, as_html), markup, self._service.static_settings)
        result: jobs.Result = await self._service.run(job)
        if (fault := result.fault()) is not None:
            raise fault
        return result.body


def _may_be_forged(headers: Headers) -> bool:
    """Browsers say who asks only to loopback and HTTPS. Elsewhere a typed URL looks like another site's request."""
    is_browser = headers.get("user-agent", "").startswith("Mozilla/")
    return is_browser and not is_this_machine(host_of(headers) or "") and "referer" not in headers


def _confirmation(request: Browse) -> Reply:
    """A click on this page comes with our own Referer, which no other site can send."""
    url = html.escape(request.url)
    page = f'<!DOCTYPE html><title>Seastar</title><a href="/fetch?type={request.type}&amp;url={url}">Fetch {url}</a>'
    policy = "default-src 'none'; frame-ancestors 'none'"
    return _http_reply(403, "text/html", page.encode(), {"Content-Security-Policy": policy})


def _http_reply(status: int, media_type: str, body: bytes, policies: Headers = INERT_CONTENT) -> Reply:
    headers = {"Content-Type": f"{media_type}; charset=utf-8", "Content-Length": len(body), "Connection": "close"}
    return Reply(
        status, reply_head(f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", {**headers, **policies}, "\r\n"), body
    )
