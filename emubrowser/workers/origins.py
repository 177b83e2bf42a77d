"""Credentials given for a whole list must not reach every site on it."""

from __future__ import annotations

from emubrowser.errors import UsageError
from emubrowser.settings import Settings


class OriginGuard:
    def __init__(self, settings: Settings) -> None:
        self.is_needed = False
        self._origin: str | None = None
        if settings.auth_origin is None and (settings.auth is not None or settings.headers):
            from emubrowser.net.credentials import UserHeaders

            self.is_needed = UserHeaders(settings).has_secrets

    def check(self, url: str) -> None:
        if not self.is_needed:
            return
        from emubrowser.net.addresses import target_of, user_url

        try:
            target = target_of(user_url(url))
        except ValueError:
            return
        if target is not None:
            self._origin = self._origin or target.origin
            if target.origin != self._origin:
                raise UsageError(
                    f"the list has several origins ({self._origin}, {target.origin}); "
                    "name the one that may see --auth and --header with --auth-origin"
                )
