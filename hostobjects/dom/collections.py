"""NodeList and HTMLCollection. https://dom.spec.whatwg.org/#old-style-collections

A live collection is a list that is brought up to date when it is read. Each kind has its own way to avoid a new search,
so that a loop that reads a collection and changes the tree stays linear.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from hostobjects.dom.lookup import compare_positions, preceding
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import ELEMENT, Node
from hostobjects.dom.shortlist import Needs, shortlist
from hostobjects.idl import UNDEFINED, PlatformObject, UnsignedLong, attribute, interface, method

if TYPE_CHECKING:
    from hostobjects.dom.element import Element


_QUICK_LOOK = 200


class ChildView:
    """A node's children, or its child elements. `mutation` patches it for changes at its ends and where it is read."""

    def __init__(self, parent: Node, elements_only: bool) -> None:
        self._parent, self._elements_only = parent, elements_only
        self._nodes: list[Any] = []
        self._version = -1
        self.last_read = 0
        parent.child_views += (self,)

    def current(self) -> list[Any]:
        parent = self._parent
        if self._version != parent.changed_at:
            self._nodes = list(parent.child_elements() if self._elements_only else parent.children())
            self._version = parent.changed_at
        return self._nodes

    def note_insertion(self, nodes: Sequence[Node], before: Node | None, version: int) -> None:
        if self._version != self._parent.changed_at:
            return
        if self._elements_only:
            nodes = [node for node in nodes if node.node_type == ELEMENT]
            while nodes and before is not None and before.node_type != ELEMENT:
                before = before.next_sibling
        index = len(self._nodes) if before is None or not nodes else self._nearby_index(before)
        if index is not None:
            self._nodes[index:index] = nodes
            self._version = version

    def note_removal(self, node: Node, version: int) -> None:
        if self._version != self._parent.changed_at:
            return
        if self._elements_only and node.node_type != ELEMENT:
            self._version = version
        elif (index := self._nearby_index(node)) is not None:
            del self._nodes[index]
            self._version = version

    def _nearby_index(self, node: Node) -> int | None:
        nodes = self._nodes
        for index in self.last_read, 0, len(nodes) - 1, self.last_read + 1:
            if 0 <= index < len(nodes) and nodes[index] is node:
                return index
        return None


class Search:
    """What `find` gives. It is asked again after an element named in `tags` moves or has one of `keys` changed.

    None stands for any name or key.
    """

    last_read = 0

    def __init__(
        self,
        root: Node,
        find: Callable[[], Iterable[Any]],
        tags: Collection[str] | None = None,
        keys: Collection[str] | None = None,
    ) -> None:
        self._root, self._find, self._tags, self._keys = root, find, tags, keys
        self._world = root.node_document.world
        self._nodes: list[Any] | None = None
        self._tree_version = self._attribute_version = -1

    def current(self) -> list[Any]:
        world = self._world
        if self._tree_version != world.tree_version or self._attribute_version != world.attribute_version:
            if self._nodes is not None and not self._catch_up():
                self._nodes = None
            self._tree_version, self._attribute_version = world.tree_version, world.attribute_version
        if self._nodes is None:
            self._nodes = list(self._find())
        return self._nodes

    def _catch_up(self) -> bool:
        world, keys = self._world, self._keys
        moved, edits = world.moves_since(self._tree_version, self._root), world.edits_since(self._attribute_version)
        if moved is None or (edits is None and keys != ()):
            return False
        edited = (element for _, element, key in reversed(edits or ()) if keys is None or key in keys)
        return self._absorb(moved, edited)

    def _absorb(self, moved: Iterable[Element], edited: Iterable[Element]) -> bool:
        """Whether the list is right, or could be made right, after these changes."""
        tags = self._tags
        return not any(tags is None or each.local_name in tags for group in (edited, moved) for each in group)


