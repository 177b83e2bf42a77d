"""URLs and origins, as serialized strings. https://url.spec.whatwg.org/"""

from __future__ import annotations

import re
from functools import lru_cache

import ada_url

from hostobjects.encoding import charsets
from hostobjects.infra import scalar_values

OPAQUE_ORIGIN = "null"
FILE_ORIGIN = "file://"
_TUPLE_SCHEMES = ("http:", "https:", "blob:", "ws:", "wss:", "ftp:")
_SCHEMES_WITH_PAGE_ENCODING = ("http:", "https:", "ftp:", "file:")
_CONTROLS_AND_SPACE = "".join(map(chr, range(0x21)))
_LONGEST_CACHED = 2048


def resolve(url: str, base: str | None = None, encoding: str = "UTF-8") -> str | None:
    """The absolute form of `url`, with its query in `encoding`, or None if it is not a URL."""
    # The cache outlives pages, so it must not keep their data: URLs.
    return (_cached_parse if len(url) <= _LONGEST_CACHED else _parse)(url, base, encoding)


def _parse(url: str, base: str | None, encoding: str) -> str | None:
    url = scalar_values(url)
    try:
        href = ada_url.URL(url, base and scalar_values(base)).href
    except ValueError:
        return None
    if encoding == "UTF-8" or "?" not in url or not href.startswith(_SCHEMES_WITH_PAGE_ENCODING):
        return href
    query = without_fragment(url.strip(_CONTROLS_AND_SPACE)).partition("?")[2]
    if query.isascii() and query.isprintable():
        return href
    # ada knows only UTF-8. https://url.spec.whatwg.org/#string-percent-encode-after-encoding
    data = charsets.encode(re.sub("[\t\n\r]", "", query), encoding, "%26%23{}%3B")
    query = re.sub(rb"""[^!-~]|["#<>']""", lambda match: b"%%%02X" % match[0][0], data).decode()
    rest, sign, fragment = href.partition("#")
    return f"{rest.partition('?')[0]}?{query}{sign}{fragment}"


_cached_parse = lru_cache(maxsize=1024)(_parse)


def origin_of(url: str) -> str:
    """Departure: files share one origin, so that a saved page can script its own frames."""
    if url.startswith(_TUPLE_SCHEMES):
        return _tuple_origin(url)
    return FILE_ORIGIN if url.startswith("file:") else OPAQUE_ORIGIN


@lru_cache(maxsize=256)
def _tuple_origin(url: str) -> str:
    return FILE_ORIGIN if url.startswith("blob:file:") else ada_url.URL(url).origin


def without_fragment(url: str) -> str:
    return url.partition("#")[0]


def has_credentials(url: str) -> bool:
    parsed = ada_url.URL(url)
    return bool(parsed.username or parsed.password)
