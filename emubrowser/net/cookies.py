"""The cookie jar. https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html"""

from __future__ import annotations

import itertools
import os
import re
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from emubrowser.net.addresses import Target
from emubrowser.net.dates import parse_date, parse_seconds
from emubrowser.net.private import is_address
from emubrowser.net.sites import registrable_domain, share_domain

SameSite = Literal["strict", "lax", "none"]
SAME_SITE_VALUES: dict[str, SameSite] = {"strict": "strict", "lax": "lax", "none": "none"}

Context = Literal["same-site", "navigation", "unsafe-navigation", "cross-site"]
"""How a request relates to the site that the user is on. Both navigations are top-level and come from another site."""

CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_LONGEST_LIFE = 400 * 86400
_LAX_GRACE = 120
"""Like Chromium, a cookie without SameSite joins cross-site POST navigations for this many seconds, for logins."""
_MOST_PER_DOMAIN = 180
_MOST_DOMAINS = 3000


@dataclass(slots=True)
class Cookie:
    """The name and the value hold one character per byte."""

    name: str
    value: str
    domain: str
    path: str = "/"
    host_only: bool = True
    secure: bool = False
    http_only: bool = False
    same_site: SameSite | None = None
    expires: float | None = None
    created: float = 0.0

    def has_expired(self, now: float) -> bool:
        return self.expires is not None and self.expires <= now

    def allowed_in(self, context: Context, now: float) -> bool:
        if context == "same-site" or self.same_site == "none":
            return True
        if context == "navigation":
            return self.same_site != "strict"
        return context == "unsafe-navigation" and self.same_site is None and now - self.created < _LAX_GRACE


class CookieJar:
    """Safe to share between threads. It pickles as its cookies."""

    def __init__(self, cookies: Iterable[Cookie] = ()) -> None:
        self.identity = os.urandom(8).hex()
        """Tells the cache whose credentials fetched a response."""
        self._lock = threading.RLock()
        self._domains: dict[str, dict[tuple[str, str, bool], Cookie]] = {}
        for cookie in cookies:
            self.add(cookie)

    def __reduce__(self) -> tuple[type[CookieJar], tuple[list[Cookie]]]:
        return CookieJar, (list(self),)

    def __iter__(self) -> Iterator[Cookie]:
        now = time.time()
        with self._lock:
            return iter([cookie for cookie in self._all() if not cookie.has_expired(now)])

    def clear(self) -> None:
        with self._lock:
            self._domains.clear()
            self.identity = os.urandom(8).hex()

    def add(self, cookie: Cookie) -> None:
        """Store `cookie` on the user's word. One that has expired removes its namesake."""
        key = cookie.name, cookie.path, cookie.host_only
        with self._lock:
            # Putting the domain and the cookie back last keeps the dictionaries in order of use, for eviction.
            cookies = self._domains.pop(cookie.domain, {})
            cookies.pop(key, None)
            if not cookie.has_expired(now := time.time()):
                cookies[key] = cookie
            if len(cookies) > _MOST_PER_DOMAIN:
                del cookies[min(cookies, key=lambda old: (not cookies[old].has_expired(now), cookies[old].secure))]
            if cookies:
                self._domains[cookie.domain] = cookies
            if len(self._domains) > _MOST_DOMAINS:
                del self._domains[next(iter(self._domains))]

    def header(self, target: Target, context: Context = "same-site", *, for_script: bool = False) -> str:
        """The Cookie header for `target`, or "". Section "Retrieval Algorithm"."""
        now, path = time.time(), target.path_and_query.partition("?")[0]
        with self._lock:
            used = {domain: self._domains.pop(domain) for domain in _domains_of(target.host) if domain in self._domains}
            self._domains.update(used)
            found = [
                cookie
                for domain in used
                for cookie in self._domains[domain].values()
                if (domain == target.host or not cookie.host_only)
                and _path_matches(path, cookie.path)
                and (target.trustworthy or not cookie.secure)
                and not (for_script and cookie.http_only)
                and not cookie.has_expired(now)
                and cookie.allowed_in(context, now)
            ]
        found.sort(key=lambda cookie: (-len(cookie.path), cookie.created))
        return "; ".join(f"{cookie.name}={cookie.value}" if cookie.name else cookie.value for cookie in found)

    def receive(self, text: str, target: Target, context: Context = "same-site", *, by_script: bool = False) -> None:
        """Take a Set-Cookie value from `target`. Section "Storage Model"."""
        cookie = parse_cookie(text, target)
        if cookie is None or (by_script and cookie.http_only) or (cookie.secure and not target.trustworthy):
            return
        if context == "cross-site" and cookie.same_site != "none":
            return
        with self._lock:
            if not target.trustworthy and self._shadows_secure_cookie(cookie):
                return
            old = self._domains.get(cookie.domain, {}).get((cookie.name, cookie.path, cookie.host_only))
            if old is not None and not old.has_expired(cookie.created):
                if by_script and old.http_only:
                    return
                cookie.created = old.created
            self.add(cookie)

    def _all(self) -> Iterator[Cookie]:
        return itertools.chain.from_iterable(cookies.values() for cookies in self._domains.values())

    def _shadows_secure_cookie(self, new: Cookie) -> bool:
        above, below = _domains_of(new.domain), "." + new.domain
        return any(
            old.secure
            and old.name == new.name
            and _path_matches(new.path, old.path)
            and not old.has_expired(new.created)
            for domain, cookies in self._domains.items()
            if domain in above or domain.endswith(below)
            for old in cookies.values()
        )


