"""Document fragments and shadow roots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.node import FRAGMENT, Node
from hostobjects.idl import Readonly, interface

if TYPE_CHECKING:
    from hostobjects.dom.element import Element


@interface()
class DocumentFragment(Node):
    """https://dom.spec.whatwg.org/#interface-documentfragment"""

    node_type = FRAGMENT
    host: Element | None = None
    """The template or shadow host that owns the fragment."""


@interface()
class ShadowRoot(DocumentFragment):
    """https://dom.spec.whatwg.org/#interface-shadowroot"""

    host: Readonly[Element]
    mode: Readonly[str] = "open"
    delegates_focus: Readonly[bool] = False
    slot_assignment: Readonly[str] = "named"
    clonable: Readonly[bool] = False
    serializable: Readonly[bool] = False
