"""A page's title, read straight from its XML. A batch needs nothing else of most pages, and so can spare lxml."""

from __future__ import annotations

import re

from hostobjects.infra import collapse_whitespace

# In XML, "<" starts a tag unless it is in a comment or a processing instruction.
_LANDMARK = re.compile(
    r"<(?:!--.*?-->|\?.*?\?>|title(?: [^>]*?)?(?:/>|>(?P<text>[^<]*))|(?P<nest>svg|template|i?frame)[ >])", re.DOTALL
)


def plain_title(xml: str) -> str | None:
    """None if only the tree can tell, because the first title may belong to a picture, a template or a frame."""
    if "<title" not in xml:
        return ""
    for match in _LANDMARK.finditer(xml):
        if match["nest"]:
            return None
        if match[0].startswith("<title"):
            text = match["text"] or ""
            if "&" in text:
                from html import unescape

                text = unescape(text)
            return collapse_whitespace(text)
    return ""
