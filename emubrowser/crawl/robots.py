"""What a site asks of robots. https://www.rfc-editor.org/rfc/rfc9309"""

from __future__ import annotations

import re
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote_from_bytes

from emubrowser.crawl.fetching import fetch_link
from emubrowser.crawl.links import CrawlLink
from emubrowser.net.failures import Blocked, Failure

if TYPE_CHECKING:
    from protego import Protego

    from emubrowser.net.session import Session

FORBIDDEN = "forbidden by robots.txt"
_LONGEST_FILE = 500 << 10
_LIFE_SECONDS, _FAILED_LIFE_SECONDS = 86400, 60
_MOST_FILES = 500
_AGENT_LINE = re.compile(r"(?i)\s*+user[- ]?agent(?:\s*+:|\s)\s*+([^\s/(*#:]+)")
_HIGH_BYTE = re.compile(r"(?i)%([89a-f][0-9a-f])")


class RobotsFile(NamedTuple):
    """One origin's rules for one robot. Plain data, so that it can go to a worker with each page."""

    name: str
    text: str = ""
    failure: str | None = None
    """Why the file could not be read, in which case everything is forbidden."""
    expires: float = 0.0
    may_pass: bool = True

    @classmethod
    def failed(cls, name: str, cause: str, may_pass: bool = True) -> RobotsFile:
        return cls(name, "", cause, time.time() + _FAILED_LIFE_SECONDS, may_pass)

    def allows(self, url: str) -> bool:
        if self.failure is not None or not self.text:
            return self.failure is None
        return _parsed(self.text).can_fetch(_as_bytes(url.partition("#")[0]), self._token)

    @property
    def delay(self) -> float:
        seconds = (_parsed(self.text).crawl_delay(self._token) or 0.0) if self.text else 0.0
        return min(seconds, _LIFE_SECONDS) if seconds > 0 else 0.0

    @property
    def sitemaps(self) -> list[str]:
        return list(_parsed(self.text).sitemaps) if self.text else []

    @property
    def _token(self) -> str:
        return product_token(self.name) + "/"


@lru_cache
def product_token(name: str) -> str:
    """ "fundbot" for "FundBot/2.0 (+https://example.com/bot)"."""
    return re.split(r"[/\s(]", name, maxsplit=1)[0].lower()


class RobotsCache:
    """The files that were used last. Each method is atomic enough for several threads."""

    def __init__(self) -> None:
        self._files: dict[str, RobotsFile] = {}

    def known(self, origin: str) -> RobotsFile | None:
        return self._files.get(origin)

    def fresh(self, origin: str) -> RobotsFile | None:
        file = self._files.get(origin)
        return file if file is not None and file.expires > time.time() else None

    def store(self, origin: str, file: RobotsFile) -> RobotsFile:
        """Rules that were once read stay in force while the server cannot give newer ones."""
        old = self._files.pop(origin, None)
        if file.failure is not None and old is not None and old.failure is None:
            file = old._replace(expires=file.expires)
        self._files[origin] = file
        if len(self._files) > _MOST_FILES:
            self._files.pop(next(iter(self._files.copy())), None)
        return file


def fetch_robots(session: Session, link: CrawlLink, name: str) -> RobotsFile:
    """The rules of the link's origin. https://www.rfc-editor.org/rfc/rfc9309#section-2.3.1"""
    try:
        # The HTTP cache could keep it for longer than the day that is allowed.
        response = fetch_link(session, replace(link, url=link.origin + "/robots.txt", source=None), use_cache=False)
    except Failure as failure:
        if failure.limit == "redirects":
            return RobotsFile(name, expires=time.time() + _LIFE_SECONDS)
        return RobotsFile.failed(name, failure.cause, may_pass=not isinstance(failure, Blocked))
    # Departure: 429 is a 4xx, but it asks for patience, so it does not mean that there are no rules.
    if response.status >= 500 or response.status == 429:
        return RobotsFile.failed(name, f"HTTP status {response.status}")
    return RobotsFile(name, _text_of(response.body) if response.ok else "", expires=time.time() + _LIFE_SECONDS)


def _text_of(body: bytes) -> str:
    """Whole lines only, since half a rule says something else. Paths are bytes, in whatever encoding."""
    lines = body[: _LONGEST_FILE + 1].removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
    if len(body) > _LONGEST_FILE and not lines[-1].endswith((b"\n", b"\r")):
        lines.pop()
    return quote_from_bytes(b"".join(lines), bytes(range(128)))


def directives(metas: Iterable[tuple[str, str]], headers: Iterable[str], name: str) -> set[str]:
    """What `<meta name=robots>` and X-Robots-Tag say to this robot, such as "nofollow"."""
    addressees = ("robots", product_token(name))
    values = [content for addressee, content in metas if addressee.lower() in addressees]
    for header in headers:
        addressed = re.fullmatch(r"\s*(?!max-|unavailable_after)([-\w]+)\s*:(.*)", header.lower())
        if addressed is None or addressed[1] in addressees:
            values.append(addressed[2] if addressed else header)
    found = {word for value in values for word in re.split(r"[\s,]+", re.sub(r":\s*", ":", value.lower()))}
    return found | {"noindex", "nofollow"} if "none" in found else found


@lru_cache(maxsize=64)
def _parsed(text: str) -> Protego:
    from protego import Protego

    return Protego.parse("\n".join(map(_for_protego, text.splitlines())))


def _for_protego(line: str) -> str:
    """Protego takes "fund" to name FundBot, and "FundBot/2.0" not to. With a slash after both tokens, it is exact."""
    if agent := _AGENT_LINE.match(line):
        return f"user-agent: {agent[1]}/"
    return line if line.lstrip().lower().startswith("site") else _as_bytes(line)


def _as_bytes(text: str) -> str:
    """Protego decodes escapes as UTF-8, which makes paths in other encodings all alike. It leaves %25 alone."""
    return _HIGH_BYTE.sub(lambda escape: "%25" + escape[1].upper(), text)
