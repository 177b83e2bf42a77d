"""uvicorn, with the bounds that it lacks, and without its own signal handlers."""

from __future__ import annotations

import asyncio
import socket
from contextlib import AbstractContextManager, nullcontext

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from emubrowser.serve.http_api import create_app
from emubrowser.serve.limits import LONGEST_HEAD
from emubrowser.serve.service import Service


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


class _ImpatientProtocol(H11Protocol):
    """Drops a client that keeps us waiting: for a request's head, or to read a response."""

    _patience: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def on_response_complete(self) -> None:
        self._patience.cancel()
        self._wait()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._patience.cancel()
        super().connection_lost(exc)

    def _wait(self) -> None:
        self._patience = self.loop.call_later(self.timeout_keep_alive, self._lose_patience)

    def _lose_patience(self) -> None:
        if self.cycle is None or self.cycle.response_complete or self.flow.write_paused:
            self.transport.abort()
        else:
            self._wait()


class HTTPServer:
    def __init__(self, service: Service) -> None:
        config = uvicorn.Config(
            create_app(service),
            http=_ImpatientProtocol,
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=service.limits.max_connections + 1,
            timeout_keep_alive=service.limits.idle,
            h11_max_incomplete_event_size=LONGEST_HEAD,
        )
        self._server = _Server(config)

    async def serve(self, listener: socket.socket, stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._server.serve([listener]))
            await stop.wait()
            self._server.should_exit = True
