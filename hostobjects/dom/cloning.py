"""https://dom.spec.whatwg.org/#concept-node-clone"""

from __future__ import annotations

from typing import Any, TypeVar

from hostobjects.custom_elements.creation import create_element
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.fragment import DocumentFragment, ShadowRoot
from hostobjects.dom.mutation import append_unobserved, insert
from hostobjects.dom.node import ATTRIBUTE, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, PROCESSING_INSTRUCTION, TEXT, Node
from hostobjects.dom.shadow import attach_shadow

N = TypeVar("N", bound=Node)


def clone(node: N, document: Document, deep: bool) -> N:
    root: N = _copy(node, document, deep)
    source: Any = node.first_child if deep else None
    parent: Any = root
    document = root.node_document
    while source is not None:
        copy = _copy(source, document, True)
        if (copy.node_type == ELEMENT and copy.has_tree_steps) or parent.is_connected:
            insert(parent, copy)
        else:
            append_unobserved(parent, copy)
        if source.first_child is not None:
            source, parent = source.first_child, copy
            continue
        while source.next_sibling is None and parent is not root:
            source, parent = source.parent_node, parent.parent_node
        source = source.next_sibling
    return root


def _copy(node: Any, document: Document, deep: bool) -> Any:
    """https://dom.spec.whatwg.org/#clone-a-single-node"""
    kind = node.node_type
    if kind == TEXT:
        return type(node)(document, node.data)
    if kind == ELEMENT:
        return _copy_element(node, document, deep)
    if kind == FRAGMENT:
        return DocumentFragment(document)
    if kind == DOCUMENT:
        copy = node.empty_twin()
        for field in "encoding", "content_type", "origin", "is_html", "mode":
            setattr(copy, field, getattr(node, field))
        return copy
    if kind == DOCTYPE:
        return type(node)(document, node.name, node.public_id, node.system_id)
    if kind == ATTRIBUTE:
        return type(node)(document, node.parts, node.value)
    if kind == PROCESSING_INSTRUCTION:
        return type(node)(document, node.target, node.data)
    return type(node)(document, node.data)


def _copy_element(element: Element, document: Document, deep: bool) -> Element:
    name, attrs = element.local_name, element.attrs.copy()
    if element.is_value is not None or "-" in name:
        copy = create_element(document, name, element.namespace, attrs, is_value=element.is_value)
    else:
        copy = type(element)(document, name, element.namespace, attrs)
        if copy.has_tree_steps:
            copy.created(False)
    if element.prefix is not None:
        copy.prefix = element.prefix
    if element.attr_names:
        copy.attr_names = element.attr_names.copy()
    element.copy_state_to(copy, deep)
    if element.shadow is not None and element.shadow.clonable:
        _copy_shadow_tree(element.shadow, copy)
    return copy


def _copy_shadow_tree(root: ShadowRoot, host: Element) -> None:
    copy = attach_shadow(host, root.mode, True, root.serializable, root.delegates_focus, root.slot_assignment)
    copy.is_declarative = root.is_declarative
    insert(copy, clone(root, host.node_document, True))
