"""HTTP connections, kept alive between requests. They are httpcore's, the transport under httpx.

Its pool is not used, because a request must know its own socket: to check the address, count the bytes and shut it.
"""

from __future__ import annotations

import contextlib
import ssl
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import httpcore

from emubrowser.net.addresses import Target
from emubrowser.net.dialing import Dialer, describe_tls_error
from emubrowser.net.failures import Dropped, Failure, Unreachable
from emubrowser.net.flight import Flight, Lifetime
from emubrowser.net.message import Message
from emubrowser.net.proxies import Proxies, Proxy
from emubrowser.net.wire import Line
from hostobjects.network import Response

_MOST_IDLE = 64
_IDLE_SECONDS = 30.0
_NO_FLIGHT = Flight(Lifetime(0), may_reach_private=False)
_REPEATABLE = ("GET", "HEAD", "OPTIONS")


class _Declined(Dropped):
    """An HTTP/2 server has retired the connection, and promises that it did nothing about the request."""


@dataclass(slots=True, eq=False)
class _Connection:
    origin: str
    http: httpcore.ConnectionInterface
    line: Line
    proxy: Proxy | None
    has_unread_body: bool = False


class Connections:
    def __init__(self, dialer: Dialer, proxies: Proxies, tls: Callable[[], ssl.SSLContext], http2: bool) -> None:
        self._dialer = dialer
        self._proxies = proxies
        self._tls = tls
        self._http2 = http2
        self._lock = threading.Lock()
        self._idle: list[_Connection] = []
        self._closed = False

    @contextlib.contextmanager
    def request(self, message: Message, flight: Flight) -> Iterator[tuple[Response, Iterator[bytes], bool]]:
        """The head of the response, its raw body, and whether it comes from a private address."""
        target = message.target
        connection, reply = self._take_idle(target, flight), None
        if connection is not None:
            before = flight.received
            try:
                reply = _send(connection, message, flight)
            except _Declined:
                pass
            except Dropped:
                # The server may have closed the idle connection just as we took it.
                if flight.received > before or message.method not in _REPEATABLE:
                    raise
        if connection is None or reply is None:
            connection = self._open(target, flight)
            reply = _send(connection, message, flight)
        connection.has_unread_body = True
        try:
            if reply.status == 407 and connection.proxy is not None:
                raise Unreachable(f"the proxy {connection.proxy} wants a user name and password that it accepts")
            headers = [(name.decode("latin-1").lower(), value.decode("latin-1")) for name, value in reply.headers]
            reason = reply.extensions.get("reason_phrase", b"").decode("latin-1")
            head = Response(target.url, reply.status, reason, headers)
            yield head, _body(reply, connection), connection.line.is_private
        finally:
            reply.close()
            self._put_back(connection)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
        for connection in idle:
            connection.http.close()

    def _take_idle(self, target: Target, flight: Flight) -> _Connection | None:
        with self._lock:
            for index in range(len(self._idle) - 1, -1, -1):
                connection = self._idle[index]
                if connection.origin == target.origin and (flight.may_reach_private or not connection.line.is_private):
                    del self._idle[index]
                    if connection.http.has_expired():
                        connection.http.close()
                        continue
                    connection.line.flight = flight
                    connection.line.use(connection.line.socket)
                    return connection
        return None

    def _put_back(self, connection: _Connection) -> None:
        connection.line.park()
        surplus: _Connection | None = connection
        if connection.http.is_available() and not (connection.has_unread_body or connection.line.flight.lifetime.ended):
            with self._lock:
                if not self._closed:
                    connection.line.flight = _NO_FLIGHT  # the last one would keep its whole page alive
                    self._idle.append(connection)
                    surplus = self._idle.pop(0) if len(self._idle) > _MOST_IDLE else None
        if surplus is not None:
            surplus.http.close()

    def _open(self, target: Target, flight: Flight) -> _Connection:
        proxy, is_private = self._proxies.choose(target, flight, self._dialer)
        line = Line(self._dialer, proxy is not None, flight)
        route = None
        if proxy is not None:
            line.is_private = is_private
            login = proxy.login and (proxy.login[0].encode(), proxy.login[1].encode())
            route = httpcore.Proxy(str(proxy), login, ssl_context=self._tls() if proxy.scheme == "https" else None)
        factory = httpcore.ConnectionPool(
            ssl_context=self._tls() if target.scheme == "https" else None,
            proxy=route,
            keepalive_expiry=_IDLE_SECONDS,
            http2=self._http2,
            network_backend=line,
        )
        return _Connection(target.origin, factory.create_connection(_core_url(target, proxy).origin), line, proxy)


