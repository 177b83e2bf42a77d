"""A link as a crawl sees it, and the rule for when two URLs are one page."""

from __future__ import annotations

import re
import string
from dataclasses import dataclass, field

from emubrowser.errors import UsageError
from emubrowser.net.addresses import user_url, without_credentials

ROOT, SUBMITTED, SITEMAP, SEARCH = "root", "submitted", "sitemap file", "search"
"""The kinds of link that no policy judges."""
LISTED = "sitemap"
IMAGE, RESOURCE = "image", "resource"
"""The kinds of link that are downloaded, not rendered."""

Found = tuple[str, str, str, str, str | None, bool, bool]
"""A CrawlLink's key, url, text, kind, source, nofollow and may_reach_private, in the form that travels fastest."""

_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_PLAIN = re.compile("[^#%;?@]*").fullmatch
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_PATH_SESSION = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)
_IDLE_PARAMETER = re.compile(r"(utm_\w+|gclid|fbclid|msclkid|jsessionid|phpsessid|aspsessionid\w*)=", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class CrawlLink:
    url: str
    text: str = ""
    kind: str = ROOT
    source: str | None = None
    """The URL of the document, a page or one of its frames, that has the link."""
    nofollow: bool = False
    key: str = field(default="", repr=False)
    """Links with the same key lead to the same page."""
    depth: int = 0
    referrer: str | None = None
    """The page on which the link was found."""
    may_reach_private: bool = field(default=True, repr=False)
    """False if a public page has the link, which then cannot lead into the user's network."""
    priority: float = 0.0
    """Lower goes first."""
    labels: set[str] = field(default_factory=set)
    term: str | None = None
    """What to submit to the search form at `url`."""
    attempts: int = field(default=0, repr=False)

    def __post_init__(self) -> None:
        self.key = self.key or normalize(self.url)

    @property
    def origin(self) -> str:
        return origin_in(self.url)

    @property
    def is_from_page(self) -> bool:
        return self.kind not in (ROOT, SUBMITTED, SITEMAP, SEARCH)


def user_link(text: str, kind: str = ROOT) -> CrawlLink:
    if not isinstance(text, str):
        raise UsageError(f"a URL must be a string, not {text!r}")
    url = user_url(text)
    if not url.startswith(("http://", "https://")):
        raise UsageError(f"{text!r} is not an http: or https: URL; to crawl a folder, serve it: python -m http.server")
    return CrawlLink(key_and_url(url)[1], kind=kind)


def key_and_url(url: str) -> tuple[str, str]:
    """For an HTTP(S) URL as the URL parser writes it. The URL loses its credentials and any idle fragment."""
    if _PLAIN(url):
        return url, url
    url = page_url(without_credentials(url))
    return normalize(url), url


def origin_in(url: str) -> str:
    """For an HTTP(S) URL as the URL parser writes it, without credentials."""
    return url[: url.find("/", 8)]


def page_url(url: str) -> str:
    """Without its fragment, unless that is a client-side route. The empty route is the page itself."""
    address, _, fragment = url.partition("#")
    return url if fragment.startswith(("/", "!")) and fragment not in ("/", "!", "!/") else address


def normalize(url: str) -> str:
    """The URL parser has seen to case, ports and dot segments. https://www.rfc-editor.org/rfc/rfc3986#section-6.2.2"""
    address, sign, route = page_url(url).partition("#")
    if "%" in address:
        address = _ESCAPE.sub(_plain_escape, address)
    if ";" in address or "?" in address:
        path, _, query = address.partition("?")
        parameters = [each for each in query.split("&") if each and not _IDLE_PARAMETER.match(each)]
        parameters.sort(key=lambda parameter: parameter.partition("=")[0])
        address = _PATH_SESSION.sub("", path) + ("?" + "&".join(parameters) if parameters else "")
    return address + sign + route


def _plain_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if character in _UNRESERVED else escape[0].upper()
