"""What all the pages of one browser share: connections, cookies, the cache and the rules."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING

from emubrowser.errors import UsageError, require_extra
from emubrowser.net.blocking import Blocklist
from emubrowser.net.cache import Cache
from emubrowser.net.cookies import CookieJar
from emubrowser.net.credentials import UserHeaders
from emubrowser.net.dialing import Dialer, tls_context
from emubrowser.net.download import Download
from emubrowser.net.flight import Flight
from emubrowser.net.message import Answer, Inspector, Message
from emubrowser.net.profiles import Profile
from emubrowser.net.proxies import Proxies
from emubrowser.net.session import Session
from emubrowser.net.throttle import Throttle
from emubrowser.report import RequestRecord
from emubrowser.settings import Settings
from hostobjects.network import Request, Response

if TYPE_CHECKING:
    import ssl

    from emubrowser.net.connections import Connections
    from emubrowser.net.recording import Recorder
    from emubrowser.net.replay import Archive

RequestHook = Callable[[Request], Response | bool | None]
"""Sees each HTTP request and redirect. False blocks it, a Response answers it, and anything else lets it go."""


class Client:
    """Safe to use from several threads. The HTTP library and the TLS context are loaded on first use."""

    def __init__(
        self,
        settings: Settings,
        *,
        on_request: RequestHook | None = None,
        throttle_file: str | None = None,
        dialer: Dialer | None = None,
    ) -> None:
        """Clients in different processes keep `per_host` and `delay` together if they have the same `throttle_file`."""
        self.settings = settings
        self.on_request = on_request
        self.identity = os.urandom(8).hex()
        self.profile = Profile(settings)
        self.user_headers = UserHeaders(settings)
        self.blocklist = Blocklist(settings)
        self.proxies = Proxies(settings.proxy)
        self.dialer = dialer or Dialer()
        self.cache = Cache(settings)
        self.cookies = CookieJar()
        self.archive: Archive | None = None
        self.recorder: Recorder | None = None
        self._lock = threading.RLock()
        self._connections: Connections | None = None
        self._tls: dict[str, ssl.SSLContext] = {}
        self._parent: Client | None = None
        self._connector = self
        self._prepare()
        self.first_cookies = list(self.cookies)
        self._throttle = Throttle(settings, throttle_file)

    def for_page(self, settings: Settings | None) -> Client:
        """A client with other request options, but this one's cache, limits per host and archive. Close it too."""
        client = copy(self)
        client._parent, client._connections = self, None
        if settings is None:
            return client
        client.settings, client.identity = settings, os.urandom(8).hex()
        client.profile, client.blocklist = Profile(settings), Blocklist(settings)
        own = self.settings
        if (settings.headers, settings.auth, settings.auth_origin) != (own.headers, own.auth, own.auth_origin):
            client.user_headers = UserHeaders(settings)
        if (settings.proxy, settings.ca_file, settings.http2) != (own.proxy, own.ca_file, own.http2):
            client._connector, client.proxies = client, Proxies(settings.proxy)
            if (settings.ca_file, settings.http2) != (own.ca_file, own.http2):
                client._tls = {}
        return client

    def session(
        self, record: Callable[[RequestRecord], None], deadline: float, cookies: CookieJar | None = None
    ) -> Session:
        """For one page. `deadline` is on the clock of `time.monotonic`. `record` is called on the fetching thread."""
        return Session(self, record, deadline, self.cookies if cookies is None else cookies)

    def download(self, message: Message, flight: Flight, inspect: Inspector) -> Answer:
        return Download(self.settings, self._connector._connected(), self._throttle, flight, inspect).run(message)

    def _connected(self) -> Connections:
        with self._lock:
            if self._connections is None:
                from emubrowser.net.connections import Connections

                self._connections = Connections(self.dialer, self.proxies, self.tls, self.settings.http2)
            return self._connections

    def tls(self, purpose: str = "http") -> ssl.SSLContext:
        """httpcore sets the protocols on offer in the context itself, so WebSockets need another once it offers h2."""
        key = purpose if self.settings.http2 else "http"
        with self._lock:
            if key not in self._tls:
                self._tls[key] = tls_context(self.settings.ca_file)
            return self._tls[key]

    def close(self) -> None:
        with self._lock:
            connections, self._connections = self._connections, None
        if connections is not None:
            connections.close()
        if self._parent is not None:
            return
        self._throttle.close()
        if self.settings.cookie_jar is not None:
            from emubrowser.net.cookie_files import save_cookies

            save_cookies(self.cookies, self.settings.cookie_jar)

    def _prepare(self) -> None:
        """Now, so that a wrong setting is a usage error before any page is fetched."""
        settings = self.settings
        if settings.http2:
            require_extra("h2", "http2", "http2")
        if settings.ca_file is not None:
            self.tls()
        if settings.cookies is not None:
            from emubrowser.net.cookie_files import load_cookies

            path = os.path.expanduser(settings.cookies)
            if "=" in path and not os.path.exists(path) and settings.cookies != settings.cookie_jar:
                raise UsageError("cookies takes a file's name; to send a cookie, use --header 'Cookie: NAME=VALUE'")
            first_run = settings.cookies == settings.cookie_jar and not (os.path.exists(path) and os.path.getsize(path))
            self.cookies = CookieJar(() if first_run else load_cookies(settings.cookies))
        if settings.cookie_jar is not None:
            folder = os.path.dirname(os.path.abspath(os.path.expanduser(settings.cookie_jar)))
            if not os.path.isdir(folder):
                raise UsageError(f"cannot write the cookie file {settings.cookie_jar}: its folder does not exist")
            if os.path.isdir(os.path.expanduser(settings.cookie_jar)):
                raise UsageError(f"cannot write the cookie file {settings.cookie_jar}: it is a folder")
        if settings.replay is not None:
            from emubrowser.net.replay import Archive

            self.archive = Archive(settings.replay, settings.max_bytes)
        if settings.warc is not None:
            from emubrowser.net.recording import Recorder

            self.recorder = Recorder(settings.warc)