def parse_cookie(text: str, target: Target) -> Cookie | None:
    """None if the text is malformed, or claims what `target` may not. Section "The Set-Cookie Header Field"."""
    pair, *rest = text.split(";")
    name, value = (part.strip(" \t") for part in (pair.split("=", 1) if "=" in pair else ("", pair)))
    if CONTROL_CHARACTER.search(text) or not 0 < len(name) + len(value) <= 4096:
        return None
    directory = target.path_and_query.partition("?")[0].rpartition("/")[0] or "/"
    cookie = Cookie(name, value, target.host, directory, created=time.time())
    domain, given_path, max_age = "", None, None
    for attribute in rest:
        key, _, argument = attribute.partition("=")
        key, argument = key.strip(" \t").lower(), argument.strip(" \t")
        if len(argument) > 1024:
            continue
        if key == "expires" and (date := parse_date(argument)) is not None:
            cookie.expires = min(date, cookie.created + _LONGEST_LIFE)
        elif key == "max-age" and (seconds := parse_seconds(argument.removeprefix("-"))) is not None:
            max_age = 0 if argument.startswith("-") else min(seconds, _LONGEST_LIFE)
        elif key == "domain":
            domain = argument.lower().removeprefix(".")
        elif key == "path":
            cookie.path = given_path = argument if argument.startswith("/") else directory
        elif key == "secure":
            cookie.secure = True
        elif key == "httponly":
            cookie.http_only = True
        elif key == "samesite":
            cookie.same_site = SAME_SITE_VALUES.get(argument.lower())
    if max_age is not None:
        cookie.expires = cookie.created + max_age if max_age else 0.0

    if domain and domain not in _domains_of(target.host):
        return None
    if domain and registrable_domain(domain) is not None and share_domain(domain, target.host):
        cookie.domain, cookie.host_only = domain, False
    elif domain not in ("", target.host):
        return None
    return cookie if _keeps_its_promises(cookie, given_path) else None


def _keeps_its_promises(cookie: Cookie, given_path: str | None) -> bool:
    name = (cookie.name or cookie.value).lower()
    if name.startswith("__host-") and not (cookie.host_only and given_path == "/"):
        return False
    if name.startswith(("__host-", "__secure-")):
        return cookie.secure and bool(cookie.name)
    return cookie.secure or cookie.same_site != "none"


def _domains_of(host: str) -> list[str]:
    """Every domain that `host` domain-matches."""
    if is_address(host):
        return [host]
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]


def _path_matches(path: str, prefix: str) -> bool:
    return path.startswith(prefix) and (len(path) == len(prefix) or prefix.endswith("/") or path[len(prefix)] == "/")
