"""Where scripts enter the CSSOM. Every page imports this module, so each member imports what it needs when called."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.idl import Current, DOMException, Partial, ScriptObject, put_forwards, same_object

if TYPE_CHECKING:
    from hostobjects.css.declaration import CSSStyleDeclaration
    from hostobjects.css.fonts import FontFaceSet
    from hostobjects.css.media_list import MediaQueryList
    from hostobjects.css.sheet import CSSStyleSheet
    from hostobjects.css.sheet_set import StyleSheetList
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node
    from hostobjects.window.window import Window

styled = Partial("HTMLElement", "SVGElement", "MathMLElement")
roots = Partial("Document", "ShadowRoot")
documents = Partial("Document")
windows = Partial("Window")


@styled.getter
@put_forwards("cssText")
@same_object
def style(element: Element) -> CSSStyleDeclaration:
    from hostobjects.css.declaration import InlineStyle

    return InlineStyle(element)


@roots.getter
@same_object
def style_sheets(root: Node) -> StyleSheetList:
    from hostobjects.css.sheet_set import StyleSheetList

    return StyleSheetList(root)


@roots.getter
@same_object
def adopted_style_sheets(root: Node, scope: Current[Window]) -> ScriptObject:
    """https://drafts.csswg.org/cssom/#dom-documentorshadowroot-adoptedstylesheets"""
    from hostobjects.css.sheet import CSSStyleSheet
    from hostobjects.css.sheet_set import sheet_set

    def check(sheet: object) -> None:
        if not isinstance(sheet, CSSStyleSheet):
            raise TypeError("The provided value is not of type 'CSSStyleSheet'.")
        if not sheet.is_constructed or sheet.document is not root.node_document:
            raise DOMException("only a sheet constructed in the same document can be adopted", "NotAllowedError")

    def store(*adopted: Any) -> None:
        sheets = sheet_set(root.node_document)
        sheets.adopted[root] = list(adopted)
        sheets.version += 1

    array: Any = scope.realm.glue("hostobjects.css", "observable_array.js").call(check, store)
    return array  # type: ignore[no-any-return]


@roots.setter
def set_adopted_style_sheets(root: Node, scope: Current[Window], sheets: list[CSSStyleSheet]) -> None:
    array = adopted_style_sheets(root, scope)
    array.set("length", 0)
    for index, sheet in enumerate(sheets):
        array.set(index, sheet)


@documents.getter
@same_object
def fonts(document: Document) -> FontFaceSet:
    from hostobjects.css.fonts import FontFaceSet

    return FontFaceSet()


@windows.method
def get_computed_style(window: Window, element: Element, pseudo_element: str | None = None) -> CSSStyleDeclaration:
    from hostobjects.css.computed_style import ComputedStyle

    return ComputedStyle(element, pseudo_element or "")


@windows.method
def match_media(window: Window, query: str) -> MediaQueryList:
    from hostobjects.css.media_list import MediaQueryList

    return MediaQueryList(window.document, query)
