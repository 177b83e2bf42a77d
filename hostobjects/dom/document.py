"""A document's state. Most of what scripts see of it is added by Partials, next to the feature they belong to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from hostobjects import urls
from hostobjects.dom.node import DOCUMENT, Node
from hostobjects.idl import Current, Readonly, constructor, interface

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.shortlist import SearchIndex
    from hostobjects.dom.world import World
    from hostobjects.events.event import Event
    from hostobjects.events.target import EventTarget
    from hostobjects.host import DocumentLoader
    from hostobjects.window.window import Window


def frozen_base_url(href: str, fallback: str) -> str:
    """https://html.spec.whatwg.org/multipage/semantics.html#set-the-frozen-base-url"""
    url = urls.resolve(href, fallback)
    return fallback if url is None or url.startswith(("data:", "javascript:")) else url


@interface()
class Document(Node):
    """https://dom.spec.whatwg.org/#interface-document"""

    node_type = DOCUMENT
    is_connected = True
    is_html = False
    content_type: Readonly[str] = "application/xml"
    ready_state: Readonly[str] = "complete"
    encoding = "UTF-8"
    mode: Literal["no-quirks", "limited-quirks", "quirks"] = "no-quirks"
    origin = urls.OPAQUE_ORIGIN

    window: Window | None = None
    """Set while the document is shown in a window or frame. Other documents run no scripts and load nothing."""
    loader: DocumentLoader | None = None
    inherited_base_url: str | None = None
    """The creator's base URL, for about:blank and srcdoc."""
    base_elements: tuple[Element, ...] = ()
    """The connected `base` elements, in tree order."""
    target_fragment = ""
    """What `:target` looks for. Unlike the URL's fragment, `pushState` leaves it as it is."""
    referrer_policy = ""
    last_modified_header: str | None = None
    is_hidden = False
    """Set as a document that is still in its window starts to unload."""
    focused: Element | None = None
    search_index: SearchIndex | None = None
    markup_insertion_bans = 0
    """While above 0, `open`, `write` and `close` throw."""

    def __init__(self, world: World, url: str = "about:blank") -> None:
        self.world = world
        super().__init__(self)
        self.url = url
        # The connected elements by `id`, and by `name` if they expose it: in no order, and with shadow trees.
        self.ids: dict[str, list[Element]] = {}
        self.names: dict[str, list[Element]] = {}

    def empty_twin(self) -> Document:
        return type(self)(self.world, self.url)

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window]) -> Document:
        document = cls(scope.document.world)
        document.origin = scope.document.origin
        return document

    def event_parent(self, event: Event) -> EventTarget | None:
        return None if event.type == "load" else self.window

    @property
    def root_element(self) -> Element | None:
        return next(self.child_elements(), None)

    @property
    def fallback_base_url(self) -> str:
        return self.inherited_base_url if self.inherited_base_url and self.url.startswith("about:") else self.url

    @property
    def base_url(self) -> str:
        """https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url"""
        fallback = self.fallback_base_url
        for base in self.base_elements:
            if "href" in base.attrs:
                return frozen_base_url(base.attrs["href"], fallback)
        return fallback

    def resolve_url(self, url: str) -> str | None:
        return urls.resolve(url, self.base_url, self.encoding)

    def reindex(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        index = self.ids if key == "id" else self.names
        if old:
            index[old].remove(element)
            if not index[old]:
                del index[old]
        if new:
            index.setdefault(new, []).append(element)
        if element.exposes_name and self.window is not None:
            self.window.document_names_changed(old, new)


@interface()
class HTMLDocument(Document):
    is_html = True
    content_type = "text/html"


@interface()
class XMLDocument(Document):
    pass
