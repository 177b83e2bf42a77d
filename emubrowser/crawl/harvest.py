"""The links of a rendered page, gathered on its worker."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.crawl.links import IMAGE, RESOURCE, Found, key_and_url, origin_in, page_url
from emubrowser.output.links import URL_ATTRIBUTES, link_text, references

if TYPE_CHECKING:
    from emubrowser.driving.findings import ScriptLink
    from emubrowser.output.tree import Element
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


class Reach(NamedTuple):
    """Whose links may lead into the user's network."""

    page: bool
    frames: bool


class Harvest:
    """One link for each URL, unless `keeps_repeats`: the words of any of them may then be a warning."""

    def __init__(self, snapshot: Snapshot, reach: Reach, nofollow: bool, keeps_repeats: bool) -> None:
        self._snapshot, self._reach, self._nofollow, self._keeps_repeats = snapshot, reach, nofollow, keeps_repeats
        self._found: dict[object, Found] = {}

    def gather(self, types: str, script_links: Iterable[ScriptLink]) -> list[Found]:
        tree, seen = self._snapshot.result_tree, set()
        for element, reference in references(tree, tree.root, _ATTRIBUTES[types]):
            reference, frame, relations = page_url(reference), tree.frame_around(element), element.get("rel")
            # Most links of a long page lead to the same few pages, and resolving them is the dear part.
            if (reference, frame, relations) in seen and not self._keeps_repeats:
                continue
            seen.add((reference, frame, relations))
            words = relations.lower().split() if relations else ()
            if (url := tree.resolve(element, reference)) is not None and _HOST_RELATIONS.isdisjoint(words):
                source = None if frame is None else tree.frame_bases[frame].url
                self._add(url, link_text(element), _kind_of(element, words), source, "nofollow" in words)
        for link in script_links:
            self._add(link.url, link.text, link.kind, None if link.source == self._snapshot.url else link.source, False)
        return list(self._found.values())

    def _add(self, url: str, text: str, kind: str, source: str | None, nofollow: bool) -> None:
        if not url.startswith(("http://", "https://")):
            return
        key, url = key_and_url(url)
        reach = self._reach
        is_trusted = reach.page and (source is None or reach.frames or origin_in(url) == origin_in(self._snapshot.url))
        found = key, url, text[:_LONGEST_TEXT], kind, source, nofollow or self._nofollow, is_trusted
        self._found.setdefault((key, found[5], self._keeps_repeats and text), found)


def robots_metas(snapshot: Snapshot) -> list[tuple[str, str]]:
    """The name and content of each `meta` of the top document."""
    tree = snapshot.result_tree
    metas = (meta for meta in tree.root.iter("meta") if tree.frame_around(meta) is None)
    return [(name, meta.get("content") or "") for meta in metas if (name := meta.get("name"))]


def _kind_of(element: Element, relations: Iterable[str]) -> str:
    tag = element.tag
    if tag in URL_ATTRIBUTES or (tag == "link" and _FILE_RELATIONS.isdisjoint(relations)):
        return tag
    return IMAGE if tag == "img" else RESOURCE
