"""Why a link is not followed. Each policy has one reason, under which the crawl counts what it refused."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol
from urllib.parse import unquote_plus

from emubrowser.crawl.links import CrawlLink, normalize, origin_in, user_link
from emubrowser.crawl.options import CrawlOptions


class Policy(Protocol):
    reason: str
    judges_url_alone: bool
    """If so, another link to the same URL need not be tested."""

    def refuses(self, link: CrawlLink) -> bool: ...


class Scope:
    reason, judges_url_alone = "outside the scope", True

    def __init__(self, options: CrawlOptions) -> None:
        self._kind, self._given = options.scope, [user_link(prefix).key for prefix in options.prefixes]
        self._prefixes: dict[str, list[str]] = {}
        """By host and without a scheme, since a site's pages often link to each other by the one that it once had."""

    def set_roots(self, urls: Iterable[str]) -> None:
        self._prefixes.clear()
        for prefix in self._given or map(self._prefix_of, urls):
            self._list_for(prefix).append(prefix.partition("//")[2])

    def move_root(self, old: str, new: str) -> None:
        if not self._given:
            self._list_for(old).remove(self._prefix_of(old).partition("//")[2])
            self._list_for(new).append(self._prefix_of(new).partition("//")[2])

    def refuses(self, link: CrawlLink) -> bool:
        if self._kind == "web" and not self._given:
            return False
        address = link.key.partition("//")[2]
        return not any(map(address.startswith, self._prefixes.get(address.partition("/")[0], ())))

    def _prefix_of(self, root: str) -> str:
        address = normalize(root).partition("#")[0]
        if self._kind == "subtree":
            return address.partition("?")[0].rpartition("/")[0] + "/"
        return address if self._kind == "prefix" else origin_in(root) + "/"

    def _list_for(self, url: str) -> list[str]:
        return self._prefixes.setdefault(origin_in(url).partition("//")[2], [])


class Patterns:
    reason, judges_url_alone = "excluded by a pattern", True

    def __init__(self, options: CrawlOptions) -> None:
        self._include = [re.compile(pattern) for pattern in options.include]
        self._exclude = [re.compile(pattern) for pattern in options.exclude]

    def refuses(self, link: CrawlLink) -> bool:
        if self._include and not any(pattern.search(link.url) for pattern in self._include):
            return True
        return any(pattern.search(link.url) for pattern in self._exclude)


class Depth:
    reason, judges_url_alone = "too deep", False

    def __init__(self, options: CrawlOptions) -> None:
        self._most = options.max_depth

    def refuses(self, link: CrawlLink) -> bool:
        return link.depth > self._most


class NoFollow:
    reason, judges_url_alone = "marked nofollow", False

    def refuses(self, link: CrawlLink) -> bool:
        return link.nofollow


class Danger:
    reason, judges_url_alone = "looks like logging out, deleting or buying", True
    """One such link bars its URL, whatever another link to it says."""

    def refuses(self, link: CrawlLink) -> bool:
        return looks_dangerous(link.url, link.text)


class EndlessPath:
    """A relative link on a page that answers to any path makes /a/b/a/b/a/b/..."""

    reason, judges_url_alone = "an endless URL", True
    _LONGEST_URL, _MOST_REPEATS = 2000, 3

    def refuses(self, link: CrawlLink) -> bool:
        if len(link.key) > self._LONGEST_URL:
            return True
        path, _, query = link.key.partition("?")
        parts = [part for part in (*path.split("/")[3:], *query.split("&")) if len(part) > 2 or part.isalpha()]
        return len(set(parts)) < len(parts) and max(Counter(parts).values()) > self._MOST_REPEATS


class Calendar:
    """URLs that differ only in a date, and to which pages with a date lead, are followed only so far."""

    reason, judges_url_alone = "an endless calendar", False
    _DATE = re.compile(
        r"""(?<![0-9])[12][0-9]{3}(?:[-/_.][01]?[0-9](?:[-/_.][0-3]?[0-9])?|-?W[0-5][0-9])(?![0-9])
        | (?<![0-9])[0-3]?[0-9][-/.][0-3]?[0-9][-/.][12][0-9]{3}(?![0-9])
        | (?<![0-9])(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])(?:[0-3][0-9])?(?![0-9])
        | (?<=[?&])(?:\w*[-_])?(?:year|month|week|day|date|yr|mo|y|m|d)=[-0-9]+
        | (?<=calendar/)[-0-9/]+""",
        re.VERBOSE | re.IGNORECASE,
    )
    _MOST_SHAPES = 20_000

    def __init__(self, options: CrawlOptions) -> None:
        self._most = options.max_calendar
        self._followed: Counter[str] = Counter()

    def refuses(self, link: CrawlLink) -> bool:
        if link.referrer is None or not self._DATE.search(link.referrer):
            return False
        shape, dates = self._DATE.subn("*", link.key)
        if not dates:
            return False
        if len(self._followed) > self._MOST_SHAPES:  # Nearly all are articles, each with a shape of its own.
            self._followed = Counter(dict(self._followed.most_common(self._MOST_SHAPES // 10)))
        self._followed[shape] += 1
        return self._followed[shape] > self._most


def policies_for(options: CrawlOptions, scope: Scope, is_careful: bool) -> list[Policy]:
    """The calendar is last, since it counts what it lets through."""
    policies: list[Policy] = [scope, Patterns(options), EndlessPath()]
    if is_careful:
        policies.append(Danger())
    if options.nofollow:
        policies.append(NoFollow())
    return [*policies, Depth(options), Calendar(options)]


_DANGEROUS_WORDS = re.compile(
    r"""\b(?:(?:log|sign)\ ?(?:me\ )?(?:out|off)|(?:end|close|kill)\ session|exit|quit|disconnect
    |del|delete|remove|destroy|erase|purge|trash|discard|revoke|deactivate|unsubscribe|close\ account
    |cancel\ \w+|\w+\ cancel|buy|purchase|checkout|check\ out$|pay|(?:place|confirm|submit)\ order|order\ now
    |add\ ?(?:to\ ?)?(?:cart|basket|bag)|(?:cart|basket)\ add|empty\ (?:cart|basket)
    |abmelden|ausloggen|löschen|kaufen|déconnexion|supprimer|acheter|cerrar\ sesión|salir|eliminar|comprar|sair
    |выйти|выход|удалить|купить)\b
    |asks\ to\ confirm|logout|logoff|signout
    |退出|登出|注销|註銷|删除|刪除|购买|購買|支付|付款|下单|结算|加入购物车|ログアウト|削除|購入|로그아웃|삭제|구매""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def looks_dangerous(url: str, text: str = "") -> bool:
    """By whole words, so that /deleteItem and ?do=log_out count, and /delivery and /payload do not."""
    return sounds_dangerous(unquote_plus(url[len(origin_in(url)) :])) or sounds_dangerous(text)


def sounds_dangerous(phrase: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|[\W_]+", " ", phrase).lower().strip()
    return _DANGEROUS_WORDS.search(words) is not None
