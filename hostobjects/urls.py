"""URLs and origins, as serialized strings. https://url.spec.whatwg.org/"""

from __future__ import annotations

from functools import lru_cache

import ada_url

OPAQUE_ORIGIN = "null"
FILE_ORIGIN = "file://"
_TUPLE_SCHEMES = ("http:", "https:", "blob:", "ws:", "wss:", "ftp:")


@lru_cache(maxsize=1024)
def resolve(url: str, base: str | None = None, encoding: str = "UTF-8") -> str | None:
    """The absolute form of `url`, with its query in `encoding`, or None if it is not a URL."""
    try:
        return ada_url.normalize_url(url) if base is None else ada_url.join_url(base, url)
    except ValueError:
        return None


@lru_cache(maxsize=256)
def origin_of(url: str) -> str:
    """Departure: files share one origin, so that a saved page can script its own frames."""
    if url.startswith(_TUPLE_SCHEMES):
        return ada_url.URL(url).origin
    return FILE_ORIGIN if url.startswith("file:") else OPAQUE_ORIGIN


def without_fragment(url: str) -> str:
    return url.partition("#")[0]
