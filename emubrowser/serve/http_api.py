"""The HTTP API's routes."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request, Response, Security
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from emubrowser.driving.steps import Step, steps_from
from emubrowser.errors import EmuBrowserError, UsageError
from emubrowser.serve import jobs
from emubrowser.serve.access import web_url
from emubrowser.serve.http_guard import Guard, error_response
from emubrowser.serve.http_schema import ReadingQuery, RenderQuery, RenderRequest, Wanted, settings_for
from emubrowser.serve.inspector import inspector_routes
from emubrowser.serve.refusals import Refusal, refusal_for
from emubrowser.serve.service import Service
from emubrowser.version import VERSION
from emubrowser.workers.job import Job
from hostobjects.encoding.charsets import decode, sniff_html
from hostobjects.infra import scalar_values
from hostobjects.mime import parse_mime

_MEDIA_TYPES = {
    "xml": "application/xml",
    "html": "text/html",
    "text": "text/plain",
    "markdown": "text/markdown",
    "links": "text/tab-separated-values",
    "json": "application/json",
}
_LONGEST_URL_HEADER = 4096
_PAGE_HEADERS = {
    "Page-Status": "The HTTP status of the page itself",
    "Page-Url": f"Its URL after redirects and navigations, unless that has over {_LONGEST_URL_HEADER} characters",
    "Page-Limit": "The limit that cut the page short, such as timeout, if one did",
}


class Error(BaseModel):
    error: str


_RENDER_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "The page in the chosen format. The results of a query are plain text, or JSON.",
        "content": {media_type: {} for media_type in _MEDIA_TYPES.values()},
        "headers": {name: {"description": text, "schema": {"type": "string"}} for name, text in _PAGE_HEADERS.items()},
    },
    400: {"model": Error, "description": "The request is wrong"},
    413: {"model": Error, "description": "The request is too large"},
    422: {"model": Error, "description": "A step failed"},
    502: {"model": Error, "description": "The page could not be loaded"},
    503: {"model": Error, "description": "The server is full"},
}
_HTML_BODY = {"requestBody": {"required": True, "content": {"text/html": {"schema": {"type": "string"}}}}}


def create_app(service: Service) -> Guard:
    # Swagger's pages would run scripts from another site in our origin.
    app = FastAPI(title="emubrowser", version=VERSION, docs_url=None, redoc_url=None, redirect_slashes=False)
    app.exception_handler(RequestValidationError)(_explain_invalid)
    app.exception_handler(HTTPException)(_explain_unrouted)
    app.exception_handler(EmuBrowserError)(_explain_failure)
    # The guard checks the token; this only describes it.
    security = [Security(HTTPBearer(auto_error=False))] if service.access.has_token else []
    app.include_router(_render_routes(service), dependencies=security)
    app.include_router(inspector_routes(service), include_in_schema=False)

    @app.get("/health", summary="Whether the server is up")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": VERSION}

    @app.get("/metrics", summary="Metrics for Prometheus", response_class=Response, dependencies=security)
    async def metrics() -> Response:
        return Response(service.metrics.text(), media_type=CONTENT_TYPE_LATEST)

    return Guard(app, service)


def _render_routes(service: Service) -> APIRouter:
    routes = APIRouter(responses=_RENDER_RESPONSES, default_response_class=Response)

    @routes.get("/render", summary="Render a URL")
    async def render_url(query: Annotated[ReadingQuery, Query()]) -> Response:  # type: ignore[valid-type]
        return await _render(service, query)

    @routes.post("/render", summary="Render a URL or HTML, and take steps on it")
    async def render_with_steps(request: RenderRequest) -> Response:
        return await _render(service, request, request.html and scalar_values(request.html), steps_from(request.steps))

    @routes.post("/render/html", summary="Render the HTML in the body", openapi_extra=_HTML_BODY)
    async def render_html(query: Annotated[RenderQuery, Query()], request: Request) -> Response:  # type: ignore[valid-type]
        body, mime = await request.body(), parse_mime(request.headers.get("content-type", ""))
        return await _render(
            service, query, decode(body, sniff_html(body, mime.charset)) if mime and mime.charset else body
        )

    return routes


async def _render(
    service: Service, wanted: Wanted, markup: str | bytes | None = None, steps: tuple[Step, ...] = ()
) -> Response:
    if wanted.url is None and markup is None:
        raise UsageError("give a url, or post HTML")
    if wanted.xpath is not None and wanted.css is not None:
        raise UsageError("give xpath or css, not both")
    url = None if wanted.url is None else web_url(wanted.url)
    work = partial(jobs.render, (wanted.format, wanted.xpath, wanted.css), steps)
    job = Job(url, work, markup, settings_for(wanted, service.settings), repeatable=not steps)
    try:
        result: jobs.Result = await service.run(job)
    except Exception as error:
        raise refusal_for(error) from None

    headers = {"Page-Status": str(result.status)}
    if len(result.url) <= _LONGEST_URL_HEADER:
        headers["Page-Url"] = result.url.strip()
    if result.limit is not None:
        headers["Page-Limit"] = result.limit
    is_lines = (wanted.xpath is not None or wanted.css is not None) and wanted.format in ("xml", "html")
    media_type = "text/plain" if is_lines else _MEDIA_TYPES[wanted.format]
    return Response(result.body, headers=headers, media_type=f"{media_type}; charset=utf-8")


async def _explain_failure(_: Request, error: EmuBrowserError) -> Response:
    return error_response(refusal_for(error))


async def _explain_invalid(_: Request, error: RequestValidationError) -> Response:
    """Without the value, which may be a password."""
    first = error.errors()[0]
    name = next((part for part in first["loc"][1:] if isinstance(part, str)), None)
    if first["type"] == "json_invalid":
        message = f"the body is not JSON: {first['ctx']['error']}"
    elif name is None:
        message = "the body must be a JSON object, sent with 'Content-Type: application/json'"
    elif first["type"] == "extra_forbidden":
        message = f"there is no option called {name} here; see /openapi.json"
    else:
        message = f"{name}: {first['msg']}"
    return error_response(Refusal(400, message))


async def _explain_unrouted(_: Request, error: HTTPException) -> Response:
    response = error_response(Refusal(error.status_code, f"{error.detail}; see /openapi.json"))
    response.headers.update(error.headers or {})
    return response
