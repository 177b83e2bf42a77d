"""Document fragments and shadow roots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.node import CDATA, ELEMENT, FRAGMENT, TEXT, Node
from hostobjects.idl import Current, Readonly, constructor, interface

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.slot import HTMLSlotElement
    from hostobjects.events.event import Event
    from hostobjects.events.target import EventTarget
    from hostobjects.window.window import Window


@interface()
class DocumentFragment(Node):
    """https://dom.spec.whatwg.org/#interface-documentfragment"""

    node_type = FRAGMENT
    host: Element | None = None
    """The template or shadow host that owns the fragment."""

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window]) -> DocumentFragment:
        return cls(scope.document)


@interface()
class ShadowRoot(DocumentFragment):
    """https://dom.spec.whatwg.org/#interface-shadowroot"""

    host: Readonly[Element]
    mode: Readonly[str] = "open"
    delegates_focus: Readonly[bool] = False
    slot_assignment: Readonly[str] = "named"
    clonable: Readonly[bool] = False
    serializable: Readonly[bool] = False

    is_shadow_root = True
    is_declarative = False
    is_available_to_internals = False
    slots: dict[str, HTMLSlotElement] = {}
    """The first slot of each name. `shadow` replaces it when slots come, go or are renamed."""

    def slot_for(self, child: Any) -> HTMLSlotElement | None:
        """The slot that takes a child of the host. https://dom.spec.whatwg.org/#find-a-slot"""
        if self.slot_assignment == "manual":
            slot: HTMLSlotElement | None = child.manual_slot
            return slot if slot is not None and slot.root() is self else None
        if child.node_type == ELEMENT:
            return self.slots.get(child.attrs.get("slot", ""))
        return self.slots.get("") if child.node_type in (TEXT, CDATA) else None

    def start_tag(self) -> str:
        """Of the template that declares this root in markup."""
        flags = {"delegatesfocus": self.delegates_focus, "serializable": self.serializable, "clonable": self.clonable}
        attributes = "".join(f' shadowroot{flag}=""' for flag, is_set in flags.items() if is_set)
        return f'<template shadowrootmode="{self.mode}"{attributes}>'

    def event_parent(self, event: Event) -> EventTarget | None:
        origin: Any = event.path[0].invocation_target
        return None if not event.composed and origin.root() is self else self.host
