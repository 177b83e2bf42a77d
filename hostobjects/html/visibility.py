"""What the markup alone tells of an element's style. The cascade would cost the parsing of every style sheet."""

from __future__ import annotations

import re

from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.dom.shadow import flat_parent
from hostobjects.html.element import HTMLElement, html_children
from hostobjects.html.reflection import keyword_of


def inline_style(element: Element, name: str) -> str | None:
    match = re.search(rf"(?:^|;)\s*{name}\s*:([^;!]*)", element.attrs.get("style", ""))
    return match[1].strip() if match else None


def _hides(element: HTMLElement, child: Node | None) -> bool:
    """Whether the element hides that child or, given None, itself."""
    name, attrs = element.local_name, element.attrs
    if name == "details" and "open" not in attrs and child not in (None, next(html_children(element, "summary"), None)):
        return True
    if display := inline_style(element, "display"):
        return display == "none"
    if (
        "hidden" in attrs
        or name in ("head", "datalist")
        or (name == "input" and keyword_of(element, "type") == "hidden")
    ):
        return True
    return (name == "dialog" or "popover" in attrs) and "open" not in attrs and not element.is_popover_open


def is_shown(element: Element) -> bool:
    """Departure: style sheets are not consulted."""
    node: Node | None = element
    child = visibility = None
    while isinstance(node, Element):
        if isinstance(node, HTMLElement) and _hides(node, child):
            return False
        visibility = visibility or inline_style(node, "visibility")
        child, node = node, flat_parent(node)
    return node is not None and visibility not in ("hidden", "collapse")
