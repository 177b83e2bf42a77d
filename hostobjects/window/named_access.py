"""Elements and frames as properties of the window and the document, such as `document.formName` and `frames[0]`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from hostobjects.dom.collections import HTMLCollection
from hostobjects.dom.lookup import in_tree_order
from hostobjects.idl import UNDEFINED

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.host import Navigable
    from hostobjects.window.window import Window

_INHERITED_NAMES = frozenset([
    "addEventListener", "constructor", "dispatchEvent", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
    "removeEventListener", "toLocaleString", "toString", "valueOf",
])  # fmt: skip
"""What the window inherits from behind its named properties, which no element may hide."""


def child_frame(navigable: Navigable, name: str) -> Navigable | None:
    """By index or by name."""
    children = navigable.children()
    return next((child for index, child in enumerate(children) if name and name in (child.name, str(index))), None)


def window_property(window: Window, name: str) -> object:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object"""
    if name in _INHERITED_NAMES:
        return UNDEFINED
    if frame := next((child for child in window.navigable.children() if name and child.name == name), None):
        return frame
    document = window.document
    if name not in document.ids and name not in document.names:
        return UNDEFINED

    def find() -> list[Element]:
        named = (each for each in document.names.get(name, ()) if each.local_name != "iframe")
        return _in_document(document, [*document.ids.get(name, ()), *named])

    found = find()
    return HTMLCollection(document, find) if len(found) > 1 else found[0] if found else UNDEFINED


def update_frame_indexes(window: Window) -> None:
    """`frames[0]` is an own property, which cannot be assigned to."""
    old, window.shown_frames = window.shown_frames, len(window.navigable.children())
    for index in range(min(old, window.shown_frames), max(old, window.shown_frames)):
        read = partial(child_frame, window.navigable, str(index)) if index >= old else None
        window.realm.show_named(window, str(index), read, read_only=True)


def update_document_properties(window: Window, names: Iterable[str | None]) -> None:
    """Unlike the window's, these are defined and deleted, so that other reads of the document cost nothing."""
    document = window.document
    for name in filter(None, names):
        is_used = name in document.names or any(each.exposes_name for each in document.ids.get(name, ()))
        shown = is_used and (len(document.names.get(name, ())) > 1 or _document_elements(document, name))
        window.realm.show_named(document, name, partial(_document_property, document, name) if shown else None)


def _document_property(document: Document, name: str) -> object:
    """https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem"""
    found = _document_elements(document, name)
    if len(found) > 1:
        return HTMLCollection(document, partial(_document_elements, document, name))
    if found and found[0].local_name == "iframe":
        return found[0].content_navigable or found[0]
    return found[0] if found else UNDEFINED


def _document_elements(document: Document, name: str) -> list[Element]:
    by_id = (
        each
        for each in document.ids.get(name, ())
        if each.exposes_name and (each.local_name == "object" or (each.local_name == "img" and each.attrs.get("name")))
    )
    return _in_document(document, [*document.names.get(name, ()), *by_id])


def _in_document(document: Document, elements: list[Element]) -> list[Element]:
    if document.world.has_shadow_trees:
        elements = [each for each in elements if each.root() is document]
    return in_tree_order(set(elements)) if len(elements) > 1 else elements
