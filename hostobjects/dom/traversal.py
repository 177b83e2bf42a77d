"""NodeIterator and TreeWalker. https://dom.spec.whatwg.org/#traversal"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.lookup import following, preceding
from hostobjects.dom.node import Node
from hostobjects.dom.world import Watcher
from hostobjects.events.target import is_callback, operation_of
from hostobjects.idl import (
    DOMException,
    PlatformObject,
    Readonly,
    UnsignedShort,
    Writable,
    attribute,
    interface,
    method,
)

if TYPE_CHECKING:
    from hostobjects.window.window import Window

_ACCEPT, _REJECT, _SKIP = 1, 2, 3


@interface(callback=True)
class NodeFilter(PlatformObject):
    FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP = _ACCEPT, _REJECT, _SKIP
    SHOW_ALL = 0xFFFFFFFF
    SHOW_ELEMENT, SHOW_ATTRIBUTE, SHOW_TEXT, SHOW_CDATA_SECTION = 0x1, 0x2, 0x4, 0x8
    SHOW_ENTITY_REFERENCE, SHOW_ENTITY, SHOW_PROCESSING_INSTRUCTION, SHOW_COMMENT = 0x10, 0x20, 0x40, 0x80
    SHOW_DOCUMENT, SHOW_DOCUMENT_TYPE, SHOW_DOCUMENT_FRAGMENT, SHOW_NOTATION = 0x100, 0x200, 0x400, 0x800


class Traverser(PlatformObject):
    root: Readonly[Node]
    what_to_show: Readonly[int]
    filter: Readonly[object]
    _is_filtering = False

    def __init__(self, window: Window, root: Node, what_to_show: int, filter: object) -> None:
        self._window, self.root, self.what_to_show = window, root, what_to_show
        self.filter = filter if is_callback(filter) else None

    def _verdict(self, node: Node) -> int:
        """https://dom.spec.whatwg.org/#concept-node-filter"""
        if self._is_filtering:
            raise DOMException("the filter is already running", "InvalidStateError")
        if not self.what_to_show >> (node.node_type - 1) & 1:
            return _SKIP
        if self.filter is None:
            return _ACCEPT
        realm = getattr(self.filter, "realm", None) or self._window.realm
        self._is_filtering = True
        try:
            function, this = operation_of(self.filter, "acceptNode", realm)
            result = function.call(node, this=this)
        finally:
            self._is_filtering = False
        verdict: int = result if result in (_ACCEPT, _REJECT, _SKIP) else realm.convert(result, UnsignedShort)
        return verdict


class _Position:
    def __init__(self, node: Node, is_before: bool) -> None:
        self.node, self.is_before = node, is_before

    def step_off(self, removed: Node, root: Node) -> None:
        """https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps"""
        if removed.contains_node(self.node):
            after = following(removed, root, skip_children=True) if self.is_before else None
            self.node, self.is_before = after or preceding(removed) or root, after is not None


@interface()
class NodeIterator(Traverser):
    def __init__(self, window: Window, root: Node, what_to_show: int, filter: object) -> None:
        super().__init__(window, root, what_to_show, filter)
        self._reference, self._candidate = _Position(root, True), _Position(root, True)
        positions = root.node_document.world.watcher(_IteratorWatcher).positions
        positions.setdefault(root, []).extend((self._reference, self._candidate))

    @attribute
    def reference_node(self) -> Node:
        return self._reference.node

    @attribute
    def pointer_before_reference_node(self) -> bool:
        return self._reference.is_before

    @method
    def next_node(self) -> Node | None:
        return self._traverse(forwards=True)

    @method
    def previous_node(self) -> Node | None:
        return self._traverse(forwards=False)

    @method
    def detach(self) -> None:
        """The standard keeps this method and has it do nothing."""

    def _traverse(self, forwards: bool) -> Node | None:
        """The candidate is a position of its own, because the filter may remove the node that it is shown."""
        reference, candidate = self._reference, self._candidate
        candidate.node, candidate.is_before = reference.node, reference.is_before
        while True:
            node: Node | None = candidate.node
            if candidate.is_before != forwards:
                node = (following if forwards else preceding)(candidate.node, self.root)
            if node is None:
                return None
            candidate.node, candidate.is_before = node, not forwards
            if self._verdict(node) == _ACCEPT:
                reference.node, reference.is_before = candidate.node, candidate.is_before
                return node


class _IteratorWatcher(Watcher):
    def __init__(self) -> None:
        self.positions: dict[Node, list[_Position]] = {}

    def removing(self, node: Node) -> None:
        for root in node.ancestors():
            for position in self.positions.get(root, ()):
                position.step_off(node, root)


@interface()
class TreeWalker(Traverser):
    current_node: Writable[Node]

    def __init__(self, window: Window, root: Node, what_to_show: int, filter: object) -> None:
        super().__init__(window, root, what_to_show, filter)
        self.current_node = root

    def _move_to(self, node: Node) -> Node:
        self.current_node = node
        return node

    @method
    def parent_node(self) -> Node | None:
        node = self.current_node
        while node is not self.root and node.parent_node is not None:
            node = node.parent_node
            if self._verdict(node) == _ACCEPT:
                return self._move_to(node)
        return None

    @method
    def first_child(self) -> Node | None:
        return self._traverse_children("first_child", "next_sibling")

    @method
    def last_child(self) -> Node | None:
        return self._traverse_children("last_child", "previous_sibling")

    @method
    def next_sibling(self) -> Node | None:
        return self._traverse_siblings("first_child", "next_sibling")

    @method
    def previous_sibling(self) -> Node | None:
        return self._traverse_siblings("last_child", "previous_sibling")

    def _traverse_children(self, inwards: str, onwards: str) -> Node | None:
        """https://dom.spec.whatwg.org/#concept-traverse-children"""
        node: Any = getattr(self.current_node, inwards)
        while node is not None:
            verdict = self._verdict(node)
            if verdict == _ACCEPT:
                return self._move_to(node)
            if verdict == _SKIP and node.first_child is not None:
                node = getattr(node, inwards)
                continue
            while getattr(node, onwards) is None:
                node = node.parent_node
                if node in (None, self.root, self.current_node):
                    return None
            node = getattr(node, onwards)
        return None

    def _traverse_siblings(self, inwards: str, onwards: str) -> Node | None:
        """https://dom.spec.whatwg.org/#concept-traverse-siblings"""
        node: Any = self.current_node
        if node is self.root:
            return None
        while True:
            sibling = getattr(node, onwards)
            while sibling is not None:
                node = sibling
                verdict = self._verdict(node)
                if verdict == _ACCEPT:
                    return self._move_to(node)
                sibling = (verdict != _REJECT and getattr(node, inwards)) or getattr(node, onwards)
            node = node.parent_node
            if node is None or node is self.root or self._verdict(node) == _ACCEPT:
                return None

    @method
    def previous_node(self) -> Node | None:
        node = self.current_node
        while node is not self.root:
            if node.previous_sibling is not None:
                node = node.previous_sibling
                while (verdict := self._verdict(node)) != _REJECT and node.last_child is not None:
                    node = node.last_child
            elif node.parent_node is not None:
                node = node.parent_node
                verdict = self._verdict(node)
            else:
                break
            if verdict == _ACCEPT:
                return self._move_to(node)
        return None

    @method
    def next_node(self) -> Node | None:
        node, verdict = self.current_node, _ACCEPT
        while (successor := following(node, self.root, verdict == _REJECT)) is not None:
            node, verdict = successor, self._verdict(successor)
            if verdict == _ACCEPT:
                self.current_node = node
                return node
        return None
