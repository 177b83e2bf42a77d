"""The ways to an element's and a document's styles. The CSS modules are imported when one is taken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom import mutation
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.validation import hierarchy_error
from hostobjects.html.document_accessors import head
from hostobjects.idl import Partial

if TYPE_CHECKING:
    from hostobjects.css.declaration import CSSStyleDeclaration
    from hostobjects.css.owners import SheetOwner
    from hostobjects.css.sheet import CSSStyleSheet

elements = Partial("HTMLElement", profile="ie7")
owners = Partial("HTMLStyleElement", "HTMLLinkElement", profile="ie7")
documents = Partial("Document", profile="ie7")
sheets = Partial("CSSStyleSheet", profile="ie7")


@elements.getter
def current_style(self: Element) -> CSSStyleDeclaration | None:
    from hostobjects.legacy.current_style import CurrentStyle

    return CurrentStyle(self, "") if self.is_connected else None


@elements.getter
def runtime_style(self: Element) -> CSSStyleDeclaration:
    from hostobjects.html.attached import attached
    from hostobjects.legacy.current_style import RuntimeStyle

    return attached(self, RuntimeStyle)


@owners.getter
def style_sheet(self: SheetOwner) -> CSSStyleSheet | None:
    """A style element has one before it is in the document."""
    from hostobjects.css.sheet import CSSStyleSheet

    if self.sheet is not None or self.local_name != "style":
        return self.sheet
    sheet = CSSStyleSheet(self.node_document, self.child_text())
    vars(sheet)["owning_element"] = self
    return sheet


@documents.method
def create_style_sheet(self: Document, url: str | None = None) -> CSSStyleSheet | None:
    if (parent := head(self)) is None:
        raise hierarchy_error("the document has no head")
    attrs = {"rel": "stylesheet", "href": url} if url else {}
    mutation.insert(parent, element := new_element(self, "link" if url else "style", attrs=attrs))
    return style_sheet(element)  # type: ignore[arg-type]


@sheets.getter
def owning_element(self: CSSStyleSheet) -> Element | None:
    return self.owner_node if isinstance(self.owner_node, Element) else vars(self).get("owning_element")


@sheets.getter
def css_text(self: CSSStyleSheet) -> str:
    owner = owning_element(self)
    if owner is not None and self.owner_node is None:
        return owner.child_text()
    return "\r\n".join(rule.css_text for rule in self.css_rules.rules)


@sheets.setter
def set_css_text(self: CSSStyleSheet, text: str) -> None:
    """The element gets a new sheet, so this one remembers its element, to be given text again."""
    if (owner := owning_element(self)) is not None and owner.local_name == "style":
        vars(self)["owning_element"] = owner
        mutation.replace_with_text(owner, text)
