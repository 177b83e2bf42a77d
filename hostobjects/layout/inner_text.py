"""https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute"""

from __future__ import annotations

import re
from typing import Any

from hostobjects.dom import mutation
from hostobjects.dom.character_data import Text
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.node import TEXT
from hostobjects.dom.validation import check_insertion
from hostobjects.idl import DOMException, NullToEmpty, Partial

html_elements = Partial("HTMLElement")


def _fragment(element: Element, text: str) -> DocumentFragment:
    document = element.node_document
    fragment = DocumentFragment(document)
    for index, line in enumerate(re.split(r"\r\n?|\n", text)):
        if index:
            mutation.insert(fragment, new_element(document, "br"))
        if line:
            mutation.insert(fragment, Text(document, line))
    return fragment


def _merge_with_next(node: Any) -> None:
    if node is not None and node.node_type == TEXT and (other := node.next_sibling) and other.node_type == TEXT:
        mutation.set_data(node, node.data + other.data)
        mutation.remove(other)


@html_elements.getter
def inner_text(element: Element) -> str:
    if not element.is_connected:
        return element.descendant_text()
    from hostobjects.layout.rendered_text import rendered_text

    return rendered_text(element)


@html_elements.setter
def set_inner_text(element: Element, text: NullToEmpty) -> None:
    if "\n" in text or "\r" in text:
        mutation.replace_all(element, _fragment(element, text))
    else:
        mutation.replace_with_text(element, text)


@html_elements.getter
def outer_text(element: Element) -> str:
    return inner_text(element)


@html_elements.setter
def set_outer_text(element: Element, text: NullToEmpty) -> None:
    parent, previous, following = element.parent_node, element.previous_sibling, element.next_sibling
    if parent is None:
        raise DOMException("the element has no parent", "NoModificationAllowedError")
    replacement = _fragment(element, text) if text else Text(element.node_document, "")
    check_insertion(parent, replacement, element, is_replacing=True)
    mutation.replace(element, replacement)
    _merge_with_next(following and following.previous_sibling)
    _merge_with_next(previous)
