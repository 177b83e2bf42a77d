"""Lending a page the cookies in one of Scrapy's jars, and taking back what it changed."""

from __future__ import annotations

import http.cookiejar
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from scrapy import Request
from scrapy.http import Response
from scrapy.http.cookies import CookieJar as ScrapyJar

from emubrowser.net.addresses import Target
from emubrowser.net.cookies import SAME_SITE_VALUES, Cookie, CookieJar
from emubrowser.net.profiles import as_header_value
from emubrowser.net.sites import registrable_domain

RECENT_SITES = 20


class CookieExchange:
    """A broad crawl's jar is too large to copy for each page, so a page gets its own site's and the latest sites'."""

    def __init__(self) -> None:
        self._sites: dict[str, dict[str, str]] = {}
        """In order of use: for each site, the names that its cookies may be filed under, and the domain each means."""

    def note_host(self, host: str) -> None:
        site = registrable_domain(host) or host
        names = self._sites[site] = self._sites.pop(site, {})
        names[_filed_name(host, host_only=True)] = host
        domain = host
        while len(domain) >= len(site) > 0:
            names["." + domain] = domain
            domain = domain.partition(".")[2]

    def lend(self, jar: ScrapyJar, host: str) -> list[Cookie]:
        self.note_host(host)
        return [
            _from_scrapy(cookie, domain)
            for names in islice(reversed(self._sites.values()), RECENT_SITES)
            for name, domain in names.items()
            # The jar has no public way to look one domain up.
            for cookies in jar._cookies.get(name, {}).values()
            for cookie in cookies.values()
        ]

    def take_back(self, jar: ScrapyJar, changed: Iterable[Cookie], removed: Iterable[Cookie]) -> None:
        for gone in map(_to_scrapy, removed):
            with suppress(KeyError):  # Another page was first.
                jar.clear(gone.domain, gone.path, gone.name)
        for cookie in changed:
            self.note_host(cookie.domain)
            jar.set_cookie(_to_scrapy(cookie))


def cookies_without_jar(request: Request, response: Response, page: Target) -> list[Cookie]:
    """Those that the document was fetched with, and those that came with it."""
    jar = CookieJar()
    sent = [pair + b"; Path=/" for header in request.headers.getlist("Cookie") for pair in header.split(b";")]
    for text in *sent, *response.headers.getlist("Set-Cookie"):
        jar.receive(text.decode("latin-1"), page)
    return list(jar)


def _filed_name(domain: str, host_only: bool) -> str:
    """As http.cookiejar has it."""
    return "." + domain if not host_only else domain if "." in domain else domain + ".local"


def _from_scrapy(cookie: http.cookiejar.Cookie, domain: str) -> Cookie:
    attributes = {name.lower(): value for name, value in vars(cookie)["_rest"].items()}
    name, value = ("", cookie.name) if cookie.value is None else (cookie.name, cookie.value)
    return Cookie(
        as_header_value(name),
        as_header_value(value),
        domain,
        cookie.path,
        host_only=not cookie.domain.startswith("."),
        secure=bool(cookie.secure),
        http_only="httponly" in attributes,
        same_site=SAME_SITE_VALUES.get((attributes.get("samesite") or "").lower()),
        expires=cookie.expires,
    )


def _to_scrapy(cookie: Cookie) -> http.cookiejar.Cookie:
    name, value = (text.encode("latin-1").decode(errors="replace") for text in (cookie.name, cookie.value))
    attributes = {"HttpOnly": ""} if cookie.http_only else {}
    if cookie.same_site is not None:
        attributes["SameSite"] = cookie.same_site
    return http.cookiejar.Cookie(
        version=0,
        name=name or value,
        value=value if name else None,
        port=None,
        port_specified=False,
        domain=_filed_name(cookie.domain, cookie.host_only),
        domain_specified=not cookie.host_only,
        domain_initial_dot=False,
        path=cookie.path,
        path_specified=True,
        secure=cookie.secure,
        expires=None if cookie.expires is None else int(cookie.expires),
        discard=cookie.expires is None,
        comment=None,
        comment_url=None,
        rest=attributes,
    )
