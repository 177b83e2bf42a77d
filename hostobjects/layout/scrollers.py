"""Who scrolls, and how far it has. Reading this needs no boxes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.html.document_accessors import body_of

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node


def scrolling_element(document: Document) -> Element | None:
    return body_of(document) if document.mode == "quirks" else document.root_element


def scroller_of(element: Element) -> Node:
    """A document stands for its viewport."""
    document = element.node_document
    return document if element is scrolling_element(document) else element


def scroll_position(scroller: Node) -> tuple[float, float]:
    return getattr(scroller, "scroll_position", (0, 0))
