"""The links of a rendered page, gathered on its worker."""

from __future__ import annotations

import itertools
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.crawl.links import IMAGE, RESOURCE, Found, key_and_url, origin_in, page_url
from emubrowser.crawl.policies import sounds_dangerous
from emubrowser.output.links import URL_ATTRIBUTES, link_text, references

if TYPE_CHECKING:
    from emubrowser.driving.findings import ScriptLink
    from emubrowser.output.tree import Element, ResultTree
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
_LINK_MARKUP = re.compile(
    r"<(?=[a!tif])(?:(a [^<>]*+(?:(?<=/)>|(?:[^<]*+<)+?/a>)|area [^<>]*+>|(?:template|i?frame)(?=[ />]))|!--.*?-->)",
    re.S,
)
_HOLDERS = frozenset({"template", "frame", "iframe"})
_FOLDER = re.compile("https?://[^?#]*/").match
_ROBOTS_META = re.compile("<meta [^<>]*?(?i:no(?:index|follow|ne))")
_FROM_ORIGIN, _FROM_FOLDER = re.compile("/|https?://").match, re.compile(r"[-\w.%]+(?:[/?#]|\Z)").match
_HINTS = "aria-label", "title", "alt", "class", "id", "data-method", "data-turbo-method", "data-action"
_CONFIRMATION = re.compile(r"confirm\w*\s*\(", re.IGNORECASE)
_MOST_HINT_HOLDERS, _LONGEST_HINT = 10, 100
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 500
_remembered_count = itertools.count(1)


class Reach(NamedTuple):
    """Whose links may lead into the user's network."""

    page: bool
    frames: bool


class Harvest:
    """One link for each URL, unless `is_careful`: the words of any of them may then be a warning."""

    def __init__(
        self,
        snapshot: Snapshot,
        reach: Reach,
        nofollow: bool,
        is_careful: bool,
        nofollow_frames: Container[object] = (),
    ) -> None:
        self._snapshot, self._reach, self._nofollow, self._is_careful = snapshot, reach, nofollow, is_careful
        self._nofollow_frames = nofollow_frames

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
            distinct.setdefault(link if self._is_careful or link[5] else link[0], link)
        return list(distinct.values())

    def _from_markup(self) -> list[Found | None] | None:
        """Reading the whole tree would cost as much as rendering a plain page, and a site's pages share most links.

        So only the links' own markup is parsed, and only where it is new. None if the page is not simple enough.
        """
        capture = self._snapshot.capture
        matches = dict.fromkeys(_LINK_MARKUP.findall(capture.xml))
        if capture.frame_bases or not _HOLDERS.isdisjoint(matches) or not (place := _FOLDER(capture.base.url)):
            return None
        matches.pop("", None)
        folder = place[0]
        context = capture.base.encoding, self._nofollow, self._reach.page, self._is_careful
        by_origin, by_folder = _remembered(origin_in(folder), *context), _remembered(folder, *context)
        known = list(map(by_origin.get, matches, map(by_folder.get, matches)))
        if all(known):
            return known
        from emubrowser.output.tree import ResultTree

        links = dict(zip(matches, known, strict=True))
        new = [markup for markup, link in links.items() if link is None]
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
            if self._is_careful or identity not in seen:
                seen.add(identity)
                yield element, identity[0]

    def _link(self, tree: ResultTree, element: Element, reference: str) -> Found | None:
        relations, frame = (element.get("rel") or "").lower().split(), tree.frame_around(element)
        if (url := tree.resolve(element, reference)) is None or not _HOST_RELATIONS.isdisjoint(relations):
            return None
        source = None if frame is None else tree.frame_bases[frame].url
        text = link_text(element)
        if self._is_careful and not sounds_dangerous(text[:_LONGEST_TEXT]) and (warning := _warning_in(element)):
            text = f"{text[:_LONGEST_HINT]} [{warning}]".lstrip()
        return self._found(url, text, _kind_of(element, relations), source, "nofollow" in relations)

    def _found(self, url: str, text: str, kind: str, source: str | None, nofollow: bool) -> Found | None:
        if not url.startswith(("http://", "https://")):
            return None
        (key, url), reach = key_and_url(url), self._reach
        is_trusted = reach.page and (source is None or reach.frames or origin_in(url) == origin_in(self._snapshot.url))
        nofollow = nofollow or self._nofollow or source in self._nofollow_frames
        return key, url, text[:_LONGEST_TEXT], kind, source, nofollow, is_trusted


def robots_metas(snapshot: Snapshot) -> dict[str | None, list[tuple[str, str]]]:
    """The name and content of each `meta`, by its frame's URL or None, unless none could forbid anything."""
    metas: dict[str | None, list[tuple[str, str]]] = {}
    if _ROBOTS_META.search(snapshot.capture.xml):
        tree = snapshot.result_tree
        for meta in tree.root.iter("meta"):
            source = None if (frame := tree.frame_around(meta)) is None else tree.frame_bases[frame].url
            metas.setdefault(source, []).append((meta.get("name") or "", meta.get("content") or ""))
    return metas


def _warning_in(link: Element) -> str | None:
    """What shows a person that a link is dangerous when its text does not: an icon, a tooltip, a question."""
    if any(name.endswith("confirm") for name in map(str, link.keys())) or _CONFIRMATION.search(link.get("onclick", "")):
        return "asks to confirm"
    holders = itertools.islice(link.iter("a", "area", "i", "span", "img", "svg"), _MOST_HINT_HOLDERS)
    hints = (hint[:_LONGEST_HINT] for holder in holders for name in _HINTS if (hint := holder.get(name)))
    return next(filter(sounds_dangerous, hints), None)


@lru_cache(maxsize=256)
def _remembered(base: str, *context: object) -> dict[str, Found]:
    """By their markup, the links that are the same on every page under `base`."""
    return {}


def _kind_of(element: Element, relations: Iterable[str]) -> str:
    tag = element.tag
    if tag in URL_ATTRIBUTES or (tag == "link" and _FILE_RELATIONS.isdisjoint(relations)):
        return tag
    return IMAGE if tag == "img" else RESOURCE
