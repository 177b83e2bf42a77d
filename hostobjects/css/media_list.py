"""Media queries as scripts hold them: a sheet's or rule's list, and the result of `matchMedia`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.css.media import media_matches, serialize_queries
from hostobjects.css.viewport import viewport_of
from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    Current,
    DOMException,
    NullToEmpty,
    PlatformObject,
    Readonly,
    ScriptObject,
    UnsignedLong,
    attribute,
    interface,
    method,
    named,
)

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.window.window import Window


@interface()
class MediaList(PlatformObject):
    """https://drafts.csswg.org/cssom/#the-medialist-interface"""

    def __init__(self, text: str, changed: Callable[[], None]) -> None:
        self.text, self._changed = text, changed

    def indexed_length(self) -> int:
        return len(serialize_queries(self.text))

    def indexed_item(self, index: int) -> str:
        return serialize_queries(self.text)[index]

    @attribute
    def media_text(self) -> str:
        return ", ".join(serialize_queries(self.text))

    @media_text.setter
    def media_text(self, text: NullToEmpty) -> None:
        self.text = text
        self._changed()

    @attribute
    def length(self) -> int:
        return self.indexed_length()

    @method
    def item(self, index: UnsignedLong) -> str | None:
        return self.indexed_item(index) if index < self.length else None

    @method
    def append_medium(self, medium: str) -> None:
        queries, added = serialize_queries(self.text), serialize_queries(medium)
        if len(added) == 1 and added[0] not in queries:
            self.media_text = ", ".join(queries + added)

    @method
    def delete_medium(self, medium: str) -> None:
        queries, removed = serialize_queries(self.text), serialize_queries(medium)
        if len(removed) == 1:
            if removed[0] not in queries:
                raise DOMException(f"the list has no medium '{medium}'", "NotFoundError")
            self.media_text = ", ".join(query for query in queries if query != removed[0])

    @method
    def to_string(self) -> str:
        return self.media_text


@interface()
class MediaQueryList(EventTarget):
    """https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface"""

    event_handlers = handlers("change")

    def __init__(self, document: Document, text: str) -> None:
        self._document, self._text = document, text

    @attribute
    def media(self) -> str:
        return ", ".join(serialize_queries(self._text))

    @attribute
    def matches(self) -> bool:
        return media_matches(self._text, viewport_of(self._document))

    @method
    def add_listener(self, scope: Current[Window], callback: ScriptObject | None) -> None:
        self.add_event_listener(scope, "change", callback)

    @method
    @named("removeListener")
    def remove_change_listener(self, callback: ScriptObject | None) -> None:
        self.remove_event_listener("change", callback)


class MediaQueryListEventInit(EventInit, total=False):
    media: str
    matches: bool


@interface()
class MediaQueryListEvent(Event):
    media: Readonly[str] = ""
    matches: Readonly[bool] = False
    construct = constructor_taking(MediaQueryListEventInit)
