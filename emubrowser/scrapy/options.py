"""From Scrapy's settings and a request, to the settings and steps of its page."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.settings import BaseSettings

from emubrowser.driving.steps import Step, steps_from
from emubrowser.errors import UsageError
from emubrowser.settings import Settings

_SCRAPYS_OWN = {"headers", "user_agent", "method", "body", "auth", "auth_origin", "cookies", "cookie_jar", "proxy"}
_FOR_THE_WHOLE_CRAWL = {"cache", "cache_dir", "cache_size", "per_host", "delay", "warc", "replay", "worker_memory"}
_NAMES = {field.name for field in fields(Settings)}

_DOCUMENT_HEADERS = (
    *("accept", "accept-encoding", "cache-control", "connection", "cookie", "host", "origin", "pragma"),
    *("proxy-authorization", "range", "referer", "te", "upgrade-insecure-requests", "user-agent"),
)
_DOCUMENT_HEADER_PREFIXES = ("content-", "if-", "sec-fetch-")


class Options:
    def __init__(self, scrapy_settings: BaseSettings) -> None:
        self._renders_all = scrapy_settings.getbool("EMUBROWSER_RENDER_ALL")
        self._proxy_encoding = scrapy_settings.get("HTTPPROXY_AUTH_ENCODING") or "utf-8"
        given = scrapy_settings.getdict("EMUBROWSER_OPTIONS")
        _check_names(given, "EMUBROWSER_OPTIONS")
        # Scrapy has already chosen among the environment's proxies.
        self.settings = Settings(**given, proxy="")

    def asked_by(self, request: Request) -> Any:
        """The request's options, unchecked; None if it is not to be rendered."""
        asked = request.meta.get("emubrowser", self._renders_all)
        return {} if asked is True else None if asked is False else asked

    def for_page(self, request: Request) -> tuple[Settings, tuple[Step, ...]]:
        asked = self.asked_by(request)
        if not isinstance(asked, Mapping):
            raise UsageError(f'meta["emubrowser"] must be True, False or a dict of options, not {asked!r}')
        options = dict(asked)
        steps = steps_from(options.pop("steps", ()))
        _check_names(options, 'meta["emubrowser"]')
        if shared := options.keys() & _FOR_THE_WHOLE_CRAWL:
            raise UsageError(f"{min(shared)} holds for the whole crawl; set it in EMUBROWSER_OPTIONS")
        headers = {
            name.decode("latin-1").lower(): b", ".join(values).decode(errors="replace")
            for name, values in request.headers.items()
            if values
        }
        options["user_agent"] = headers.get("user-agent") or None
        options["headers"] = {name: value for name, value in headers.items() if not _describes_document(name)}
        return replace(self.settings, **options, proxy=self._proxy_of(request)), steps

    def _proxy_of(self, request: Request) -> str:
        """Scrapy's proxy middleware has moved the login from the URL into a header."""
        proxy: str = request.meta.get("proxy") or ""
        scheme, _, credentials = (request.headers.get("Proxy-Authorization") or b"").partition(b" ")
        if not proxy or "@" in proxy or scheme.lower() != b"basic":
            return proxy
        user, _, password = base64.b64decode(credentials).decode(self._proxy_encoding, "replace").partition(":")
        start, slashes, address = proxy.rpartition("//")
        return f"{start or 'http:'}{slashes or '//'}{quote(user, safe='')}:{quote(password, safe='')}@{address}"


def _check_names(options: Iterable[str], place: str) -> None:
    for name in options:
        if name not in _NAMES:
            raise UsageError(f"{place}: there is no option called {name}")
        if name in _SCRAPYS_OWN:
            raise UsageError(f"{place}: {name} is taken from Scrapy's request, so set it there")


def _describes_document(name: str) -> bool:
    """Such a header would be wrong on the page's own requests, or reaches them by another way."""
    return name in _DOCUMENT_HEADERS or name.startswith(_DOCUMENT_HEADER_PREFIXES)
