"""Which proxy a connection takes: the `proxy` setting, or else what the environment names."""

from __future__ import annotations

import os
from collections import deque
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from emubrowser.errors import UsageError
from emubrowser.net.addresses import Target
from emubrowser.net.dialing import Dialer, private_address_refusal
from emubrowser.net.failures import Dropped, Unreachable
from emubrowser.net.flight import Flight
from emubrowser.net.private import is_address, is_private_address, is_private_host, is_this_machine

_DEFAULT_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}
_LOOKUP_SECONDS = 2.0
_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")


@dataclass(frozen=True)
class Proxy:
    scheme: str
    authority: str
    login: tuple[str, str] | None = field(repr=False)

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}"

    def url_with_login(self) -> str:
        """SOCKS proxies are always given the name, as HTTP proxies are."""
        login = "" if self.login is None else ":".join(quote(part, safe="") for part in self.login) + "@"
        return f"{'socks5h' if self.scheme == 'socks5' else self.scheme}://{login}{self.authority}"


class Proxies:
    def __init__(self, setting: str | None) -> None:
        self._given = _parse(setting, "proxy") if setting else None
        self._environment: dict[str, str] = {}
        self._unknown_hosts: deque[str] = deque(maxlen=256)
        # Importing urllib.request takes longer than fetching a page.
        if setting is None and any(name in os.environ or name.upper() in os.environ for name in _VARIABLES):
            from urllib.request import getproxies_environment

            self._environment = getproxies_environment()
        named = (scheme for scheme in ("http", "https", "all") if scheme in self._environment)
        self._by_scheme: dict[str, Proxy] = {
            scheme: _parse(self._environment[scheme], f"{scheme}_proxy") for scheme in named
        }

    def choose(self, target: Target, flight: Flight, dialer: Dialer) -> tuple[Proxy | None, bool]:
        """The proxy and, if there is one, whether the target is private as far as this machine can tell."""
        if (proxy := self._proxy_for(target)) is None:
            return None, False
        is_private = self._is_private(target.host, proxy, flight, dialer)
        if is_private and not flight.may_reach_private:
            raise private_address_refusal()
        return proxy, is_private

    def _is_private(self, host: str, proxy: Proxy, flight: Flight, dialer: Dialer) -> bool:
        if is_private_host(host) or not (is_address(host) or "." in host.removesuffix(".")):
            return True
        # socks5h promises that no lookup leaves this machine.
        if is_address(host) or proxy.scheme == "socks5h" or host in self._unknown_hosts:
            return False
        try:
            return any(map(is_private_address, dialer.find_addresses(host, flight, _LOOKUP_SECONDS)))
        except (Dropped, Unreachable):  # Many networks leave the outside world's names to the proxy.
            self._unknown_hosts.append(host)
            return False

    def _proxy_for(self, target: Target) -> Proxy | None:
        """As in browsers, the environment's proxy is not asked for this machine."""
        if not self._by_scheme:
            return self._given
        from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

        if is_this_machine(target.host) or proxy_bypass_environment(target.authority, self._environment):
            return None
        return self._by_scheme.get(target.scheme) or self._by_scheme.get("all")


def _parse(text: str, source: str) -> Proxy:
    try:
        parts = urlsplit(text if "://" in text else "http://" + text)
        host, port = parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)
        if parts.scheme in _DEFAULT_PORTS and host and host.isascii():
            login = None if parts.username is None else (unquote(parts.username), unquote(parts.password or ""))
            return Proxy(parts.scheme, f"[{host}]:{port}" if ":" in host else f"{host}:{port}", login)
    except ValueError:
        pass
    raise UsageError(f"{source} must be an http://, https:// or socks5:// URL, such as http://user:password@host:8080")
