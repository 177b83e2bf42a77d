import threading
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from emubrowser import Crawler, Settings
from emubrowser.workers.coordinator import Coordinator


class Seen(NamedTuple):
    method: str
    target: str
    headers: object
    body: bytes
    time: float


class Site(ThreadingHTTPServer):
    """`pages` maps a path to markup, to (status, headers, body), or to a function of the request that gives either."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.seen = {}, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.root = self.origin + "/"

    def link(self, graph):
        """From {"/": "a b"}: each page links to those named, and a page that is only named has no links."""
        for path, targets in graph.items():
            self.pages[path] = f"<title>{path}</title>" + "".join(
                f'<a href="/{each}">{each}</a>' for each in targets.split()
            )
            for each in targets.split():
                self.pages.setdefault(f"/{each}", f"<title>/{each}</title>")

    @property
    def asked(self):
        return [each.target for each in self.seen if each.target not in ("/robots.txt", "/sitemap.xml")]

    def paths(self, things):
        return [each.url.removeprefix(self.origin) for each in things]

    def handle_error(self, request, client_address):
        """Crawls are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(seen := Seen(self.command, self.path, self.headers, body, time.monotonic()))
        reply = self.server.pages.get(self.path.partition("?")[0], (404, {}, "Not found"))
        reply = reply(seen) if callable(reply) else reply
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        body = body.encode() if isinstance(body, str) else body
        self.send_response_only(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_DELETE = do_GET


def _serve():
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site
        site.shutdown()


site = pytest.fixture(_serve, name="site")
other_site = pytest.fixture(_serve, name="other_site")


@pytest.fixture(scope="package")
def coordinator():
    with Coordinator(Settings(retries=0), workers=1) as coordinator:
        yield coordinator


@pytest.fixture
def crawler(site, coordinator):
    """Makes a Crawler of the site, on workers that are already warm."""
    return partial(Crawler, site.root, coordinator=coordinator)
