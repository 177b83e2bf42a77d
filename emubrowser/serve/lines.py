"""What Seaflower and Seastar have in common: a request is lines of UTF-8, up to an empty one."""

from __future__ import annotations

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple, Protocol

from emubrowser.errors import EmuBrowserError
from emubrowser.serve.limits import LONGEST_HEAD, Quota
from emubrowser.serve.refusals import Refusal, one_line, refusal_for
from emubrowser.settings import describe_size

if TYPE_CHECKING:
    from emubrowser.serve.service import Service

_MOST_LINES = 200
_LINGER_SECONDS = 1
_LAST_CALL_SECONDS = 1
"""For a request that is on its way when the server is told to stop."""


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes = b""
    keeps_open: bool = False


def reply_head(first_line: str, headers: dict[str, object], line_end: str = "\n") -> bytes:
    lines = [first_line, *(f"{name}: {value}" for name, value in headers.items()), ""]
    return "".join(one_line(line) + line_end for line in lines).encode()


async def read_lines(reader: asyncio.StreamReader) -> list[str] | None:
    """None if the client left between requests."""
    lines: list[str] = []
    room = LONGEST_HEAD
    while room >= 0 and len(lines) <= _MOST_LINES:
        try:
            data = await reader.readuntil(b"\n")
            line = data.decode("utf-8-sig").strip(" \t\r\n")
        except asyncio.IncompleteReadError as error:
            if lines or error.partial:
                raise Refusal(400, "a request must end with an empty line") from None
            return None
        except asyncio.LimitOverrunError:
            break
        except UnicodeDecodeError:
            raise Refusal(400, f"line {len(lines) + 1} is not UTF-8") from None
        if not line:
            return lines
        lines.append(line)
        room -= len(data)
    raise Refusal(413, f"a request may have {_MOST_LINES} lines, and {describe_size(LONGEST_HEAD)} in them")


class Conversation(Protocol):
    """One connection."""

    async def answer(self, lines: list[str], reader: asyncio.StreamReader) -> Reply: ...

    def refuse(self, refusal: Refusal, lines: list[str]) -> Reply: ...

    def close(self) -> None: ...


class LineServer:
    def __init__(self, name: str, service: Service, begin: Callable[[], Conversation]) -> None:
        self._name, self._service, self._begin = name, service, begin
        self._connections = Quota(service.limits.max_connections, "there are too many connections")
        self._tasks: set[asyncio.Task[object] | None] = set()
        self._waits: set[asyncio.Timeout] = set()
        self._is_stopping = False

    async def serve(self, listener: socket.socket, stop: asyncio.Event) -> None:
        backlog = socket.SOMAXCONN
        server = await asyncio.start_server(self._connected, sock=listener, limit=LONGEST_HEAD, backlog=backlog)
        await stop.wait()
        server.close()
        self._is_stopping = True
        for wait in self._waits:
            if not wait.expired():
                wait.reschedule(asyncio.get_running_loop().time() + _LAST_CALL_SECONDS)
        while self._tasks:
            await asyncio.wait(filter(None, self._tasks))

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._tasks.add(task := asyncio.current_task())
        writer.transport.set_write_buffer_limits(0)  # So that `drain` waits for the last byte.
        try:
            with suppress(OSError):  # The client has gone, or does not read.
                with closing(self._begin()) as conversation:
                    await self._converse(conversation, reader, writer)
                # Closing with input unread would reset the connection, and could cost the client our reply.
                writer.write_eof()
                async with asyncio.timeout(_LINGER_SECONDS):
                    while await reader.read(LONGEST_HEAD):
                        pass
        finally:
            writer.transport.abort()
            self._tasks.discard(task)

    async def _converse(
        self, conversation: Conversation, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        if (peer := writer.get_extra_info("peername")) is None:
            return
        try:
            self._service.access.check_peer(peer[0])
            with self._connections.taken():
                while (lines := await self._next_request(reader)) is not None:
                    started = time.monotonic()
                    try:
                        reply = await conversation.answer(lines, reader)
                    except ConnectionError:
                        return
                    except Exception as error:
                        reply = conversation.refuse(refusal_for(error), lines)
                    await self._send(reply, writer, time.monotonic() - started)
                    if not reply.keeps_open or self._is_stopping:
                        return
                    del reply  # A session may be idle for long.
        except EmuBrowserError as error:
            await self._send(conversation.refuse(refusal_for(error), []), writer, 0)

    async def _next_request(self, reader: asyncio.StreamReader) -> list[str] | None:
        seconds = self._service.limits.idle
        try:
            async with asyncio.timeout(_LAST_CALL_SECONDS if self._is_stopping else seconds) as wait:
                self._waits.add(wait)
                try:
                    return await read_lines(reader)
                finally:
                    self._waits.discard(wait)
        except TimeoutError:
            if self._is_stopping:
                raise Refusal(503, "the server is stopping") from None
            raise Refusal(408, f"no whole request came in {seconds} s") from None

    async def _send(self, reply: Reply, writer: asyncio.StreamWriter, seconds: float) -> None:
        self._service.metrics.count(self._name, reply.status, seconds)
        writer.write(reply.head + reply.body)
        async with asyncio.timeout(self._service.limits.idle):
            await writer.drain()
