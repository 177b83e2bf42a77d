"""Which elements run a script when a person clicks or chooses."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hostobjects.dom.element import Element
from hostobjects.dom.node import ELEMENT

if TYPE_CHECKING:
    from hostobjects.events.target import EventTarget
    from hostobjects.window.window import Window

_CLICK_TYPES = "click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick"
_CLICK_ATTRIBUTES = frozenset(f"on{type}" for type in _CLICK_TYPES)
_TELLING_ATTRIBUTES = _CLICK_ATTRIBUTES | {"onchange", "oninput"}
# Each starts with plain characters, since a search for those is many times faster.
_TELLING_MARKUP = re.compile(f' on(?:{"|".join(_CLICK_TYPES)}|change|input)="'), re.compile(":(?<=(?i:javascript):)")


def hears_clicks(target: EventTarget) -> bool:
    if target.listeners is None and isinstance(target, Element):  # nearly every element, so it must be quick
        return not _CLICK_ATTRIBUTES.isdisjoint(target.attrs)
    return any(map(target.is_listening, _CLICK_TYPES))


def hears_changes(target: EventTarget) -> bool:
    return target.is_listening("change") or target.is_listening("input")


def has_script_href(element: Element) -> bool:
    return element.attrs.get("href", "").lstrip()[:11].lower() == "javascript:" and element.local_name in ("a", "area")


def may_have_handlers(xml: str, known_to_scripts: Iterable[Any]) -> bool:
    """A no spares the walk over every node: a handler is in the markup, or on something that a script has held."""
    if any(pattern.search(xml) for pattern in _TELLING_MARKUP):
        return True
    return any(hears_clicks(each) or hears_changes(each) for each in known_to_scripts if getattr(each, "listeners", 0))


def has_handlers(window: Window) -> bool:
    """One loop that makes next to no calls."""
    if not window.runs_scripts:
        return False
    suspects: list[EventTarget] = [window]
    has_shadows = window.document.world.has_shadow_trees
    parents: list[Any] = [window.document]
    for parent in parents:
        if parent.listeners is not None:
            suspects.append(parent)
        if has_shadows and parent.shadow is not None:
            parents.append(parent.shadow)
        node = parent.first_child
        while node is not None:
            if node.node_type == ELEMENT:
                parents.append(node)
                if (attrs := node.attrs) and (
                    not _TELLING_ATTRIBUTES.isdisjoint(attrs)
                    or (":" in attrs.get("href", "") and has_script_href(node))
                ):
                    return True
            node = node.next_sibling
    return any(hears_clicks(each) or hears_changes(each) for each in suspects)
