"""The user's passwords and headers, and the origins that may see them."""

from __future__ import annotations

import binascii
from urllib.parse import unquote_to_bytes

from emubrowser.errors import UsageError
from emubrowser.net.addresses import Target, target_of
from emubrowser.net.profiles import as_header_value
from emubrowser.settings import Settings

_HARMLESS = frozenset({"user-agent", "accept-language", "accept-encoding", "dnt", "from", "sec-gpc"})
_FIRST_REQUEST_ONLY = frozenset({"accept", "content-type", "origin", "referer"})
_LOGIN = frozenset({"authorization", "cookie"})
_FRAMING = frozenset({"content-length", "transfer-encoding"})


class UserHeaders:
    """The `headers` and `auth` settings, sorted by how far each may travel."""

    def __init__(self, settings: Settings) -> None:
        pairs = (header.partition(":") for header in settings.headers)
        given = {name.lower(): as_header_value(value.strip()) for name, _, value in pairs}
        if settings.auth is not None:
            given["authorization"] = _basic(settings.auth.encode("utf-8", "replace"))
        self.everywhere = {name: given[name] for name in given if name in _HARMLESS}
        self.first_request = {name: given[name] for name in given if name in _FIRST_REQUEST_ONLY}
        self._login = {name: given[name] for name in given if name in _LOGIN}
        classified = _HARMLESS | _FIRST_REQUEST_ONLY | _LOGIN | _FRAMING
        self._custom = {name: given[name] for name in given if name not in classified}
        self._named = None if settings.auth_origin is None else target_of(settings.auth_origin)
        if settings.auth_origin is not None and self._named is None:
            raise UsageError(f"auth_origin {settings.auth_origin!r} is not a valid origin")
        self._login_origin = self._named

    @property
    def has_secrets(self) -> bool:
        return bool(self._login or self._custom)

    def visit(self, page: Target) -> None:
        """The user asked for `page`. A login with no stated origin belongs to the first page, for good."""
        self._login_origin = self._login_origin or page

    def confined(self, target: Target, page: Target | None) -> dict[str, str]:
        """The headers that may be secret, if `target` is entitled to them while the user is on `page`."""
        headers = {}
        if self._custom and _stands_for(target, self._named or page):
            headers.update(self._custom)
        if self._login and _stands_for(target, self._login_origin):
            headers.update(self._login)
        return headers


def authorization_from(userinfo: str) -> str:
    """The header for the "user:password" part of a URL."""
    return _basic(unquote_to_bytes(userinfo if ":" in userinfo else userinfo + ":"))


def _basic(login: bytes) -> str:
    return "Basic " + binascii.b2a_base64(login, newline=False).decode()


def _stands_for(target: Target, named: Target | None) -> bool:
    """The same origin, or its upgrade from port 80 to HTTPS."""
    if named is None:
        return False
    return target.origin == named.origin or (named.port == 80 and target.origin == f"https://{named.authority}")
