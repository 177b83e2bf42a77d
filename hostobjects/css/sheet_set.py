"""Which style sheets each tree of a document has. It is cheap to keep, and parses nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hostobjects.dom.lookup import in_tree_order
from hostobjects.idl import PlatformObject, UnsignedLong, attribute, interface, method

if TYPE_CHECKING:
    from hostobjects.css.cascade import Cascade
    from hostobjects.css.owners import SheetOwner
    from hostobjects.css.sheet import CSSStyleSheet
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node


class Registration(NamedTuple):
    inherits: bool
    initial_value: str | None


class SheetSet:
    def __init__(self) -> None:
        self.version = 0
        """Rises whenever a sheet, or anything in one, changes."""
        self.preferred_title: str | None = None
        self.adopted: dict[Node, list[CSSStyleSheet]] = {}
        self.registered: dict[str, Registration] = {}
        """The custom properties that scripts have registered."""
        self.cascade: Cascade | None = None
        self._owners: dict[Node, dict[SheetOwner, None]] = {}
        self._unsorted: set[Node] = set()

    def add(self, root: Node, owner: SheetOwner) -> None:
        self._owners.setdefault(root, {})[owner] = None
        self._unsorted.add(root)
        self.version += 1

    def remove(self, root: Node, owner: SheetOwner) -> None:
        del self._owners[root][owner]
        self.version += 1

    def owners(self, root: Node) -> list[SheetOwner]:
        """In tree order."""
        if root in self._unsorted:
            self._unsorted.remove(root)
            self._owners[root] = dict.fromkeys(in_tree_order(self._owners[root]))
        return list(self._owners.get(root, ()))

    def enabled(self, root: Node) -> list[CSSStyleSheet]:
        """https://drafts.csswg.org/cssom/#documentorshadowroot-final-css-style-sheets"""
        sheets = [owner.sheet for owner in self.owners(root) if owner.is_chosen(self.preferred_title)]
        adopted = [sheet for sheet in self.adopted.get(root, ()) if sheet.document is root.node_document]
        return [sheet for sheet in (*_instructed(root), *sheets, *adopted) if sheet is not None and not sheet.disabled]


def _instructed(root: Node) -> list[CSSStyleSheet]:
    if root is not root.node_document or root.node_document.is_html:
        return []
    from hostobjects.css.instructions import instructed_sheets

    return instructed_sheets(root)


def sheet_set(document: Document) -> SheetSet:
    found: SheetSet | None = getattr(document, "sheet_set", None)
    if found is None:
        found = document.sheet_set = SheetSet()  # type: ignore[attr-defined]
    return found


@interface()
class StyleSheetList(PlatformObject):
    def __init__(self, root: Node) -> None:
        self._root = root

    def _owners(self) -> list[SheetOwner]:
        return sheet_set(self._root.node_document).owners(self._root)

    def indexed_length(self) -> int:
        return len(_instructed(self._root)) + len(self._owners())

    def indexed_item(self, index: int) -> CSSStyleSheet | None:
        leading = _instructed(self._root)
        return leading[index] if index < len(leading) else self._owners()[index - len(leading)].sheet

    @attribute
    def length(self) -> int:
        return self.indexed_length()

    @method
    def item(self, index: UnsignedLong) -> CSSStyleSheet | None:
        return self.indexed_item(index) if index < self.length else None