def _core_url(target: Target, proxy: Proxy | None) -> httpcore.URL:
    """httpcore writes the host to an HTTP proxy as it is, so there an IPv6 address needs its brackets."""
    is_written = proxy is not None and proxy.scheme.startswith("http")
    host = f"[{target.host}]" if is_written and ":" in target.host else target.host
    return httpcore.URL(scheme=target.scheme, host=host, port=target.port, target=target.path_and_query)


def _core_request(message: Message, proxy: Proxy | None) -> httpcore.Request:
    target = message.target
    headers = {"host": target.authority} | message.headers
    if message.body is not None or message.method in ("POST", "PUT"):
        headers["content-length"] = str(len(message.body or b""))
    lines = [(_spelling(name), value.encode("latin-1", "replace")) for name, value in headers.items()]
    return httpcore.Request(message.method, _core_url(target, proxy), headers=lines, content=message.body)


@lru_cache(maxsize=128)
def _spelling(name: str) -> bytes:
    """Some servers know a header only by its usual capitals."""
    return name.encode("latin-1", "replace").title()


def _send(connection: _Connection, message: Message, flight: Flight) -> httpcore.Response:
    try:
        return connection.http.handle_request(_core_request(message, connection.proxy))
    except BaseException as error:
        sock = connection.line.socket
        connection.http.close()
        connection.line.use(None)
        if sock is not None:
            sock.close()  # httpcore leaves it open when a proxy's handshake fails.
        if isinstance(error, Unreachable) and connection.proxy is not None:
            raise Unreachable(f"the proxy is unreachable: {error.cause}") from None
        if isinstance(error, Failure) or not isinstance(error, Exception):
            raise
        flight.remaining()
        raise _explain(error, connection.proxy) from None


def _body(reply: httpcore.Response, connection: _Connection) -> Iterator[bytes]:
    try:
        yield from reply.iter_stream()
        connection.has_unread_body = _has_surplus(reply)
    except Failure:
        raise
    except Exception:  # Besides its own errors, httpcore lets those of h2 through.
        connection.line.flight.remaining()
        raise Dropped("the connection broke off before the response was complete") from None


def _has_surplus(reply: Any) -> bool:
    """h11 would take bytes beyond the stated length for the next response. httpcore has no public way to ask."""
    return reply.extensions["http_version"] != b"HTTP/2" and bool(reply.stream._connection._h11_state.trailing_data[0])


def _explain(error: Exception, proxy: Proxy | None) -> Failure:
    """In our own words, since httpcore's messages can quote headers."""
    cause = error.args[0] if error.args else None
    if isinstance(cause, ssl.SSLError) and not isinstance(cause, ssl.SSLEOFError):
        return Failure(describe_tls_error(cause))
    if isinstance(error, httpcore.ProxyError):
        detail = "".join(filter(str.isprintable, str(error)))[:100]
        return Unreachable(f"the proxy {proxy} refused the connection ({detail})")
    if isinstance(error, httpcore.ConnectionNotAvailable):
        return _Declined("the server declined the request")
    if hasattr(cause, "error_code"):  # HTTP/2's GOAWAY or RST_STREAM
        return Dropped("the server broke the request off")
    if isinstance(error, httpcore.LocalProtocolError):
        return Failure("the request's method or one of its headers is not valid HTTP")
    if isinstance(error, (httpcore.NetworkError, httpcore.TimeoutException, OSError)) or "disconnected" in str(error):
        return Dropped("the server closed the connection without a response")
    return Failure("the response is not valid HTTP")
