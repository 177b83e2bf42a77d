"""A capture read back into lxml."""

from __future__ import annotations

from typing import TypeAlias

from lxml import etree

from emubrowser.output.capture import FRAME_TAGS, Capture
from hostobjects import urls
from hostobjects.infra import collapse_whitespace

Element: TypeAlias = etree._Element


class ResultTree:
    def __init__(self, capture: Capture) -> None:
        self.capture = capture
        # Real pages are deeper than libxml2 allows by default, and repeat their ids.
        parser = etree.XMLParser(huge_tree=True, collect_ids=False)
        self.root = etree.fromstring(capture.xml.encode(), parser)
        frames = list(self.root.iter(*FRAME_TAGS))
        self.frame_bases = {frames[index]: base for index, base in capture.frame_bases.items()}
        """The frames that show a document."""

    def frame_around(self, element: Element) -> Element | None:
        if not self.frame_bases:
            return None
        return next((frame for frame in element.iterancestors(*FRAME_TAGS) if frame in self.frame_bases), None)

    def resolve(self, element: Element, url: str) -> str | None:
        """`url` made absolute, as the document that holds `element` would."""
        frame = self.frame_around(element)
        base = self.capture.base if frame is None else self.frame_bases[frame]
        return urls.resolve(url, base.url, base.encoding)

    def inert_elements(self, *tags: str) -> set[Element]:
        """Those in the content of a template, which is no part of the page."""
        templates = (template for template in self.root.iter("template") if not is_shadow_root(template))
        return {element for template in templates for element in template.iter(*tags)}

    def title(self) -> str:
        """https://html.spec.whatwg.org/multipage/dom.html#document.title"""
        for title in self.root.iter("title"):
            is_nested = any(each is not self.root for each in title.iterancestors("svg", "template", *FRAME_TAGS))
            if not is_nested:
                return collapse_whitespace(title.text or "")
        return ""


def is_shadow_root(template: Element) -> bool:
    return template.get("shadowrootmode") is not None and template.getprevious() is None


def outer_xml(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)
