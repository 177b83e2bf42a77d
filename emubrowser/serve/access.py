"""Who may use the servers, and what they may ask for."""

from __future__ import annotations

import hmac
import ipaddress
import re
import socket
from collections.abc import Collection, Mapping, Sequence

from emubrowser.errors import UsageError
from emubrowser.net.addresses import target_of
from emubrowser.net.private import is_address, is_this_machine
from emubrowser.serve.refusals import Refusal
from hostobjects.urls import resolve

_SHORTEST_TOKEN = 16
_BARE_HOST = re.compile(r"(?:\[[^\]]*\]|[^\s:/?#.~][^\s:/?#]*)(?::[0-9]+)?(?:[/?#]|\Z)")

Headers = Mapping[str, str]
"""With names in lower case."""

INERT_CONTENT: Headers = {
    "Content-Security-Policy": (
        "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
"""With these, a page that we pass on to a browser runs nothing, loads nothing, and is not of our origin."""


class Access:
    def __init__(
        self, host: str, protocols: Collection[str], token: str | None = None, allowed: Sequence[str] = ()
    ) -> None:
        """Refuses to be open to the network without a guard for each of `protocols`."""
        self.host, self._token = host, token
        self.is_exposed = not is_this_machine(host)
        try:
            self._networks = [ipaddress.ip_network(network, strict=False) for network in allowed]
        except ValueError as error:
            raise UsageError(f"--allow-from: {error}") from None
        if token is not None and not re.fullmatch(f"[!-~]{{{_SHORTEST_TOKEN},}}", token):
            raise UsageError(f"the token must be at least {_SHORTEST_TOKEN} ASCII characters, without spaces")
        if self.is_exposed and "http" in protocols and token is None:
            raise UsageError(f"HTTP on {host} needs a token: set EMUBROWSER_TOKEN, or give --token-file or --no-http")
        if self.is_exposed and not allowed and set(protocols) - {"http"}:
            raise UsageError(
                f"Seaflower and Seastar on {host} need an allow-list: "
                "give --allow-from NETWORK, or --no-seaflower and --no-seastar"
            )

    @property
    def has_token(self) -> bool:
        return self._token is not None

    def check_peer(self, address: str) -> None:
        """For the protocols that cannot carry a token."""
        if self._networks and not any(ipaddress.ip_address(address) in network for network in self._networks):
            raise Refusal(403, f"{address} is not on this server's allow-list; add it with --allow-from")

    def check_token(self, headers: Headers) -> None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self._token is not None and not (
            scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self._token.encode())
        ):
            raise Refusal(401, "this server needs its token, in the header 'Authorization: Bearer TOKEN'")

    def check_host(self, headers: Headers) -> None:
        """A name that somebody else controls may have been pointed at this machine, to make us that page's origin."""
        if "host" not in headers:
            return  # Every browser sends one.
        host = host_of(headers)
        if host is None or not (is_this_machine(host) or (self.is_exposed and self._is_own_name(host))):
            raise Refusal(403, "the Host header does not name this server; use its IP address")

    def _is_own_name(self, host: str) -> bool:
        return is_address(host) or host in (self.host.lower(), socket.gethostname().lower())


def host_of(headers: Headers) -> str | None:
    target = target_of(f"http://{headers.get('host', '')}/")
    return target and target.host


def check_same_origin(headers: Headers) -> None:
    """Lets through programs, a URL that a person typed, and our own page."""
    if (site := headers.get("sec-fetch-site")) is not None:
        is_ours = site in ("none", "same-origin")
    else:
        source = headers.get("origin") or headers.get("referer")
        is_ours = source is None or source.split("/")[2:3] == [headers.get("host")]
    if not is_ours:
        raise Refusal(403, "a request from another site's page is refused")


def web_url(text: str) -> str:
    """A client's URL, which is never taken for a path on this machine."""
    text = text.strip()
    url = resolve("http://" + text if _BARE_HOST.match(text) else text)
    if url is None or target_of(url) is None:
        raise Refusal(400, "the URL must be a valid http: or https: URL")
    return url
