"""https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.node import Node
from hostobjects.forms.owner import ParserAssociated, note_attributes
from hostobjects.html.attached import attached
from hostobjects.html.element import HTMLElement, html_children
from hostobjects.html.pending_loads import PendingLoads, is_loading, load_source
from hostobjects.html.reflection import (
    reflect_bool,
    reflect_cross_origin,
    reflect_enum,
    reflect_referrer_policy,
    reflect_string,
    reflect_unsigned,
    reflect_url,
)
from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    Partial,
    Promise,
    Undefined,
    UnsignedLong,
    attribute,
    interface,
    method,
)
from hostobjects.infra import split_on_whitespace

if TYPE_CHECKING:
    from hostobjects.window.window import Window


@interface(tags="img")
class HTMLImageElement(HTMLElement, ParserAssociated):
    exposes_name = True

    alt = reflect_string("alt")
    src = reflect_url("src")
    srcset = reflect_string("srcset")
    sizes = reflect_string("sizes")
    cross_origin = reflect_cross_origin()
    use_map = reflect_string("usemap")
    is_map = reflect_bool("ismap")
    width = reflect_unsigned("width")
    height = reflect_unsigned("height")
    referrer_policy = reflect_referrer_policy()
    decoding = reflect_enum("decoding", "sync async auto", "auto")
    loading = reflect_enum("loading", "lazy eager", "auto")
    fetch_priority = reflect_enum("fetchpriority", "high low auto", "auto")
    name = reflect_string("name")
    lowsrc = reflect_url("lowsrc")
    align = reflect_string("align")
    hspace = reflect_unsigned("hspace")
    vspace = reflect_unsigned("vspace")
    long_desc = reflect_url("longdesc")
    border = reflect_string("border", null_to_empty=True)

    def _source(self) -> str | None:
        """Departure: the first candidate wins, since none is shown."""
        if source := self.attrs.get("src"):
            return source
        parent = self.parent_node
        for each in (*html_children(parent, "source"), self) if isinstance(parent, HTMLPictureElement) else (self,):
            if candidates := split_on_whitespace(each.attrs.get("srcset", "")):
                return candidates[0].rstrip(",")
        return source

    def created(self, by_parser: bool) -> None:
        note_attributes(self)
        if (source := self._source()) is not None:
            load_source(self, source)

    def moved(self, old_parent: Node | None) -> None:
        super().moved(old_parent)
        if "src" not in self.attrs and isinstance(self.parent_node, HTMLPictureElement):
            load_source(self, self._source())

    def adopted(self, old_document: Document) -> None:
        load_source(self, self._source())

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if key in ("src", "srcset"):
            load_source(self, self._source())
        elif key in ("id", "name"):
            note_attributes(self)

    @attribute
    def complete(self) -> bool:
        return not self._source() or not is_loading(self)

    @attribute
    def current_src(self) -> str:
        source = self._source()
        return (source and not is_loading(self) and self.node_document.resolve_url(source)) or ""

    @attribute
    def natural_width(self) -> int:
        """Departure: the declared size is the only one known."""
        return self.width if self.current_src else 0

    @attribute
    def natural_height(self) -> int:
        return self.height if self.current_src else 0

    @method
    def decode(self, scope: Current[Window]) -> Promise:
        if not self._source() or self.node_document.window is None:
            raise DOMException("the image has no source to decode", "EncodingError")
        promise, loads = scope.realm.promise(), attached(self.node_document, PendingLoads)
        loads.afterwards.append(promise.resolve)
        loads.schedule()
        return promise


_image = Partial("HTMLImageElement")


@_image.factory("Image")
def new_image(
    scope: Current[Window], width: UnsignedLong | Undefined = UNDEFINED, height: UnsignedLong | Undefined = UNDEFINED
) -> Element:
    sizes = {key: str(size) for key, size in (("width", width), ("height", height)) if size is not UNDEFINED}
    return new_element(scope.document, "img", attrs=sizes)


@interface(tags="picture")
class HTMLPictureElement(HTMLElement):
    pass


@interface(tags="source")
class HTMLSourceElement(HTMLElement):
    src = reflect_url("src")
    type = reflect_string("type")
    srcset = reflect_string("srcset")
    sizes = reflect_string("sizes")
    media = reflect_string("media")
    width = reflect_unsigned("width")
    height = reflect_unsigned("height")
