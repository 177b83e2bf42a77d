"""https://html.spec.whatwg.org/multipage/document-sequences.html#navigable-container"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects import urls
from hostobjects.dom.element import Element
from hostobjects.idl import attribute, method, named
from hostobjects.window.origins import is_about_blank

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.host import Navigable


class NavigableContainer(Element):
    @property
    def inner_document(self) -> Document | None:
        frame, window = self.content_navigable, self.node_document.window
        return frame.document if frame and window and window.can_script(frame.window) else None

    def drop_frame(self) -> None:
        frame, self.content_navigable = self.content_navigable, None
        if frame is not None:
            frame.destroy()

    def disconnected(self) -> None:
        if not self.node_document.world.is_moving:
            self.drop_frame()
        super().disconnected()


class ExposesContent(NavigableContainer):
    @attribute
    def content_window(self) -> Navigable | None:
        return self.content_navigable

    @attribute
    def content_document(self) -> Document | None:
        return self.inner_document


class ExposesSVG(NavigableContainer):
    @method
    @named("getSVGDocument")
    def get_svg_document(self) -> Document | None:
        document = self.inner_document
        return document if document and document.content_type == "image/svg+xml" else None


def repeats_ancestors(frame: Navigable, url: str) -> bool:
    """As in Chromium, a page may contain itself once."""
    repeats, ancestor = 0, frame.parent
    while ancestor is not None:
        repeats += urls.without_fragment(ancestor.document.url) == urls.without_fragment(url)
        ancestor = ancestor.parent
    return repeats > 1 and not is_about_blank(url)
