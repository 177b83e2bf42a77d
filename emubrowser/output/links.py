"""Where a page leads."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from hostobjects.infra import collapse_whitespace

if TYPE_CHECKING:
    from emubrowser.output.tree import Element, ResultTree

URL_ATTRIBUTES = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}


class Link(NamedTuple):
    text: str
    kind: str
    """The element's name: "a", "area", "frame" or "iframe"."""
    url: str
    """Absolute."""


def find_links(tree: ResultTree, within: Element) -> list[Link]:
    links = []
    for element, reference in references(tree, within):
        url = tree.resolve(element, reference)
        if url is not None and not url.startswith(("javascript:", "about:")):
            links.append(Link(link_text(element), element.tag, url))
    return links


def references(
    tree: ResultTree, within: Element, attributes: Mapping[str, str] = URL_ATTRIBUTES
) -> Iterator[tuple[Element, str]]:
    """Each element that names a URL, with the URL as it is written. `attributes` says where each kind keeps it."""
    inert = tree.inert_elements(*attributes)
    for element in within.iter(*attributes):
        if (reference := element.get(attributes[element.tag])) is None:
            reference = element.get("xlink_x003a_href")
        if reference is not None and element not in inert:
            yield element, reference


def link_text(element: Element) -> str:
    return collapse_whitespace(_label(element))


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
