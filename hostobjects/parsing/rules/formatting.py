"""Formatting elements, which carry on past the blocks that close them.

https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from hostobjects.dom import mutation
from hostobjects.dom.element import Element
from hostobjects.dom.validation import pre_insert
from hostobjects.idl import DOMException
from hostobjects.parsing.building import MAX_DEPTH
from hostobjects.parsing.modes import Attrs
from hostobjects.parsing.open_elements import SPECIAL
from hostobjects.parsing.tree import Tree

_MOST_ROUNDS = 8
_MOST_COPIES = 3


@dataclass(slots=True, eq=False)
class Formatting:
    element: Element
    name: str
    attrs: Attrs
    """As the tag had them, whatever scripts did to the element since."""


def reconstruct(tree: Tree) -> None:
    active, is_open = tree.formatting, tree.open.depth_of
    first = len(active)
    while first and active[first - 1].element not in is_open:
        first -= 1
    for entry in active[first:]:
        entry.element = tree.insert(entry.name, entry.attrs.copy())


def open_formatting(tree: Tree, name: str, attrs: Attrs) -> None:
    if active := tree.formatting:
        reconstruct(tree)
        twins = [entry for entry in active if entry.name == name and entry.attrs == attrs]
        if len(twins) >= _MOST_COPIES:
            active.remove(twins[0])
        elif len(active) >= MAX_DEPTH:
            # Departure: the list is bounded, so that searching it cannot make parsing quadratic.
            del active[0]
    active.append(Formatting(tree.insert(name, attrs.copy()), name, attrs))


def open_anchor(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.formatting and (entry := _last_named(tree, name)):
        anchor = entry.element
        close_formatting(tree, name)
        if entry in tree.formatting and entry.element is anchor:
            tree.formatting.remove(entry)
        tree.open.remove(anchor)
    open_formatting(tree, name, attrs)


def open_nobr(tree: Tree, name: str, attrs: Attrs) -> None:
    reconstruct(tree)
    if tree.open.in_scope(name):
        close_formatting(tree, name)
    open_formatting(tree, name, attrs)


def close_formatting(tree: Tree, name: str) -> None:
    """https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm"""
    stack, active = tree.open, tree.formatting
    if stack.names[-1] == name:
        current = stack.elements[-1]
        if active and active[-1].element is current:
            active.pop()
            stack.pop()
            return
        if all(entry.element is not current for entry in active):
            stack.pop()
            return
    for _ in range(_MOST_ROUNDS):
        entry = _last_named(tree, name)
        if entry is None:
            stack.close(name, SPECIAL)
            return
        depth = stack.depth_of.get(entry.element)
        if depth is not None and not stack.reaches(depth):
            return
        if depth is not None and stack.reaches(depth, SPECIAL):
            stack.pop_to_depth(depth)
        # Departure: blocks nested deeper than the tree can be stay where they are, which keeps parsing linear.
        elif depth is not None and len(stack.names) - depth <= MAX_DEPTH:
            _adopt_block(tree, entry, depth)
            continue
        active.remove(entry)
        return


def _last_named(tree: Tree, name: str) -> Formatting | None:
    for entry in reversed(tree.formatting):
        if entry.name == name:
            return entry
    return None


def _adopt_block(tree: Tree, closing: Formatting, depth: int) -> None:
    """Move the first block inside `closing` out of it, and wrap the block's content in a copy of it instead."""
    stack, active = tree.open, tree.formatting
    block_depth = next(each for each in range(depth + 1, len(stack.names)) if stack.names[each] in SPECIAL)
    block = outermost = stack.elements[block_depth]
    parent, before = tree.place(depth - 1)
    entry_of = {entry.element: entry for entry in active}
    copies: list[Formatting] = []
    for distance, between in enumerate(reversed(stack.elements[depth + 1 : block_depth])):
        if (entry := entry_of.get(between)) is None:
            continue
        if distance >= _MOST_COPIES:
            active.remove(entry)
            continue
        entry.element = tree.create(parent, entry.name, entry.attrs.copy())
        copies.insert(0, entry)
        mutation.insert(entry.element, outermost)
        outermost = entry.element
    # Scripts may have rearranged the open elements so that the move is impossible.
    with suppress(DOMException):
        pre_insert(parent, outermost, before)

    closing.element = wrapper = tree.create(block, closing.name, closing.attrs.copy())
    for child in list(block.children()):
        mutation.insert(wrapper, child)
    mutation.insert(block, wrapper)
    if copies:
        active.remove(closing)
        active.insert(active.index(copies[-1]) + 1, closing)
    block_entry, *inner = stack.entries_from(block_depth)
    outer = [(entry.element, entry.name) for entry in copies]
    stack.replace_from(depth, [*outer, block_entry, (wrapper, closing.name), *inner])
