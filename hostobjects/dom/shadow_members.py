"""How scripts reach shadow roots and slots. https://dom.spec.whatwg.org/#dom-element-attachshadow"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

from hostobjects.dom import shadow
from hostobjects.idl import Partial

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.fragment import ShadowRoot
    from hostobjects.dom.node import Node
    from hostobjects.dom.slot import HTMLSlotElement

element = Partial("Element")
slottable = Partial("Element", "Text")


class ShadowRootMode(TypedDict):
    mode: Literal["open", "closed"]


class ShadowRootInit(ShadowRootMode, total=False):
    clonable: bool
    serializable: bool
    delegates_focus: bool
    slot_assignment: Literal["named", "manual"]


@element.method
def attach_shadow(self: Element, init: ShadowRootInit) -> ShadowRoot:
    return shadow.attach_shadow(self, **init)


@element.getter
def shadow_root(self: Element) -> ShadowRoot | None:
    return self.shadow if self.shadow is not None and self.shadow.mode == "open" else None


@slottable.getter
def assigned_slot(self: Node) -> HTMLSlotElement | None:
    root = None if self.parent_node is None else self.parent_node.shadow
    return root.slot_for(self) if root is not None and root.mode == "open" else None
