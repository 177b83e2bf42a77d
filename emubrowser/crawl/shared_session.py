"""One browser session over many workers: each page takes the cookies and the login along, and reports changes."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.net.addresses import target_of
from emubrowser.net.sites import registrable_domain

if TYPE_CHECKING:
    from emubrowser.net.cookies import Cookie
    from emubrowser.settings import Settings
    from emubrowser.workers.visit import Visit

_CookieName = tuple[str, str, str, bool]
_StorageKey = tuple[bool, str, str]
"""Whether it is session storage, the name of the area, and the item's key."""

_MOST_SITES, _MOST_COOKIES_PER_SITE = 3000, 360


class Belongings(NamedTuple):
    """What differs from the cookie file. An expired cookie, or an item of None, is one that was removed."""

    identity: str
    cookies: list[Cookie]
    storage: dict[_StorageKey, str | None]


class SharedSession:
    """The crawl's end. A page gets the cookies of its own site and of those that the login passed through."""

    def __init__(self) -> None:
        self._identity = os.urandom(8).hex()
        self._sites: dict[str, dict[_CookieName, Cookie]] = {}
        self._login_sites: dict[str, dict[_CookieName, Cookie]] = {}
        self._storage: dict[_StorageKey, str | None] = {}

    def belongings_for(self, url: str) -> Belongings:
        jars = list(self._login_sites.values())
        if self._sites and (target := target_of(url)) is not None:
            jars.append(self._sites.get(_site_of(target.host), {}))
        return Belongings(self._identity, [cookie for jar in jars for cookie in jar.values()], self._storage.copy())

    def take(self, changes: Belongings) -> None:
        self._storage |= changes.storage
        for cookie in changes.cookies:
            site = _site_of(cookie.domain)
            if (jar := self._login_sites.get(site)) is None:
                jar = self._sites[site] = self._sites.pop(site, {})
            jar[_name_of(cookie)] = cookie
            if len(jar) > _MOST_COOKIES_PER_SITE:
                del jar[next(reversed(jar))]  # The first ones may be the login.
            if len(self._sites) > _MOST_SITES:
                del self._sites[next(iter(self._sites))]

    def take_login(self, changes: Belongings) -> None:
        self.take(changes)
        self._login_sites, self._sites = self._login_sites | self._sites, {}

    def save(self, settings: Settings) -> None:
        if settings.cookie_jar is not None and (self._sites or self._login_sites):
            from emubrowser.net.client import Client

            client = Client(replace(settings, warc=None, replay=None))
            for jar in *self._login_sites.values(), *self._sites.values():
                for cookie in jar.values():
                    client.cookies.add(cookie)
            client.close()


class Loan:
    """The worker's end."""

    def __init__(self, visit: Visit, belongings: Belongings) -> None:
        self._visit, self._belongings = visit, belongings
        visit.cookies.identity = belongings.identity  # So that the cache serves one page what another fetched.
        for cookie in belongings.cookies:
            visit.cookies.add(cookie)
        self._cookies = {_name_of(cookie): cookie for cookie in visit.cookies}
        visit.resources.session_storage = {}
        self._areas = visit.resources.local_storage, visit.resources.session_storage
        for (is_session, name, key), value in belongings.storage.items():
            if value is not None:
                from hostobjects.window.storage import StorageArea

                area = self._areas[is_session].setdefault(name, StorageArea())
                area[key], area.size = value, area.size + len(key) + len(value)

    def changes(self, is_login: bool = False) -> Belongings | None:
        """Of storage, only what the login put there is shared: that is where tokens are."""
        before, now = self._cookies, {_name_of(cookie): cookie for cookie in self._visit.cookies}
        if not (before or now or is_login or self._belongings.storage):
            return None
        cookies = [cookie for name, cookie in now.items() if cookie != before.get(name)]
        cookies += [replace(cookie, expires=0.0) for name, cookie in before.items() if name not in now]
        items: dict[_StorageKey, str | None] = {
            (is_session, name, key): value
            for is_session in (False, True)
            for name, area in self._areas[is_session].items()
            for key, value in area.items()
        }
        if not is_login:
            items = {key: items.get(key) for key, old in self._belongings.storage.items() if items.get(key) != old}
        return Belongings("", cookies, items)


def _name_of(cookie: Cookie) -> _CookieName:
    return cookie.domain, cookie.name, cookie.path, cookie.host_only


def _site_of(host: str) -> str:
    return registrable_domain(host) or host
