"""Shadow trees, and which slot shows which node. https://dom.spec.whatwg.org/#shadow-trees

Assigned nodes are not stored: they follow from the host's children and the shadow root's table of slots.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from hostobjects.custom_elements.definition import definition_for
from hostobjects.dom.element import Element
from hostobjects.dom.fragment import ShadowRoot
from hostobjects.dom.lookup import containing_shadow_root
from hostobjects.dom.mutation import remove_children
from hostobjects.dom.mutation_observer import Notifier
from hostobjects.dom.names import is_custom_element_name
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import ELEMENT, Node
from hostobjects.dom.world import Watcher
from hostobjects.idl import DOMException

if TYPE_CHECKING:
    from hostobjects.dom.slot import HTMLSlotElement

_HOST_NAMES = frozenset(
    ["article", "aside", "blockquote", "body", "div", "footer", "header", "main", "nav", "p", "section", "span"]
    + [f"h{level}" for level in range(1, 7)]
)


def attach_shadow(
    host: Element,
    mode: str,
    clonable: bool = False,
    serializable: bool = False,
    delegates_focus: bool = False,
    slot_assignment: str = "named",
    declarative: bool = False,
) -> ShadowRoot:
    """https://dom.spec.whatwg.org/#concept-attach-a-shadow-root"""
    document, name = host.node_document, host.local_name
    definition = definition_for(document, host.namespace, name, host.is_value)
    is_allowed = host.namespace == HTML and (name in _HOST_NAMES or is_custom_element_name(name))
    if not is_allowed or (definition is not None and "shadow" in definition.disabled_features):
        raise DOMException(f"<{name}> cannot have a shadow root", "NotSupportedError")
    if (root := host.shadow) is not None:
        if declarative or not root.is_declarative or root.mode != mode:
            raise DOMException("the element already has a shadow root", "NotSupportedError")
        remove_children(root)
        root.is_declarative = False
        return root
    document.world.has_shadow_trees = True
    document.world.watcher(_SlotWatcher)
    root = host.shadow = ShadowRoot(document)
    root.host, root.mode, root.is_connected = host, mode, host.is_connected
    root.clonable, root.serializable, root.delegates_focus = clonable, serializable, delegates_focus
    root.slot_assignment, root.is_declarative = slot_assignment, declarative
    root.is_available_to_internals = declarative or host.custom_state in ("precustomized", "custom")
    return root


def is_slot(node: Any) -> bool:
    return bool(node.node_type == ELEMENT and node.local_name == "slot" and node.namespace == HTML)


def assigned_slot(node: Node) -> HTMLSlotElement | None:
    parent = node.parent_node
    return None if parent is None or parent.shadow is None else parent.shadow.slot_for(node)


def assigned_nodes(slot: Any) -> list[Node]:
    """https://dom.spec.whatwg.org/#find-slotables"""
    root = containing_shadow_root(slot)
    if root is None:
        return []
    if root.slot_assignment == "manual":
        return [node for node in slot.manual_nodes if node.parent_node is root.host]
    return [child for child in root.host.children() if root.slot_for(child) is slot]


def flat_children(node: Node) -> Iterable[Node]:
    """The children as they are shown: a host's shadow tree, and a slot's assigned nodes."""
    if node.shadow is not None:
        return node.shadow.children()
    return (is_slot(node) and assigned_nodes(node)) or node.children()


def flat_parent(node: Node) -> Node | None:
    """None too for a host's child that no slot shows."""
    parent = node.parent_node
    if isinstance(parent, ShadowRoot):
        return parent.host
    return parent if parent is None or parent.shadow is None else assigned_slot(node)


def signal_slot_change(slot: Node | None) -> None:
    if slot is not None:
        slot.node_document.world.watcher(Notifier).signal_slot(slot)


class _SlotWatcher(Watcher):
    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        if parent.shadow is not None:
            for node in nodes:
                signal_slot_change(parent.shadow.slot_for(node))
        elements = [node for node in nodes if node.node_type == ELEMENT]
        if not (elements or is_slot(parent)) or (root := containing_shadow_root(parent)) is None:
            return
        if is_slot(parent) and not assigned_nodes(parent):
            signal_slot_change(parent)
        if slots := [each for top in elements for each in (top, *top.descendant_elements()) if is_slot(each)]:
            _reassign(root, slots)

    def removed(self, node: Node, parent: Node) -> None:
        self.inserted(parent, (node,))

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if key not in ("slot", "name") or (old or "") == (new or ""):
            return
        if key == "name":
            if is_slot(element) and (root := containing_shadow_root(element)) is not None:
                _reassign(root, [])
        elif element.parent_node is not None and (root := element.parent_node.shadow) is not None:
            for name in old, new:
                signal_slot_change(root.slots.get(name or ""))


def _reassign(root: ShadowRoot, moved_slots: list[Any]) -> None:
    """https://dom.spec.whatwg.org/#assign-slotables-for-a-tree"""
    if root.slot_assignment == "manual":
        for slot in moved_slots:
            if any(node.parent_node is root.host for node in slot.manual_nodes):
                signal_slot_change(slot)
        return
    children = list(root.host.children())
    before = [root.slot_for(child) for child in children]
    slots: list[Any] = [each for each in root.descendants() if is_slot(each)]
    root.slots = {slot.attrs.get("name", ""): slot for slot in reversed(slots)}
    changed: set[HTMLSlotElement | None] = set()
    for child, old in zip(children, before, strict=True):
        if (new := root.slot_for(child)) is not old:
            changed.update((old, new))
    for slot in slots + moved_slots:
        if slot in changed:
            signal_slot_change(slot)
