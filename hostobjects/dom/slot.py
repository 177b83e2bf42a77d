"""https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element"""

from __future__ import annotations

from typing import TypedDict

from hostobjects.dom.character_data import Text
from hostobjects.dom.element import Element
from hostobjects.dom.lookup import containing_shadow_root, in_tree_order
from hostobjects.dom.node import Node
from hostobjects.dom.shadow import assigned_nodes, is_slot, signal_slot_change
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import reflect_string
from hostobjects.idl import interface, method


class AssignedNodesOptions(TypedDict, total=False):
    flatten: bool


@interface(tags="slot")
class HTMLSlotElement(HTMLElement):
    name = reflect_string("name")
    manual_nodes: tuple[Node, ...] = ()

    @method
    def assigned_nodes(self, options: AssignedNodesOptions = {}) -> list[Node]:  # noqa: B006
        return _flattened(self) if options.get("flatten") else assigned_nodes(self)

    @method
    def assigned_elements(self, options: AssignedNodesOptions = {}) -> list[Element]:  # noqa: B006
        return [node for node in self.assigned_nodes(options) if isinstance(node, Element)]

    @method
    def assign(self, *nodes: Element | Text) -> None:
        """https://html.spec.whatwg.org/multipage/scripting.html#dom-slot-assign"""
        donors = [node.manual_slot for node in nodes if node.manual_slot is not None]
        shown_before = {slot: assigned_nodes(slot) for slot in in_tree_order([self, *donors])}
        for old in self.manual_nodes:
            old.manual_slot = None
        for node in nodes:
            node.manual_slot = self
        for donor in set(donors):
            donor.manual_nodes = tuple(node for node in donor.manual_nodes if node.manual_slot is donor)
        self.manual_nodes = tuple(dict.fromkeys(nodes))
        self.node_document.world.tree_version += 1
        for slot, shown in shown_before.items():
            if assigned_nodes(slot) != shown:
                signal_slot_change(slot)


def _flattened(slot: Node) -> list[Node]:
    """https://dom.spec.whatwg.org/#find-flattened-slotables"""
    found: list[Node] = []
    pending = [slot] if containing_shadow_root(slot) else []
    while pending:
        node = pending.pop()
        if is_slot(node) and containing_shadow_root(node):
            pending += reversed(assigned_nodes(node) or list(node.children()))
        elif isinstance(node, Element | Text):
            found.append(node)
    return found
