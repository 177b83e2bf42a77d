"""How both parsers make nodes and put them in the tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from hostobjects.custom_elements.creation import create_element, run_reactions
from hostobjects.dom import mutation
from hostobjects.dom.character_data import Text
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.dom.node import TEXT, Node

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.world import Watcher

MAX_DEPTH = 512
"""As in Chromium, an element that would lie deeper becomes a sibling of its parent."""


def create_for_token(
    document: Document, name: str, namespace: str | None, attrs: dict[str, str], runs_scripts: bool
) -> Element:
    """https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token"""
    if namespace == HTML and ("-" in name or "is" in attrs):
        return create_element(document, name, namespace, attrs, by_parser=True, synchronous=runs_scripts)
    return new_element(document, name, namespace, attrs, by_parser=True)


def is_script(element: Element) -> bool:
    return element.local_name == "script" and element.namespace in (HTML, SVG)


def mark_script(script: Any, line: int, already_started: bool) -> None:
    script.start_line, script.already_started = line, already_started


def insert_element(parent: Node, element: Element, before: Node | None, runs_scripts: bool) -> None:
    mutation.insert(parent, element, before)
    if runs_scripts and element.custom_state == "custom":
        run_reactions(element.node_document)


def append_element(parent: Node, element: Element) -> None:
    """`mutation.insert` for a new, empty element that no watcher needs to hear of."""
    element.parent_node = parent
    element.previous_sibling = previous = parent.last_child
    if previous is None:
        parent.first_child = element
    else:
        previous.next_sibling = element
    parent.last_child = element
    document = element.node_document
    world = document.world
    parent.changed_at = world.tree_version = world.tree_version + 1
    if is_connected := parent.is_connected:
        element.is_connected = True
        world.recent_parsed.append((world.tree_version, element))
        if attrs := element.attrs:
            if "id" in attrs:
                document.reindex(element, "id", None, attrs["id"])
            if "name" in attrs and element.exposes_name:
                document.reindex(element, "name", None, attrs["name"])
    if element.has_tree_steps:
        element.moved(None)
        if is_connected:
            element.connected()
            element.after_connection()


def add_text(parent: Node, data: str, watchers: Sequence[Watcher], before: Node | None = None) -> None:
    """https://html.spec.whatwg.org/multipage/parsing.html#insert-a-character"""
    previous: Any = parent.last_child if before is None else before.previous_sibling
    document = parent.node_document
    world = document.world
    if previous is not None and previous.node_type == TEXT:
        # With the only reference in a local variable, CPython grows the string in place instead of copying it.
        grown, previous.data = previous.data, ""
        grown += data
        previous.data = grown
        world.data_version += 1
        return
    node = Text(document, data)
    if before is not None or watchers:
        mutation.insert(parent, node, before)
        return
    node.parent_node = parent
    node.previous_sibling = previous
    node.is_connected = parent.is_connected
    if previous is None:
        parent.first_child = node
    else:
        previous.next_sibling = node
    parent.last_child = node
    parent.changed_at = world.tree_version = world.tree_version + 1


def move_new_children(source: Node, target: Node) -> None:
    """Between two parents of one document that no script has seen. `target` is empty."""
    target.first_child, target.last_child = source.first_child, source.last_child
    source.first_child = source.last_child = None
    child = target.first_child
    while child is not None:
        child.parent_node = target
        child = child.next_sibling