class DescendantSearch(Search):
    """The descendants that pass a test, which may read only the element's names and the attributes in `keys`."""

    def __init__(
        self, root: Node, test: Callable[[Element], bool], keys: Collection[str] = (), needs: Needs | None = None
    ) -> None:
        super().__init__(root, self._search, None, keys)
        self._test, self._needs = test, needs
        self._members: set[Element] = set()

    def first(self) -> Element | None:
        """Pages often want only this, as in `getElementsByTagName("head")[0]`."""
        if self._nodes is None:
            for element in filter(self._test, islice(shortlist(self._root, None), _QUICK_LOOK)):
                return element
        return next(iter(self.current()), None)

    def _search(self) -> list[Element]:
        found = list(filter(self._test, shortlist(self._root, self._needs)))
        self._members = set(found)
        return found

    def _absorb(self, moved: Iterable[Element], edited: Iterable[Element]) -> bool:
        """Elements may leave the list anywhere, and join it at its end or soon after a member."""
        nodes, members = self._nodes, self._members
        assert nodes is not None
        joining: dict[Element, None] = {}
        for has_moved, elements in (True, moved), (False, edited):
            for element in elements:
                belongs = self._test(element) and self._root.contains_node(element.parent_node)
                if element in members and (has_moved or not belongs):
                    members.remove(element)
                    del nodes[self._index_of(element, nodes)]
                if belongs and element not in members:
                    joining[element] = None
        for element in joining:
            if (index := self._place_for(element, nodes)) is None:
                return False
            nodes.insert(index, element)
            members.add(element)
        return True

    def _place_for(self, element: Element, nodes: list[Element]) -> int | None:
        node: Any = element
        for _ in range(_QUICK_LOOK if nodes else 0):
            if (node := preceding(node)) is self._root:
                return 0
            if node in self._members:
                return self._index_of(node, nodes) + 1
        is_last = not nodes or compare_positions(nodes[-1], element) & Node.DOCUMENT_POSITION_FOLLOWING
        return len(nodes) if is_last else None

    def _index_of(self, member: Element, nodes: list[Element]) -> int:
        """A loop changes the list at its end, or near where it last read."""
        if nodes[-1] is member:
            return len(nodes) - 1
        start = max(self.last_read - 2, 0)
        return nodes.index(member, start if member in nodes[start : start + 5] else 0)


@interface(iterable=True)
class NodeList(PlatformObject):
    """A list that does not change."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes = nodes

    def items(self) -> Sequence[Node]:
        return self._nodes

    @attribute
    def length(self) -> int:
        return len(self.items())

    @method
    def item(self, index: UnsignedLong) -> Node | None:
        nodes = self._nodes
        return nodes[index] if index < len(nodes) else None

    def indexed_length(self) -> int:
        return len(self.items())

    def indexed_item(self, index: int) -> Node | None:
        return self.item(index)


class LiveNodeList(NodeList):
    def __init__(self, root: Node, find: Callable[[], Iterable[Node]] | ChildView | Search) -> None:
        self._source = find if isinstance(find, ChildView | Search) else Search(root, find)

    def items(self) -> Sequence[Node]:
        return self._source.current()

    def item(self, index: UnsignedLong) -> Node | None:
        nodes = self._source.current()
        self._source.last_read = index
        return nodes[index] if index < len(nodes) else None


@interface()
class HTMLCollection(PlatformObject):
    """`find` is a function that gives the elements or, to be quicker, a ChildView, Search or DescendantSearch."""

    def __init__(self, root: Node, find: Callable[[], Iterable[Element]] | ChildView | Search) -> None:
        self.root = root
        self._source = find if isinstance(find, ChildView | Search) else Search(root, find)

    def items(self) -> list[Element]:
        """The list may change with the tree: copy it to keep it."""
        return self._source.current()

    @attribute
    def length(self) -> int:
        return len(self._source.current())

    @method
    def item(self, index: UnsignedLong) -> Element | None:
        source = self._source
        if index == 0 and isinstance(source, DescendantSearch):
            return source.first()
        elements = source.current()
        source.last_read = index
        return elements[index] if index < len(elements) else None

    @method
    def named_item(self, name: str) -> Element | None:
        for element in self.items() if name else ():
            attrs = element.attrs
            if attrs.get("id") == name or (attrs.get("name") == name and element.namespace == HTML):
                return element
        return None

    def indexed_length(self) -> int:
        return len(self._source.current())

    def indexed_item(self, index: int) -> Element | None:
        return self.item(index)

    def named_keys(self) -> list[str]:
        names: list[str | None] = []
        for element in self.items():
            names += element.attrs.get("id"), element.attrs.get("name") if element.namespace == HTML else None
        return [name for name in dict.fromkeys(names) if name]

    def named_value(self, name: str) -> object:
        found = self.named_item(name)
        return UNDEFINED if found is None else found
