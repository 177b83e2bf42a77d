"""The browser that servers see: its name, and the headers that it adds to a request."""

from __future__ import annotations

from emubrowser.net.addresses import Target, target_of
from emubrowser.net.sites import is_same_site
from emubrowser.settings import Settings
from emubrowser.version import VERSION
from hostobjects.network import Request

CHROME_VERSION = 156
_USER_AGENTS = {
    "chrome": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    f"Chrome/{CHROME_VERSION}.0.0.0 Safari/537.36 emubrowser/{VERSION}",
    "ie7": "Mozilla/4.0 (compatible; MSIE 7.0; Windows NT 5.1)",
}
_ACCEPT_PAGE = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_ACCEPT = {"document": _ACCEPT_PAGE, "frame": _ACCEPT_PAGE, "style": "text/css,*/*;q=0.1"}
_FETCH_DESTINATIONS = {"frame": "iframe", "data": "empty"}
_LONGEST_REFERRER = 4096


def user_agent(settings: Settings) -> str:
    return settings.user_agent or _USER_AGENTS[settings.profile]


def as_header_value(text: str) -> str:
    """Text as UTF-8, one character per byte."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode("latin-1")


class Profile:
    def __init__(self, settings: Settings) -> None:
        language = settings.locale.partition("-")[0]
        self.common_headers = {
            "user-agent": as_header_value(user_agent(settings).strip()),
            "accept": "*/*",
            "accept-encoding": "gzip, deflate, br, zstd",
            "accept-language": settings.locale + ("" if language == settings.locale else f",{language};q=0.9"),
        }
        self._sends_metadata = settings.profile == "chrome"

    def headers(self, request: Request, target: Target, referrer: str | None) -> dict[str, str]:
        headers = self.common_headers.copy()
        if request.destination in _ACCEPT:
            headers["accept"] = _ACCEPT[request.destination]
        if self._sends_metadata and target.trustworthy:
            headers["sec-fetch-site"] = _fetch_site(request.origin, target)
            headers["sec-fetch-mode"] = request.mode
            headers["sec-fetch-dest"] = _FETCH_DESTINATIONS.get(request.destination, request.destination)
        if referrer is not None:
            headers["referer"] = referrer
        return headers


def referrer_for(source_url: str | None, target: Target) -> str | None:
    """https://w3c.github.io/webappsec-referrer-policy/#referrer-policy-strict-origin-when-cross-origin"""
    source = target_of(source_url) if source_url else None
    if source is None or (source.scheme == "https" and not target.trustworthy):
        return None
    whole = source.origin == target.origin and len(source.url) <= _LONGEST_REFERRER
    return source.url if whole else source.origin + "/"


def _fetch_site(origin: str | None, target: Target) -> str:
    """https://w3c.github.io/webappsec-fetch-metadata/#sec-fetch-site-header"""
    if origin is None:
        return "none"
    if origin == target.origin:
        return "same-origin"
    source = target_of(origin)
    return "same-site" if source is not None and is_same_site(source, target) else "cross-site"
