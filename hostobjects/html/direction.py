"""https://html.spec.whatwg.org/multipage/dom.html#the-directionality"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.lookup import containing_shadow_root
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import ELEMENT, TEXT, Node
from hostobjects.dom.shadow import assigned_nodes, is_slot
from hostobjects.html.reflection import keyword_of

_STRONG_CLASSES = {"L": "ltr", "R": "rtl", "AL": "rtl"}
_SKIPPED = ("bdi", "script", "style", "textarea")
_STATES = ("ltr", "rtl", "auto")


def directionality_of(element: Element) -> str:
    node: Any = element
    while node is not None:
        if node.node_type == ELEMENT and node.namespace == HTML:
            state = keyword_of(node, "dir")
            if state in ("ltr", "rtl"):
                return state
            if state == "auto" or node.local_name == "bdi":
                return _automatic_direction(node) or "ltr"
            if node.local_name == "input" and node.type == "tel":
                break
        node = node.parent_node if node.node_type == ELEMENT else getattr(node, "host", None)
    return "ltr"


def _text_direction(text: str) -> str | None:
    from unicodedata import bidirectional

    return next(filter(None, (_STRONG_CLASSES.get(bidirectional(each)) for each in text)), None)


def _automatic_direction(element: Any) -> str | None:
    if getattr(element, "takes_direction_from_value", False):
        return _text_direction(element.value)
    pending: list[Node] = ((is_slot(element) and assigned_nodes(element)) or list(element.children()))[::-1]
    while pending:
        node: Any = pending.pop()
        if node.node_type == TEXT and (direction := _text_direction(node.data)):
            return direction
        if node.node_type == ELEMENT and node.local_name not in _SKIPPED and keyword_of(node, "dir") not in _STATES:
            if is_slot(node) and (root := containing_shadow_root(node)) is not None:
                return directionality_of(root.host)
            pending += list(node.children())[::-1]
    return None
