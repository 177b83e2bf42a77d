"""Where a page leads."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hostobjects.infra import collapse_whitespace

if TYPE_CHECKING:
    from emubrowser.output.tree import Element, ResultTree

_URL_ATTRIBUTES = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}


class Link(NamedTuple):
    text: str
    kind: str
    """The element's name: "a", "area", "frame" or "iframe"."""
    url: str
    """Absolute."""


def find_links(tree: ResultTree, within: Element) -> list[Link]:
    inert = tree.inert_elements(*_URL_ATTRIBUTES)
    links = []
    for element in within.iter(*_URL_ATTRIBUTES):
        reference = element.get(_URL_ATTRIBUTES[element.tag], element.get("xlink_x003a_href"))
        if reference is None or element in inert:
            continue
        url = tree.resolve(element, reference)
        if url is not None and not url.startswith(("javascript:", "about:")):
            links.append(Link(collapse_whitespace(_label(element)), element.tag, url))
    return links


def _label(element: Element) -> str:
    """The text, or else what a screen reader would say."""
    if element.tag == "a" and (text := _shown_text(element)).strip():
        return text
    holders = element.iter("a", "img") if element.tag == "a" else [element]
    labels = (holder.get(name) for holder in holders for name in ("aria-label", "alt", "title"))
    return next(filter(None, labels), "")


def _shown_text(element: Element) -> str:
    if len(element) == 0:
        return element.text or ""
    texts: list[str] = element.xpath(".//text()[not(parent::script or parent::style or parent::noscript)]")  # type: ignore[assignment]
    return "".join(texts)
