"""The links of a rendered page, gathered on its worker."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.crawl.links import IMAGE, RESOURCE, Found, key_and_url, origin_in, page_url
from emubrowser.output.links import URL_ATTRIBUTES, link_text, references
from emubrowser.output.tree import Element, ResultTree

if TYPE_CHECKING:
    from emubrowser.driving.findings import ScriptLink
    from emubrowser.snapshot import Snapshot

_LONGEST_TEXT = 300
_FILES = {"link": "href", "object": "data"} | dict.fromkeys(("script", "embed", "source", "audio", "video"), "src")
_ATTRIBUTES = {
    "hyperlinks": URL_ATTRIBUTES,
    "images": URL_ATTRIBUTES | {"img": "src"},
    "all": URL_ATTRIBUTES | {"img": "src", "track": "src"} | _FILES,
}
_FILE_RELATIONS = frozenset({"stylesheet", "icon", "apple-touch-icon", "manifest", "preload", "modulepreload"})
_HOST_RELATIONS = frozenset({"preconnect", "dns-prefetch"})

# In our XML, "<" starts a tag unless it is in a comment, and ">" ends it.
_LINK_MARKUP = re.compile(r"<(?:(a [^<>]*+(?:(?<=/)>|.*?</a>)|area [^<>]*+>)|!--.*?-->|(template|i?frame)[ />])", re.S)
_ROBOTS_META = re.compile("<meta [^<>]*?(?i:no(?:index|follow|ne))")
_FROM_ORIGIN, _FROM_FOLDER = re.compile("/|https?://").match, re.compile(r"[-\w.%]+(?:[/?#]|\Z)").match
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 500
_remembered_count = itertools.count(1)


class Reach(NamedTuple):
    """Whose links may lead into the user's network."""

    page: bool
    frames: bool


class Harvest:
    """One link for each URL, unless `keeps_repeats`: the words of any of them may then be a warning."""

    def __init__(self, snapshot: Snapshot, reach: Reach, nofollow: bool, keeps_repeats: bool) -> None:
        self._snapshot, self._reach, self._nofollow, self._keeps_repeats = snapshot, reach, nofollow, keeps_repeats

    def gather(self, types: str, script_links: Iterable[ScriptLink]) -> list[Found]:
        links = self._from_markup() if types == "hyperlinks" else None
        if links is None:
            tree = self._snapshot.result_tree
            links = [
                self._link(tree, *each) for each in self._distinct(references(tree, tree.root, _ATTRIBUTES[types]))
            ]
        for text, kind, url, source in script_links:
            links.append(self._found(url, text, kind, None if source == self._snapshot.url else source, False))
        distinct: dict[object, Found] = {}
        for link in filter(None, links):
            distinct.setdefault(link if self._keeps_repeats or link[5] else link[0], link)
        return list(distinct.values())

    def _from_markup(self) -> list[Found | None] | None:
        """Reading the whole tree would cost as much as rendering a plain page, and a site's pages share most links.

        So only the links' own markup is parsed, and only where it is new. None if the page is not simple enough.
        """
        capture = self._snapshot.capture
        matches = _LINK_MARKUP.findall(capture.xml)
        if (
            capture.frame_bases
            or not capture.base.url.startswith(("http://", "https://"))
            or any(holder for _, holder in matches)
        ):
            return None
        folder = re.split("[?#]", capture.base.url)[0].rpartition("/")[0] + "/"
        context = capture.base.encoding, self._nofollow, self._reach.page
        by_origin, by_folder = _remembered(origin_in(folder), *context), _remembered(folder, *context)
        links = {markup: by_origin.get(markup) or by_folder.get(markup) for markup, _ in matches if markup}
        if not (new := [markup for markup, link in links.items() if link is None]):
            return list(links.values())
        with suppress(SyntaxError):  # A link inside a link has been cut short.
            tree = ResultTree(capture._replace(xml=f"<html><{'<'.join(new)}</html>"))
            markup_of = dict(zip(tree.root, new, strict=False))
            found = list(references(tree, tree.root))
            if len(tree.root) != len(new) or not all(element in markup_of for element, _ in found):
                return None
            for element, reference in self._distinct(found):
                markup = markup_of[element]
                link = links[markup] = self._link(tree, element, reference)
                memory = by_origin if _FROM_ORIGIN(reference) else by_folder if _FROM_FOLDER(reference) else {}
                if link is not None and len(markup) <= _LONGEST_REMEMBERED:
                    memory[markup] = link
                    if next(_remembered_count) % _MOST_REMEMBERED == 0:
                        _remembered.cache_clear()
            return list(links.values())
        return None

    def _distinct(self, found: Iterable[tuple[Element, str]]) -> Iterator[tuple[Element, str]]:
        """Most links of a long page lead to the same few pages, and resolving them is the dear part."""
        seen, has_frames = set(), bool(self._snapshot.capture.frame_bases)
        for element, written in found:
            frame = self._snapshot.result_tree.frame_around(element) if has_frames else None
            identity = page_url(written), frame, element.get("rel")
            if self._keeps_repeats or identity not in seen:
                seen.add(identity)
                yield element, identity[0]

    def _link(self, tree: ResultTree, element: Element, reference: str) -> Found | None:
        relations, frame = (element.get("rel") or "").lower().split(), tree.frame_around(element)
        if (url := tree.resolve(element, reference)) is None or not _HOST_RELATIONS.isdisjoint(relations):
            return None
        source = None if frame is None else tree.frame_bases[frame].url
        return self._found(url, link_text(element), _kind_of(element, relations), source, "nofollow" in relations)

    def _found(self, url: str, text: str, kind: str, source: str | None, nofollow: bool) -> Found | None:
        if not url.startswith(("http://", "https://")):
            return None
        (key, url), reach = key_and_url(url), self._reach
        is_trusted = reach.page and (source is None or reach.frames or origin_in(url) == origin_in(self._snapshot.url))
        return key, url, text[:_LONGEST_TEXT], kind, source, nofollow or self._nofollow, is_trusted


def robots_metas(snapshot: Snapshot) -> list[tuple[str, str]]:
    """The name and content of each `meta` of the top document, unless none could forbid anything."""
    if not _ROBOTS_META.search(snapshot.capture.xml):
        return []
    tree = snapshot.result_tree
    metas = (meta for meta in tree.root.iter("meta") if tree.frame_around(meta) is None)
    return [(name, meta.get("content") or "") for meta in metas if (name := meta.get("name"))]


@lru_cache(maxsize=256)
def _remembered(base: str, *context: object) -> dict[str, Found]:
    """By their markup, the links that are the same on every page under `base`."""
    return {}


def _kind_of(element: Element, relations: Iterable[str]) -> str:
    tag = element.tag
    if tag in URL_ATTRIBUTES or (tag == "link" and _FILE_RELATIONS.isdisjoint(relations)):
        return tag
    return IMAGE if tag == "img" else RESOURCE
