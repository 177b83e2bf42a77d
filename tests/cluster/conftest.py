import threading
import time
from collections import Counter, defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.cluster.loopback_cluster import LoopbackCluster


class Sites(ThreadingHTTPServer):
    """Any number of sites, as NAME.localhost. Page N links to 2N and 2N + 1, below 32, once its script has run."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Page)
        self.lock, self.gate = threading.Lock(), threading.Event()
        self.gate.set()
        self.first_held = 0
        """Pages from this number on wait for the gate."""
        self.requests, self.times = [], defaultdict(list)
        self.active, self.most_active = Counter(), Counter()

    def url(self, site, number):
        return f"http://{site}.localhost:{self.server_port}/{number}"

    def handle_error(self, request, client_address):
        """Killed workers leave their connections broken."""


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        sites, site = self.server, self.headers["Host"].partition(".")[0]
        if not self.path[1:].isdecimal():
            self.send_response_only(404)
            self.end_headers()
            return
        with sites.lock:
            sites.requests.append((site, self.path, self.headers))
            sites.times[site].append(time.monotonic())
            sites.active[site] += 1
            sites.most_active[site] = max(sites.most_active[site], sites.active[site])
        if (number := int(self.path[1:])) >= sites.first_held:
            sites.gate.wait()
        time.sleep(0.02)
        with sites.lock:
            sites.active[site] -= 1
        self.send_response_only(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        links = f"for (const n of [{2 * number}, {2 * number + 1}]) if (n < 32) document.write(`<a href=/${{n}}>p</a>`)"
        self.wfile.write(f"<body><script>document.title = '{site} {number}'; {links}</script>".encode())

    do_POST = do_GET


@pytest.fixture
def sites():
    with Sites() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


@pytest.fixture(scope="session")
def _running_cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(_running_cluster):
    """With two workers, "one" and "two"."""
    _running_cluster.add_workers(*{"one", "two"} - _running_cluster.processes.keys())
    return _running_cluster
