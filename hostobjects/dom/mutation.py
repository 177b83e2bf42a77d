"""Every change to the tree. https://dom.spec.whatwg.org/#mutation-algorithms

These functions trust their arguments: what scripts ask for is validated first.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.node import ELEMENT, FRAGMENT, Node
from hostobjects.infra import utf16_length

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element


def insert(parent: Node, node: Node, before: Node | None = None, notify: bool = True) -> None:
    """Move `node`, or a fragment's children, to just before the child `before`, or to the end."""
    nodes: Sequence[Node]
    each: Any
    was_connected = node.is_connected
    if node.node_type == FRAGMENT:
        nodes = remove_children(node)
    else:
        if node.parent_node is not None:
            remove(node)
        nodes = (node,)
    # Disconnecting can run scripts, such as a frame's unload listeners, which may have moved any of these nodes.
    if was_connected:
        nodes = [each for each in nodes if each.parent_node is None and not holds(each, parent)]
    if before is not None and before.parent_node is not parent:
        before = None
    if not nodes:
        return
    document = parent.node_document
    world = document.world
    first_previous = previous = parent.last_child if before is None else before.previous_sibling
    for each in nodes:
        if each.node_document is not document:
            adopt(each, document)
        each.parent_node, each.previous_sibling = parent, previous
        if previous is None:
            parent.first_child = each
        else:
            previous.next_sibling = each
        previous = each
    assert previous is not None
    previous.next_sibling = before
    if before is None:
        parent.last_child = previous
    else:
        before.previous_sibling = previous
    version = world.tree_version = world.tree_version + 1
    world.recent_moves.append((version - 1, version, nodes))
    for view in parent.child_views:
        view.note_insertion(nodes, before, version)
    parent.changed_at = version

    waiting: list[Element] = []
    for each in nodes:
        if each.node_type == ELEMENT and each.has_tree_steps:
            each.moved(None)
        if parent.is_connected:
            _connect(each, document, waiting)
    for watcher in world.watchers:
        watcher.inserted(parent, nodes)
        if notify:
            watcher.children_changed(parent, nodes, (), first_previous, before)
    parent.children_changed()
    for element in waiting:
        if element.is_connected and not world.is_moving:
            element.after_connection()


def remove(node: Node, notify: bool = True) -> None:
    parent = node.parent_node
    assert parent is not None
    document = node.node_document
    world = document.world
    for watcher in world.watchers:
        watcher.removing(node)
    previous, following = node.previous_sibling, node.next_sibling
    if previous is None:
        parent.first_child = following
    else:
        previous.next_sibling = following
    if following is None:
        parent.last_child = previous
    else:
        following.previous_sibling = previous
    node.parent_node = node.previous_sibling = node.next_sibling = None
    version = world.tree_version = world.tree_version + 1
    world.recent_moves.append((version - 1, version, (node,)))
    for view in parent.child_views:
        view.note_removal(node, version)
    parent.changed_at = version

    element: Any = node
    if node.node_type == ELEMENT and element.has_tree_steps:
        element.moved(parent)
    if node.is_connected:
        _disconnect(node, document)
    for watcher in world.watchers:
        watcher.removed(node, parent)
        if notify:
            watcher.children_changed(parent, (), (node,), previous, following)
    parent.children_changed()


def move(parent: Node, node: Node, before: Node | None) -> None:
    """https://dom.spec.whatwg.org/#move"""
    document = parent.node_document
    focused, document.world.is_moving = document.focused, True
    try:
        insert(parent, node, before)
    finally:
        document.focused, document.world.is_moving = focused, False


def remove_children(parent: Node, notify: bool = True) -> list[Node]:
    removed = []
    while (child := parent.first_child) is not None:
        removed.append(child)
        remove(child, notify=False)
    if notify and removed:
        for watcher in parent.node_document.world.watchers:
            watcher.children_changed(parent, (), removed, None, None)
    return removed


