"""`getSelection`, apart from the Selection itself so that other pages don't load ranges."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.node import Node
from hostobjects.idl import Partial, same_object

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.selection import Selection

members = Partial("Window", "Document", "ShadowRoot")


@members.method
def get_selection(self: Any) -> Selection | None:
    document = self.node_document if isinstance(self, Node) else self.document
    return None if document.window is None else selection_of(document)


@same_object
def selection_of(document: Document) -> Selection:
    from hostobjects.dom.selection import Selection

    return Selection(document)
