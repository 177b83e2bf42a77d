"""Which elements run a script when a person clicks or chooses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.element import Element
from hostobjects.dom.mutation import shadow_including_subtree
from hostobjects.dom.node import ELEMENT

if TYPE_CHECKING:
    from hostobjects.events.target import EventTarget
    from hostobjects.window.window import Window

_CLICK_TYPES = "click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick"
_CLICK_ATTRIBUTES = frozenset(f"on{type}" for type in _CLICK_TYPES)
_TELLING_ATTRIBUTES = _CLICK_ATTRIBUTES | {"onchange", "oninput"}


def hears_clicks(target: EventTarget) -> bool:
    if target.listeners is None and isinstance(target, Element):  # nearly every element, so it must be quick
        return not _CLICK_ATTRIBUTES.isdisjoint(target.attrs)
    return any(map(target.is_listening, _CLICK_TYPES))


def hears_changes(target: EventTarget) -> bool:
    return target.is_listening("change") or target.is_listening("input")


def has_script_href(element: Element) -> bool:
    href = element.attrs.get("href", "")
    return ":" in href and href.lstrip()[:11].lower() == "javascript:" and element.local_name in ("a", "area")


def has_handlers(window: Window) -> bool:
    if not window.runs_scripts:
        return False
    document = window.document
    nodes: Any = shadow_including_subtree(document) if document.world.has_shadow_trees else document.descendants()
    suspects = [window, document]
    for node in nodes:
        if node.listeners is not None:
            suspects.append(node)
        attrs = node.attrs if node.node_type == ELEMENT else None
        if attrs and (not _TELLING_ATTRIBUTES.isdisjoint(attrs) or ("href" in attrs and has_script_href(node))):
            return True
    return any(hears_clicks(each) or hears_changes(each) for each in suspects)
