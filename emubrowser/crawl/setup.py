"""A Crawler's arguments, checked and sorted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import unquote

from emubrowser.crawl.links import user_link
from emubrowser.crawl.options import CrawlOptions
from emubrowser.errors import UsageError
from emubrowser.net.addresses import target_of, user_url
from emubrowser.net.credentials import UserHeaders
from emubrowser.net.profiles import user_agent
from emubrowser.settings import Settings
from emubrowser.workers.origins import OriginGuard


class Setup(NamedTuple):
    roots: list[str]
    options: CrawlOptions
    settings: Settings

    @classmethod
    def of(cls, roots: Iterable[str | Iterable[str]], settings: Settings | None, given: Mapping[str, Any]) -> Setup:
        own = {name: value for name, value in given.items() if name in CrawlOptions.__dataclass_fields__}
        if unknown := given.keys() - own.keys() - Settings.__dataclass_fields__.keys():
            raise UsageError(f"there is no option called {min(unknown)}")
        options = CrawlOptions(**own)
        settings = replace(settings or Settings(), **{name: given[name] for name in given.keys() - own.keys()})
        texts = [text for root in roots for text in _listed(root)]
        urls = list({link.key: link.url for link in map(user_link, texts)}.values())
        if not urls:
            raise UsageError("a crawl needs a URL to start from")
        for url in *options.prefixes, *filter(None, (options.login_url, options.search_url)):
            user_link(url)
        if not settings.only_reads:
            raise UsageError("a crawl only reads, so it takes no method or body; log in with the login steps")
        if options.name is not None:
            settings = replace(settings, user_agent=f"{user_agent(settings)} {options.name}")
        return cls(urls, options, _with_confined_login(settings, texts))

    @property
    def is_careful(self) -> bool:
        """Whether the crawl carries a login, and so keeps away from links that could misuse it."""
        has_login = self.options.login or self.settings.cookies or UserHeaders(self.settings).has_secrets
        return bool(has_login) and not self.options.follow_dangerous


def _listed(root: str | Iterable[str]) -> Iterable[str]:
    return [root] if isinstance(root, str) or not isinstance(root, Iterable) else root


def _with_confined_login(settings: Settings, roots: list[str]) -> Settings:
    """Passwords and headers go to one origin, wherever the links lead. A root's own password counts as `auth`."""
    targets = [target for root in roots if (target := target_of(user_url(root))) is not None]
    for target in targets:
        if target.userinfo is not None:
            auth = unquote(target.userinfo if ":" in target.userinfo else target.userinfo + ":")
            if settings.auth not in (None, auth) or settings.auth_origin not in (None, target.origin):
                raise UsageError("a crawl can carry only one password; give it once, with --auth")
            settings = replace(settings, auth=auth, auth_origin=target.origin)
    guard = OriginGuard(settings)
    for target in targets:
        guard.check(target.url)
    return replace(settings, auth_origin=targets[0].origin) if guard.is_needed else settings
