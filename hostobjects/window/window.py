"""https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    NullToEmpty,
    USVString,
    Writable,
    attribute,
    interface,
    method,
    named,
    put_forwards,
    replaceable,
    same_object,
    unforgeable,
)
from hostobjects.infra import ascii_lower
from hostobjects.window import named_access
from hostobjects.window.location import Location
from hostobjects.window.origins import same_origin
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.host import Agent, Navigable
    from hostobjects.scripting.script_element import ScriptElement


def _has_feature(features: str, name: str) -> bool:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#concept-window-open-features-parse-boolean"""
    found = re.search(rf"(?<![^\s,=]){name}(?![^\s,=])(?:\s*=[\s=]*([^\s,=]*))?", features, re.IGNORECASE | re.ASCII)
    return found is not None and re.match(r"$|yes$|true$|[-+]?0*[1-9]", ascii_lower(found[1] or "")) is not None


@interface()
class Window(GlobalScope):
    """Departure: there is no WindowProxy object between frames of one origin; scripts hold the global object itself.

    Once its frame has navigated, such an object stands in for its successor, though the two are not `===`.
    """

    exposure = "window"
    status: Writable[str] = ""
    domain: str | None = None
    """What `document.domain` was set to."""
    referrer = ""
    current_script: ScriptElement | None = None
    is_unloading = False
    has_loaded = False
    shown_frames = 0
    """How many indexes are defined on the global object."""
    history_state: object = None

    def __init__(self, agent: Agent, navigable: Navigable, document: Document) -> None:
        super().__init__(agent)
        self.navigable = navigable
        self.document = document
        self._gates: dict[Navigable, object] = {}

    @property
    def url(self) -> str:
        return self.document.url

    @property
    def base_url(self) -> str:
        return self.document.base_url

    @property
    def security_origin(self) -> str:
        return self.document.origin

    def resolve_url(self, url: str) -> str | None:
        return self.document.resolve_url(url)

    def can_script(self, other: Window) -> bool:
        """https://html.spec.whatwg.org/multipage/browsers.html#same-origin-domain"""
        mine, theirs = self.security_origin, other.security_origin
        if self.domain is not None and self.domain == other.domain:
            return mine.partition(":")[0] == theirs.partition(":")[0]
        return same_origin(mine, theirs)

    def view_of(self, navigable: Navigable) -> object:
        """A frame that is, or is about to be, of another origin is seen through a gate, and from then on always."""
        if navigable is self.navigable:
            return self
        if navigable not in self._gates:
            leaving = navigable.target_origin not in (None, self.security_origin)
            if self.can_script(navigable.window) and not leaving:
                return navigable.window
            from hostobjects.window.cross_origin import open_gate

            self._gates[navigable] = open_gate(self, navigable)
        return self._gates[navigable]

    def successor(self) -> Window:
        """The window that scripts mean by this one."""
        current = self.navigable.window
        if current is not self and not self.can_script(current):
            raise DOMException("Blocked a frame from accessing a cross-origin frame.", "SecurityError")
        return current

    def named_property(self, name: str) -> object:
        current = self.navigable.window
        if current is not self:
            return current.realm.get_property(current, name) if self.can_script(current) else UNDEFINED
        found = named_access.window_property(self, name)
        if found is UNDEFINED and self.agent.device.profile == "ie7":
            from hostobjects.legacy.collections import named_global

            found = named_global(self.document, name)
        if found is UNDEFINED:
            self.agent.note_missing(name)
        return found

    def frames_changed(self) -> None:
        if self.has_realm:
            named_access.update_frame_indexes(self)

    def document_names_changed(self, *names: str | None) -> None:
        if self.has_realm:
            named_access.update_document_properties(self, names)

    @attribute
    @unforgeable
    @named("document")
    def shown_document(self) -> Document:
        return self.document if not self.is_closed else self.successor().document

    @attribute
    @unforgeable
    def window(self) -> Window:
        return self

    @attribute
    @replaceable
    def self_(self) -> Window:
        return self

    @attribute
    @replaceable
    def frames(self) -> Window:
        return self

    @attribute
    @replaceable
    def length(self) -> int:
        return len(self.navigable.children())

    @attribute
    @unforgeable
    def top(self) -> Navigable | None:
        return None if self.navigable.closed else self.navigable.top

    @attribute
    @replaceable
    def parent(self) -> Navigable | None:
        return None if self.navigable.closed else self.navigable.parent or self.navigable

    @attribute
    def opener(self) -> Navigable | None:
        return self.navigable.opener

    @opener.setter
    def opener(self, value: object) -> None:
        if value is None:
            self.navigable.opener = None
        else:
            define: Any = self.realm.intrinsic("Object").get("defineProperty")
            define.call(self, "opener", {"value": value, "writable": True, "enumerable": True})

    @attribute
    def frame_element(self) -> Element | None:
        parent = self.navigable.parent
        return self.navigable.container if parent and self.can_script(parent.window) else None

    @attribute
    def name(self) -> str:
        return "" if self.navigable.closed else self.navigable.name

    @name.setter
    def name(self, value: str) -> None:
        self.navigable.name = value

    @attribute
    @unforgeable
    @put_forwards("href")
    @same_object
    def location(self) -> Location:
        return Location(self)

    @attribute
    def closed(self) -> bool:
        return self.navigable.closed

    @attribute
    @replaceable
    def event(self) -> object:
        return self.current_event or UNDEFINED

    @method
    def open(self, url: USVString = "", target: str = "_blank", features: NullToEmpty = "") -> Navigable | None:
        """https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps"""
        address = self.agent.caller.resolve_url(url) if url else None
        if url and address is None:
            raise DOMException(f"Unable to open a window with invalid URL '{url}'.", "SyntaxError")
        navigable = None if self.is_closed else self.navigable.choose(target or "_blank")
        if navigable is None:
            return None
        is_anonymous = _has_feature(features, "noreferrer")
        if address is not None:
            navigable.navigate(address, self.document, referrer_policy="no-referrer" if is_anonymous else "")
        if is_anonymous or _has_feature(features, "noopener"):
            return None
        if ascii_lower(target) not in ("_self", "_parent", "_top"):
            navigable.opener = self.navigable
        return navigable

    @method
    def close(self) -> None:
        if self.navigable.is_popup:
            self.navigable.destroy()

    @method
    def stop(self) -> None:
        if not self.is_closed and self.document.loader is not None:
            self.navigable.stop()
            self.agent.abort_fetches(self)
            self.document.loader.stop()

    @method
    def focus(self) -> None:
        """There is no screen, so every window is as focused as it can be."""

    @method
    def blur(self) -> None: ...
