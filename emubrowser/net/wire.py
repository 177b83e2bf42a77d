"""The sockets under httpcore: they count bytes, keep the deadline, and mend header lines that browsers tolerate."""

from __future__ import annotations

import re
import socket
import ssl
from collections.abc import Iterable
from typing import Any

import httpcore

# A private name: httpcore offers no public way to wrap a socket, and this one nests TLS in TLS.
from httpcore._backends.sync import SyncStream

from emubrowser.net.dialing import Dialer
from emubrowser.net.flight import SLICE, Flight
from emubrowser.net.heads import END_OF_HEAD, LONGEST_HEAD, STATUS_LINE, mended

_HTTP1_REQUEST = re.compile(rb"(?!PRI )[A-Za-z]")


class Line(httpcore.NetworkBackend):
    """The network as one connection sees it. One flight uses it at a time."""

    def __init__(self, dialer: Dialer, proxied: bool, flight: Flight) -> None:
        self.flight = flight
        self.is_private = False
        self.awaits_head = False
        self.socket: socket.socket | None = None
        self._dialer = dialer
        self._proxied = proxied

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        sock, private = self._dialer.dial(host, port, self.flight, guarded=not self._proxied)
        self.is_private = self.is_private or (private and not self._proxied)
        return _Stream(SyncStream(sock), self)

    def use(self, sock: socket.socket | None) -> None:
        """Let the end of the flight's page shut `sock`, in place of the socket before it."""
        self.park()
        self.socket = sock
        if sock is not None:
            self.flight.lifetime.hold(sock)

    def park(self) -> None:
        if self.socket is not None:
            self.flight.lifetime.release(self.socket)


class _Stream(httpcore.NetworkStream):
    def __init__(self, inner: httpcore.NetworkStream, line: Line) -> None:
        self._inner = inner
        self._line = line
        line.use(inner.get_extra_info("socket"))

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        data = self._receive(max_bytes)
        expected, self._line.awaits_head = self._line.awaits_head, False
        while expected:
            while (end := END_OF_HEAD.search(data)) is None:
                if not data or len(data) > LONGEST_HEAD or not (more := self._receive(max_bytes)):
                    return data
                data += more
            head = data[: end.start()]
            if (status := STATUS_LINE.match(head)) is None:
                break
            if not status[2].startswith(b"1"):
                return mended(head) + data[end.start() :]
            data = data[end.end() :] or self._receive(max_bytes)  # an interim response
        return data

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if _HTTP1_REQUEST.match(buffer):
            self._line.awaits_head = True
        self._inner.write(buffer, self._line.flight.remaining())

    def close(self) -> None:
        self._line.use(None)
        self._inner.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        name = server_hostname and server_hostname.removesuffix(".").strip("[]")
        flight = self._line.flight
        with flight.lifetime.holding(self._inner.get_extra_info("socket")):
            return _Stream(self._inner.start_tls(ssl_context, name, flight.remaining()), self._line)

    def get_extra_info(self, info: str) -> Any:
        return self._inner.get_extra_info(info)

    def _receive(self, max_bytes: int) -> bytes:
        flight = self._line.flight
        while True:
            try:
                data = self._inner.read(max_bytes, min(SLICE, flight.remaining()))
            except httpcore.ReadTimeout:
                continue
            if not data:
                flight.remaining()  # A socket that we shut must not pass for the end of a body.
            flight.received += len(data)
            return data
