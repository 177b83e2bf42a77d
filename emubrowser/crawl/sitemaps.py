"""Reading a sitemap. https://www.sitemaps.org/protocol.html"""

from __future__ import annotations

import zlib
from contextlib import suppress
from typing import NamedTuple
from xml.parsers import expat

MOST_URLS, MOST_BYTES = 50_000, 50 << 20
"""The protocol's own limits. What lies beyond them is left unread."""
_PAGE_PATHS = (["urlset", "url", "loc"], ["rss", "channel", "item", "link"])
_SITEMAP_PATH = ["sitemapindex", "sitemap", "loc"]
_ATOM_PATH = ["feed", "entry", "link"]
_MOST_NESTING = 32


class Sitemap(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


class _Enough(Exception):
    pass


def read_sitemap(data: bytes) -> Sitemap:
    """XML, an index, RSS, Atom or plain text, gzipped or not. A malformed file gives what came before the fault."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data, MOST_BYTES)
        except zlib.error:
            data = b""
    data = data[:MOST_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith(b"http"):
        return Sitemap(data.decode(errors="replace").split(maxsplit=MOST_URLS)[:MOST_URLS], [])
    return _XMLReader().read(data)


class _XMLReader:
    def __init__(self) -> None:
        self._found = Sitemap([], [])
        self._path: list[str] = []
        self._text: list[str] = []

    def read(self, data: bytes) -> Sitemap:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse_entity
        with suppress(_Enough, expat.ExpatError, ValueError, LookupError):  # The last two mean an unknown encoding.
            parser.Parse(data, True)
        return self._found

    def _refuse_entity(self, *_: object) -> None:
        raise _Enough

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._path.append(name.rpartition(":")[2])
        self._text.clear()
        if len(self._path) > _MOST_NESTING:
            raise _Enough
        if self._path == _ATOM_PATH and attributes.get("rel", "alternate") == "alternate":
            self._add(attributes.get("href", ""))

    def _end(self, _: str) -> None:
        if self._path in _PAGE_PATHS or self._path == _SITEMAP_PATH:
            self._add("".join(self._text))
        self._path.pop()

    def _add(self, url: str) -> None:
        pages, sitemaps = self._found
        if url := url.strip():
            (sitemaps if self._path == _SITEMAP_PATH else pages).append(url)
        if len(pages) + len(sitemaps) == MOST_URLS:
            raise _Enough
