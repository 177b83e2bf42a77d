"""Start the servers, and stop them once the work in hand is done."""

from __future__ import annotations

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from emubrowser.errors import EmuBrowserError
from emubrowser.serve.client import address_of
from emubrowser.serve.http_server import HTTPServer
from emubrowser.serve.lines import LineServer
from emubrowser.serve.seaflower import Seaflower
from emubrowser.serve.seastar import Seastar
from emubrowser.serve.service import Service

_SIGNALS = (signal.SIGTERM, signal.SIGINT)


async def serve(
    service: Service, ports: dict[str, int], warm: int, capture_wait: float, say: Callable[[str], None]
) -> None:
    servers: dict[str, HTTPServer | LineServer] = {
        "seaflower": LineServer("seaflower", service, partial(Seaflower, service, capture_wait)),
        "seastar": LineServer("seastar", service, partial(Seastar, service)),
        "http": HTTPServer(service),
    }
    host, stop, loop = service.access.host, asyncio.Event(), asyncio.get_running_loop()

    def begin_to_stop() -> None:
        stop.set()
        say("finishing the requests in hand; a second signal ends them")
        for number in _SIGNALS:
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)

    for number in _SIGNALS:
        loop.add_signal_handler(number, begin_to_stop)
    with ExitStack() as stack:
        listeners = {name: stack.enter_context(_listen(name, host, port)) for name, port in ports.items()}
        await service.warm_up(warm)
        places = {name: address_of(host, listener.getsockname()[1]) for name, listener in listeners.items()}
        say("serving " + ", ".join(f"{name} on {'http://' * (name == 'http')}{at}" for name, at in places.items()))
        await asyncio.gather(*(servers[name].serve(listener, stop) for name, listener in listeners.items()))


def _listen(name: str, host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "there is no such host"
        raise EmuBrowserError(
            f"cannot listen on {address_of(host, port)}: {cause}; see --host and --{name}-port"
        ) from None
    # Accepted sockets inherit it. asyncio sets it only on sockets that were made with IPPROTO_TCP.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
