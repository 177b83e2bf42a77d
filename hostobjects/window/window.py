"""https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.idl import Unforgeable, interface
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.host import Navigable


@interface()
class Window(GlobalScope):
    document: Unforgeable[Document]
    navigable: Navigable

    def document_names_changed(self, old: str | None, new: str | None) -> None:
        raise NotImplementedError
