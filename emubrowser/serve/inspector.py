"""The inspector page, and the two routes that it calls."""

import secrets
from functools import partial
from importlib.resources import files

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from emubrowser.output.capture import Capture
from emubrowser.serve.access import web_url
from emubrowser.serve.comparison import compare, try_query
from emubrowser.serve.http_schema import Strict
from emubrowser.serve.refusals import Refusal
from emubrowser.serve.service import Service
from emubrowser.workers.job import Job

FILES = {
    "/": ("inspector.html", "text/html"),
    "/inspector.css": ("inspector.css", "text/css"),
    "/inspector.js": ("inspector.js", "text/javascript"),
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_MOST_PAGES_KEPT = 16
_MOST_CHARACTERS_KEPT = 32 << 20


class _Load(Strict):
    url: str


class _Query(Strict):
    page: str
    xpath: str | None = None
    css: str | None = None


def inspector_routes(service: Service) -> APIRouter:
    routes = APIRouter()
    kept: dict[str, dict[str, Capture]] = {}

    async def file(request: Request) -> Response:
        name, media_type = FILES[request.scope["path"]]
        content = files("emubrowser.serve").joinpath("static", name).read_bytes()
        return Response(content, headers={"Content-Security-Policy": _POLICY}, media_type=media_type)

    for path in FILES:
        routes.add_api_route(path, file)

    @routes.post("/inspector/load")
    async def load(request: _Load) -> Response:
        shown, captures = await service.run(Job(web_url(request.url), compare))
        page = secrets.token_urlsafe()
        kept[page] = captures
        while len(kept) > 1 and (len(kept) > _MOST_PAGES_KEPT or _characters(kept) > _MOST_CHARACTERS_KEPT):
            del kept[next(iter(kept))]
        return JSONResponse({"page": page, **shown})

    @routes.post("/inspector/query")
    async def query(request: _Query) -> Response:
        if request.page not in kept:
            raise Refusal(410, "the server no longer has this page; load it again")
        return JSONResponse(
            await service.run(Job(None, partial(try_query, kept[request.page], request.xpath, request.css)))
        )

    return routes


def _characters(kept: dict[str, dict[str, Capture]]) -> int:
    return sum(len(capture.xml) for captures in kept.values() for capture in captures.values())
