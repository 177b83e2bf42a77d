"""A WebSocket, on the websockets library, under the same rules as any other request."""

from __future__ import annotations

import contextlib
import queue
import ssl
import threading
from typing import TYPE_CHECKING, Any

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Close, CloseCode
from websockets.sync.client import ClientConnection, reconnect
from websockets.typing import Origin, Subprotocol

from emubrowser.net.addresses import Target, target_of
from emubrowser.net.blocking import reason_to_forbid
from emubrowser.net.decoding import too_large
from emubrowser.net.dialing import describe_tls_error
from emubrowser.net.failures import Blocked, Failure
from emubrowser.net.visitor import cookie_context
from emubrowser.report import RequestRecord
from hostobjects.network import Request, SocketListener

if TYPE_CHECKING:
    from emubrowser.net.session import Session

_CLOSE_TIMEOUT = 2.0


class _Handshake(reconnect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Browsers follow none, and the new URL would escape our checks."""
        return exc


class WebSocketConnection:
    """One thread connects and receives; once it is open, another sends."""

    def __init__(self, session: Session, request: Request, protocols: list[str], listener: SocketListener) -> None:
        self._session = session
        self._request = request
        self._protocols = protocols
        self._listener = listener
        self._closing = False
        self._flight = session.flight(request, lambda: self._closing)
        self._outbox: queue.SimpleQueue[str | bytes | Close | None] = queue.SimpleQueue()
        if not self._start():
            refusal = Blocked("the page has as many WebSockets open as the limit allows", limit="sockets")
            session.note_failure(refusal, "a WebSocket", request, "GET")
            listener.closed(int(CloseCode.ABNORMAL_CLOSURE), "", False)

    def send(self, message: str | bytes) -> None:
        self._outbox.put(message)

    def close(self, code: int | None, reason: str) -> None:
        self._closing = True
        self._outbox.put(Close(code or (CloseCode.NORMAL_CLOSURE if reason else CloseCode.NO_STATUS_RCVD), reason))

    def _start(self) -> bool:
        if self._session.socket_slots.acquire(blocking=False):
            with contextlib.suppress(RuntimeError):  # the system allows no more threads
                threading.Thread(target=self._run, name="emubrowser-websocket", daemon=True).start()
                return True
            self._session.socket_slots.release()
        return False

    def _run(self) -> None:
        target = target_of(self._request.url)
        url = "ws" + target.url.removeprefix("http") if target else "the WebSocket"
        ending = int(CloseCode.ABNORMAL_CLOSURE), "", False
        try:
            with contextlib.ExitStack() as cleanup:
                connection = self._open(self._permitted(target), url, cleanup)
                self._session.record(RequestRecord(url, "GET", "data", "fetched", 101))
                ending = self._converse(connection)
        except Failure as failure:
            self._session.note_failure(failure, url, self._request, "GET")
        finally:
            self._outbox.put(None)
            self._session.socket_slots.release()
            self._listener.closed(*ending)

    def _permitted(self, target: Target | None) -> Target:
        client, request = self._session.client, self._request
        if target is None:
            raise Failure("it is not a ws: or wss: URL")
        self._session.count_request()
        reason = reason_to_forbid(request, target, client.settings.profile)
        if reason := reason or client.blocklist.reason_to_skip(request, target):
            raise Blocked(reason)
        if client.on_request is not None and client.on_request(request) is False:
            raise Blocked("blocked by the request hook")
        if self._session.playback is not None:
            raise Blocked("WebSockets are not replayed")
        return target

    def _open(self, target: Target, url: str, cleanup: contextlib.ExitStack) -> ClientConnection:
        client, visitor, flight = self._session.client, self._session.visitor, self._flight
        context = cookie_context(self._request, target, "GET")
        headers = {name: client.profile.common_headers[name] for name in ("user-agent", "accept-language")}
        headers |= client.user_headers.everywhere | visitor.login_headers(target, True)
        visitor.add_cookies(headers, target, context)

        route: dict[str, Any] = {"proxy": None}
        if (proxy := client.proxies.choose(target, flight, client.dialer)[0]) is None:
            route["sock"] = cleanup.enter_context(client.dialer.dial(target.host, target.port, flight)[0])
            route["sock"].setblocking(True)
            cleanup.enter_context(flight.lifetime.holding(route["sock"]))
        else:
            route["proxy"] = proxy.url_with_login()
            if proxy.scheme == "https":
                route["proxy_ssl"] = client.tls("websocket")
        timeout = flight.remaining()
        try:
            connection: ClientConnection = cleanup.enter_context(
                _Handshake(
                    url,
                    ssl=client.tls("websocket") if target.scheme == "https" else None,
                    origin=Origin(self._request.origin or "null"),
                    subprotocols=[Subprotocol(name) for name in self._protocols] or None,
                    additional_headers={name.title(): value for name, value in headers.items()},
                    user_agent_header=None,
                    open_timeout=timeout,
                    ping_interval=None,
                    close_timeout=_CLOSE_TIMEOUT,
                    max_size=client.settings.max_bytes,
                    **route,
                )
            )
        except ssl.SSLError as error:
            raise Failure(describe_tls_error(error)) from None
        except InvalidStatus as error:
            raise Failure(f"the server answered the handshake with status {error.response.status_code}") from None
        except Exception as error:  # The messages can quote headers and the proxy's password.
            raise Failure(f"the WebSocket handshake failed ({type(error).__name__})") from None
        if proxy is not None:
            with contextlib.suppress(OSError):  # The server has closed it already.
                cleanup.enter_context(
                    flight.lifetime.holding(getattr(connection.socket, "ssl_socket", connection.socket))
                )
        flight.remaining()
        if self._protocols and connection.subprotocol is None:
            raise Failure("the server chose none of the offered subprotocols")
        assert connection.response is not None
        for value in connection.response.headers.get_all("set-cookie"):
            visitor.cookies.receive(value, target, context)
        return connection

    def _converse(self, connection: ClientConnection) -> tuple[int, str, bool]:
        threading.Thread(target=self._send_all, args=[connection], name="emubrowser-websocket", daemon=True).start()
        self._listener.opened(connection.subprotocol or "")
        allowance = self._session.client.settings.max_bytes
        try:
            while (allowance := allowance - len(message := connection.recv())) >= 0:
                self._flight.lifetime.count_download(len(message))
                self._listener.received(message)
        except ConnectionClosed as closed:
            if closed.rcvd is None:
                return int(CloseCode.ABNORMAL_CLOSURE), "", False
            return int(closed.rcvd.code), closed.rcvd.reason, closed.sent is not None
        raise too_large(self._session.client.settings.max_bytes, " in all")

    def _send_all(self, connection: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            while isinstance(item := self._outbox.get(), (str, bytes)):
                connection.send(item)
            if item is not None:
                # None sends a frame without a code, which only the annotation does not admit.
                code: Any = None if item.code == CloseCode.NO_STATUS_RCVD else item.code
                connection.close(code, item.reason)