def replace(child: Node, node: Node) -> None:
    """https://dom.spec.whatwg.org/#concept-node-replace"""
    parent = child.parent_node
    assert parent is not None
    before = node.next_sibling if child.next_sibling is node else child.next_sibling
    previous = child.previous_sibling
    added = list(node.children()) if node.node_type == FRAGMENT else [node]
    if node.parent_node is not None:
        remove(node)
    removed = [child] if child.parent_node is parent else []
    if removed:
        remove(child, notify=False)
    insert(parent, node, before, notify=False)
    for watcher in parent.node_document.world.watchers:
        watcher.children_changed(parent, added, removed, previous, before)


def append_unobserved(parent: Node, node: Node) -> None:
    """Append a new node that has no tree steps to a parent that nobody has seen yet."""
    node.parent_node = parent
    previous = node.previous_sibling = parent.last_child
    if previous is None:
        parent.first_child = node
    else:
        previous.next_sibling = node
    parent.last_child = node
    parent.children_changed()


def replace_all(parent: Node, node: Node | None) -> None:
    """https://dom.spec.whatwg.org/#concept-node-replace-all"""
    watchers = parent.node_document.world.watchers
    added = [] if node is None or not watchers else list(node.children()) if node.node_type == FRAGMENT else [node]
    removed = remove_children(parent, notify=False)
    if node is not None:
        insert(parent, node, notify=False)
    if added or removed:
        for watcher in watchers:
            watcher.children_changed(parent, added, removed, None, None)


def replace_with_text(parent: Node, text: str) -> None:
    replace_all(parent, Text(parent.node_document, text) if text else None)


def set_data(node: CharacterData, data: str, span: tuple[int, int, int] | None = None) -> None:
    """`span` is (offset, units removed, units added) if only a part changed."""
    old, node.data = node.data, data
    world = node.node_document.world
    world.data_version += 1
    for watcher in world.watchers:
        watcher.data_replaced(node, old, *(span or (0, utf16_length(old), utf16_length(data))))
    if node.parent_node is not None:
        node.parent_node.children_changed()


def adopt(node: Node, document: Document) -> None:
    """Give a node that has no parent, and all below it, to `document`."""
    old = node.node_document
    nodes: list[Any] = list(shadow_including_subtree(node))
    for each in nodes:
        each.node_document = document
        if each.node_type == ELEMENT and each.attr_nodes:
            for attr in each.attr_nodes.values():
                attr.node_document = document
    for each in nodes:
        if each.node_type == ELEMENT:
            each.adopted(old)
    for watcher in document.world.watchers:
        watcher.adopted(nodes, old)


def holds(node: Any, other: Any) -> bool:
    """https://dom.spec.whatwg.org/#concept-tree-host-including-inclusive-ancestor"""
    if node.first_child is None and node.shadow is None and getattr(node, "template_content", None) is None:
        return node is other
    while other is not None and other is not node:
        other = other.host if other.node_type == FRAGMENT else other.parent_node
    return other is not None


def shadow_including_subtree(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        child = node.last_child
        while child is not None:
            pending.append(child)
            child = child.previous_sibling
        if node.shadow is not None:
            pending.append(node.shadow)


def _connect(root: Node, document: Document, waiting: list[Element]) -> None:
    node: Any
    for node in (root,) if root.first_child is None and root.shadow is None else shadow_including_subtree(root):
        node.is_connected = True
        if node.node_type == ELEMENT:
            attrs = node.attrs
            if "id" in attrs:
                document.reindex(node, "id", None, attrs["id"])
            if "name" in attrs and node.exposes_name:
                document.reindex(node, "name", None, attrs["name"])
            if node.has_tree_steps:
                node.connected()
                waiting.append(node)


def _disconnect(root: Node, document: Document) -> None:
    waiting = []
    node: Any
    for node in shadow_including_subtree(root):
        node.is_connected = False
        if node.node_type == ELEMENT:
            attrs = node.attrs
            if "id" in attrs:
                document.reindex(node, "id", attrs["id"], None)
            if "name" in attrs and node.exposes_name:
                document.reindex(node, "name", attrs["name"], None)
            if node.has_tree_steps:
                waiting.append(node)
    if document.focused is not None and not document.focused.is_connected:
        document.focused = None
    for node in waiting:
        node.disconnected()
