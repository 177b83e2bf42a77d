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

    def note(self, url: str) -> None:
        """For a page that is rendered by itself, which gets a login only if it is from the first origin."""
        if self.is_needed and self._origin is None:
            self._origin = origin_of(url)

    def check(self, url: str) -> None:
        self.note(url)
        if self.is_needed and (origin := origin_of(url)) not in (None, self._origin):
            raise UsageError(
                f"the list has several origins ({self._origin}, {origin}); "
                "name the one that may see --auth and --header with --auth-origin"
            )


def origin_of(url: str) -> str | None:
    """Of a URL as a user would type it. None if it is not an HTTP URL."""
    from emubrowser.net.addresses import target_of, user_url

    try:
        target = target_of(user_url(url))
    except UsageError:
        return None
    return None if target is None else target.origin
