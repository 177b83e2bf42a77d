"""The commands' side of the protocols."""

from __future__ import annotations

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from emubrowser.errors import EmuBrowserError, LoadError, UsageError
from emubrowser.serve.refusals import one_line

_CONNECT_SECONDS = 10
_LONGEST_FIRST_LINE = 4096
_PROBES = {
    "seaflower": (b"\n", b"SEAFLOWER/"),
    "seastar": (b"\n", b"SEASTAR/"),
    "http": (b"GET /health HTTP/1.0\r\n\r\n", b"HTTP/1.1 200"),
}


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_serving(protocol: str, host: str, port: int) -> bool:
    request, start = _PROBES[protocol]
    try:
        with _asked(host, port, request, _CONNECT_SECONDS) as reply:
            return reply.read(len(start)) == start
    except EmuBrowserError:
        return False


def crawl(host: str, port: int, url: str, wait: float | None) -> str:
    """The page's XML, from a Seaflower server."""
    request = f"GET {one_line(url)}\n" + ("" if wait is None else f"WAIT-TIME: {wait:f}\n") + "\n"
    with _asked(host, port, request.encode(), None) as reply:
        first_line = reply.readline(_LONGEST_FIRST_LINE).decode(errors="replace")
        version, status, message = (*first_line.split(None, 2), "", "", "")[:3]
        if not version.startswith("SEAFLOWER/"):
            raise EmuBrowserError(f"{address_of(host, port)} is not a Seaflower server")
        if status != "200":
            raise (UsageError if status == "400" else LoadError)(message.strip() or f"the server answered {status}")
        fields = (line.partition(b":") for line in iter(lambda: reply.readline().strip(), b""))
        headers = {name.lower(): value.strip() for name, _, value in fields}
        body = reply.read()
    if headers.get(b"content-length") != b"%d" % len(body):
        raise EmuBrowserError(f"the reply from {address_of(host, port)} was cut short")
    return body.decode(errors="replace")


@contextmanager
def _asked(host: str, port: int, request: bytes, timeout: float | None) -> Iterator[BinaryIO]:
    try:
        with socket.create_connection((host, port), _CONNECT_SECONDS) as connection:
            connection.settimeout(timeout)
            connection.sendall(request)
            with connection.makefile("rb") as reply:
                yield reply
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        raise EmuBrowserError(
            f"no answer from {address_of(host, port)}: {cause}; is `emubrowser serve` running?"
        ) from None
