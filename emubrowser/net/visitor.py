"""Who a page's requests come from: its cookies, its logins, and how far into the user's network it may reach."""

from __future__ import annotations

import os

from emubrowser.net.addresses import Target, target_of
from emubrowser.net.cookies import Context, CookieJar
from emubrowser.net.credentials import UserHeaders, authorization_from
from emubrowser.net.private import is_private_host
from emubrowser.net.sites import is_same_site
from hostobjects.network import Request
from hostobjects.urls import FILE_ORIGIN, OPAQUE_ORIGIN, origin_of


class Visitor:
    def __init__(self, cookies: CookieJar, user_headers: UserHeaders, client_identity: str) -> None:
        self.cookies = cookies
        self.page: Target | None = None
        """The URL that the user asked for."""
        self._user_headers = user_headers
        self._client_identity = client_identity
        self._url_logins: dict[str, str] = {}
        self._private_origins: dict[str, bool] = {}
        self._own_identity = ""

    @property
    def identity(self) -> str:
        """The same for two pages only if they have the same credentials."""
        return self._client_identity + self.cookies.identity + self._own_identity

    def visit(self, page: Target) -> None:
        self.page = page
        self._user_headers.visit(page)

    def login_headers(self, target: Target, with_credentials: bool) -> dict[str, str]:
        """As in browsers, a login in a URL serves the later requests to its origin too."""
        if target.userinfo is not None:
            self._url_logins[target.origin] = authorization_from(target.userinfo)
            self._own_identity = self._own_identity or os.urandom(8).hex()
        headers = self._user_headers.confined(target, self.page)
        if target.origin in self._url_logins:
            headers["authorization"] = self._url_logins[target.origin]
        if not with_credentials:
            headers.pop("authorization", None)
            headers.pop("cookie", None)
        return headers

    def add_cookies(self, headers: dict[str, str], target: Target, context: Context) -> None:
        if cookies := self.cookies.header(target, context):
            headers["cookie"] = f"{headers['cookie']}; {cookies}" if "cookie" in headers else cookies

    def note_document(self, origin: str, from_private_address: bool) -> None:
        """One public document makes its origin public for good, so that a second DNS answer gains it nothing."""
        self._private_origins[origin] = from_private_address and self._private_origins.get(origin, True)

    def may_reach_private(self, request: Request) -> bool:
        origin = request.origin
        if origin == OPAQUE_ORIGIN:
            # Any document of the page may have made it.
            if not all(list(self._private_origins.values())):
                return False
            origin = origin_of(request.top_url or "")
        if origin is None or origin == FILE_ORIGIN:
            return True
        if origin in self._private_origins:
            return self._private_origins[origin]
        source = target_of(origin)
        return source is not None and is_private_host(source.host)


def cookie_context(request: Request, target: Target, method: str) -> Context:
    """https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-same-site-and-cross-site-re"""
    if request.origin is None:
        return "same-site"
    from_same_site = _is_same_site(request.origin, target)
    if request.destination == "document":
        if from_same_site:
            return "same-site"
        return "navigation" if method in ("GET", "HEAD") else "unsafe-navigation"
    return "same-site" if from_same_site and frame_context(target, request.top_url) == "same-site" else "cross-site"


def frame_context(target: Target, top_url: str | None) -> Context:
    return "same-site" if top_url is None or _is_same_site(top_url, target) else "cross-site"


def _is_same_site(url: str, target: Target) -> bool:
    other = target_of(url)
    return other is not None and is_same_site(other, target)
