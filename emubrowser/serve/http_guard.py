"""What every HTTP request passes through: who may ask, how much, and what a browser may do with the answer."""

from __future__ import annotations

import asyncio
import time
from contextlib import ExitStack

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emubrowser.serve.access import INERT_CONTENT, check_same_origin
from emubrowser.serve.inspector import FILES
from emubrowser.serve.refusals import Refusal, refusal_for
from emubrowser.serve.service import Service

_OPEN_PATHS = frozenset({"/health", *FILES})
"""They do nothing and tell nothing, and the inspector has to load before it can ask for the token."""
_ERROR_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_UNCOUNTED_BYTES = 64 << 10


def error_response(refusal: Refusal) -> Response:
    return JSONResponse({"error": str(refusal)}, refusal.status, _ERROR_HEADERS.get(refusal.status))


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()

        async def send_inert(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in INERT_CONTENT.items():
                    headers.setdefault(name, value)
                if scope["path"] not in ("/health", "/metrics"):
                    self._service.metrics.count("http", message["status"], time.monotonic() - started)
            await send(message)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        request = Request(scope, receive)
        with ExitStack() as held:
            try:
                self._admit(scope["path"], request.headers)
                unread = [{"type": "http.request", "body": await self._read_body(request, held)}]
            except ClientDisconnect:
                return
            except Exception as error:
                await error_response(refusal_for(error))(scope, receive, send_inert)
            else:
                await self._app(scope, replay, send_inert)

    def _admit(self, path: str, headers: Headers) -> None:
        access = self._service.access
        if not access.has_token:  # No page knows the token, so with one, a proxy may call us by any name.
            access.check_host(headers)
        if path not in _OPEN_PATHS:
            access.check_token(headers)
            check_same_origin(headers)

    async def _read_body(self, request: Request, held: ExitStack) -> bytes:
        limits, body = self._service.limits, bytearray()
        limits.check_size(int(request.headers.get("content-length", 0)))
        counted = 0
        try:
            async with asyncio.timeout(limits.idle):
                async for piece in request.stream():
                    body += piece
                    limits.check_size(len(body))
                    if len(body) - counted > _UNCOUNTED_BYTES:
                        held.enter_context(self._service.body_bytes.taken(len(body) - counted))
                        counted = len(body)
        except TimeoutError:
            raise Refusal(408, f"the body did not come in {limits.idle} s") from None
        return bytes(body)
