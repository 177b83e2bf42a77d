"""The CPU that one request costs, against a loopback server in another process: `python benchmarks/network.py`."""

from __future__ import annotations

import multiprocessing
import socket
import tempfile
import time
import timeit
from collections.abc import Callable

from emubrowser.net.client import Client
from emubrowser.settings import Settings
from hostobjects.network import Request

ROUNDS, REQUESTS = 7, 300


def serve(listener: socket.socket) -> None:
    while True:
        with listener.accept()[0] as connection:
            while request := connection.recv(65536):
                size, caching = (90_000, b"max-age=3600") if b".js " in request else (5_000, b"no-store")
                head = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nCache-Control: %s\r\nContent-Length: %d\r\n\r\n"
                connection.sendall(head % (caching, size) + b"x" * size)


def report(name: str, action: Callable[[], object]) -> None:
    costs = timeit.repeat(action, "gc.enable()", time.process_time, ROUNDS, REQUESTS)
    print(f"{name:<40}{min(costs) / REQUESTS * 1e6:6.0f} µs")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener, tempfile.TemporaryDirectory() as folder:
        multiprocessing.Process(target=serve, args=[listener], daemon=True).start()
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        settings = Settings(cache_dir=folder)
        client = Client(settings)
        page = Request(origin + "/", "document", mode="navigate")
        script = Request(origin + "/app.js", "script", origin=origin, referrer=origin + "/", top_url=origin + "/")

        def fetch(request: Request, client: Client = client) -> object:
            session = client.session(lambda record: None, time.monotonic() + 30)
            return session.fetch_if_ready(request) or session.fetch(request)

        report("a 5 KB page on a kept connection", lambda: fetch(page))
        report("a 90 KB script from memory", lambda: fetch(script))
        report("the same from disk, by a new client", lambda: fetch(script, Client(settings)))


if __name__ == "__main__":
    main()
