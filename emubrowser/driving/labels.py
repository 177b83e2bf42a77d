"""What a control is called, and whether it is one: the evidence from which search boxes and pagers are recognised."""

from __future__ import annotations

from itertools import islice

from emubrowser.driving.handlers import has_script_href
from hostobjects.dom.character_data import Text
from hostobjects.dom.element import Element
from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.input_types import BUTTON_TYPES
from hostobjects.infra import collapse_whitespace

_MOST_NODES, _LONGEST_LABEL = 200, 300
_LABEL_ATTRIBUTES = "aria-label", "alt", "title"
_HINT_ATTRIBUTES = *_LABEL_ATTRIBUTES, "id", "name", "class", "role", "rel", "placeholder", "action", "onclick"


def label_of(element: Element) -> str:
    """The text, or else what a screen reader would say."""
    nodes = [element, *islice(element.descendants(), _MOST_NODES)]
    texts = (node.data for node in nodes if isinstance(node, Text) and not is_code(node.parent_node))
    text = element.attrs.get("value", "") if element.local_name == "input" else "".join(texts)
    if not text.strip():
        labels = (node.attrs.get(name) for node in nodes if isinstance(node, Element) for name in _LABEL_ATTRIBUTES)
        text = next(filter(None, labels), "")
    return collapse_whitespace(text)[:_LONGEST_LABEL]


def hints_of(element: Element) -> str:
    """What the author called it."""
    return " ".join(element.attrs[name][:_LONGEST_LABEL] for name in _HINT_ATTRIBUTES if name in element.attrs)


def is_code(node: object) -> bool:
    return isinstance(node, Element) and node.local_name in ("script", "style", "noscript")


def href_of(element: Element) -> str | None:
    return element.attrs.get("href") if element.local_name in ("a", "area") else None


def is_ordinary_link(element: Element) -> bool:
    """Whether its `href` alone leads somewhere."""
    href = (href_of(element) or "").strip()
    is_dummy = href in ("", "#!") or (href.startswith("#") and not href.startswith(("#/", "#!")))
    return not is_dummy and not has_script_href(element)


def looks_clickable(element: Element) -> bool:
    if isinstance(element, HTMLInputElement):
        return element.type in BUTTON_TYPES
    return element.local_name in ("a", "area", "button") or element.attrs.get("role") in ("button", "link", "menuitem")
