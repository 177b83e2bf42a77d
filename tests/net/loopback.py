"""A server that can misbehave, and an internet that is really loopback."""

import contextlib
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from emubrowser.net.dialing import Dialer


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    body: bytes
    port: int
    time: float


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.sent = {name.lower(): value for name, value in self.headers.items()}
        self.server.seen.append(
            Seen(self.command, self.path, self.sent, body, self.client_address[1], time.monotonic())
        )
        with contextlib.suppress(OSError):
            self.server.routes.get(self.path, self.server.fallback)(self)

    do_GET = do_POST = do_PUT = do_HEAD = do_OPTIONS = do_CONNECT = respond

    def reply(self, body=b"", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, values in headers.items():
            for value in values if isinstance(values, list) else [values]:
                self.send_header(name.replace("_", "-"), value)
        self.send_header("content-length", len(body))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def raw(self, data, then_hang=False):
        self.wfile.write(data)
        self.close_connection = True
        if then_hang:
            self.rfile.read(1)

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    """A loopback server that answers each path as it was told to, and remembers what it was asked."""

    request_queue_size = 64

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls is not None:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.routes, self.seen = {}, []
        self.fallback = lambda request: request.reply(status=404)
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def add(self, path, body=b"", **options):
        """`body` may be a function of the request."""
        self.routes[path] = body if callable(body) else lambda request: request.reply(body, **options)
        return self.origin + path

    def named(self, host):
        return self.origin.replace("127.0.0.1", host)

    def handle_error(self, *args):
        pass


class PretendInternet(Dialer):
    """Names get made-up addresses, and every connection goes to loopback."""

    def __init__(self):
        self.addresses = {}
        self.dialed = []

    def resolve(self, host):
        return self.addresses.get(host, ["93.184.216.34"])

    def connect(self, address, port, flight, patience):
        self.dialed.append(address)
        return super().connect("127.0.0.1", port, flight, patience)
