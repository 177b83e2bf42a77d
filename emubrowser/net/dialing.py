"""Opening a TCP connection. The guard against private addresses sits here, where a DNS answer cannot dodge it."""

from __future__ import annotations

import errno
import math
import os
import selectors
import socket
import threading
import time
from typing import TYPE_CHECKING

from emubrowser.errors import UsageError
from emubrowser.net.failures import Blocked, Dropped, Unreachable
from emubrowser.net.flight import SLICE, Flight
from emubrowser.net.private import is_address, is_localhost, is_private_address

if TYPE_CHECKING:
    import ssl

_PATIENCE_PER_ADDRESS = 3.0
"""Seconds before a silent address is given up for the next, if there is one."""
_CONNECTING = errno.EWOULDBLOCK if os.name == "nt" else errno.EINPROGRESS


def private_address_refusal() -> Blocked:
    return Blocked("this page may not reach a private address; permit it with --allow-private")


class Dialer:
    """A subclass can replace `resolve` and `connect`, to map hosts or to test without a network."""

    def dial(self, host: str, port: int, flight: Flight, *, guarded: bool = True) -> tuple[socket.socket, bool]:
        """A connected socket, and whether its address is private."""
        addresses = self.find_addresses(host, flight)
        if guarded and not flight.may_reach_private:
            addresses = [address for address in addresses if not is_private_address(address)]
            if not addresses:
                raise private_address_refusal()
        cause = "no address"
        for address in addresses:
            patience = None if address == addresses[-1] else _PATIENCE_PER_ADDRESS
            try:
                return self.connect(address, port, flight, patience), is_private_address(address)
            except OSError as error:
                cause = (error.strerror or str(error)).lower()
        raise Unreachable(f"cannot connect to {host} on port {port}: {cause}")

    def resolve(self, host: str) -> list[str]:
        found = socket.getaddrinfo(host.encode(), None, type=socket.SOCK_STREAM)
        return list(dict.fromkeys(str(address[0]) for *_, address in found))

    def connect(self, address: str, port: int, flight: Flight, patience: float | None) -> socket.socket:
        sock = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.setblocking(False)
            started, code = time.monotonic(), sock.connect_ex((address, port))
            with selectors.DefaultSelector() as selector:
                selector.register(sock, selectors.EVENT_WRITE)
                while code == _CONNECTING:
                    if selector.select(min(SLICE, flight.remaining())):
                        code = sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
                    elif patience is not None and time.monotonic() - started > patience:
                        code = errno.ETIMEDOUT
            if code:
                raise OSError(code, os.strerror(code))
        except BaseException:
            sock.close()
            raise
        return sock

    def find_addresses(self, host: str, flight: Flight, patience: float = math.inf) -> list[str]:
        if is_address(host):
            return [host]
        if is_localhost(host):
            return ["127.0.0.1", "::1"]
        outcome: list[list[str] | OSError] = []

        def look_up() -> None:
            try:
                outcome.append(self.resolve(host))
            except OSError as error:
                outcome.append(error)

        # The system's resolver takes no timeout, so it gets a thread that can be left behind.
        thread = threading.Thread(target=look_up, name="emubrowser-dns", daemon=True)
        thread.start()
        until = time.monotonic() + patience
        while thread.is_alive() and time.monotonic() < until:
            thread.join(min(SLICE, flight.remaining()))
        found = outcome[0] if outcome else OSError(socket.EAI_AGAIN, "no answer")
        if isinstance(found, list):
            return found
        if found.errno == socket.EAI_AGAIN:
            raise Dropped(f"cannot find the host {host}: the name server does not answer")
        raise Unreachable(f"cannot find the host {host}")


def tls_context(ca_file: str | None) -> ssl.SSLContext:
    """It trusts `ca_file`, and what SSL_CERT_FILE and SSL_CERT_DIR name, or else the system's or Mozilla's list."""
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    folder = ssl.get_default_verify_paths().capath
    if "SSL_CERT_FILE" in os.environ:
        context.set_default_verify_paths()
    elif folder is not None and any(name.endswith(".0") for name in os.listdir(folder)):
        # OpenSSL reads a hashed folder on demand, where a bundle must be parsed whole by every process.
        context.load_verify_locations(capath=folder)
    else:
        import certifi

        context.load_verify_locations(certifi.where())
    if ca_file is not None:
        try:
            context.load_verify_locations(ca_file)
        except ssl.SSLError:
            raise UsageError(f"ca_file {ca_file} holds no certificate in PEM format") from None
        except OSError as error:
            raise UsageError(f"cannot read ca_file {ca_file}: {error.strerror}") from None
    return context


def describe_tls_error(error: ssl.SSLError) -> str:
    if (detail := getattr(error, "verify_message", None)) is not None:
        return f"the certificate is not trusted ({detail.rstrip('.')}); name its authority with --ca-file"
    return f"the TLS handshake failed ({(error.reason or 'no reason given').replace('_', ' ').lower()})"
