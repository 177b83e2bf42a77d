"""Finding nodes, and where they stand to one another."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from hostobjects.dom.node import DOCUMENT, Node

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.fragment import ShadowRoot

N = TypeVar("N", bound=Node)
T = TypeVar("T")
_FEW = 8


def element_by_id(root: Node, id: str) -> Element | None:
    """The first descendant of `root` with this ID."""
    if root.is_connected:
        document = root.node_document
        candidates = document.ids.get(id)
        if candidates is None:
            return None
        if len(candidates) == 1 and root.node_type == DOCUMENT and not document.world.has_shadow_trees:
            return candidates[0]
        if len(candidates) <= _FEW:
            inside = in_tree_order([each for each in candidates if root.contains_node(each.parent_node)])
            return inside[0] if inside else None
    return next((each for each in root.descendant_elements() if each.attrs.get("id") == id), None) if id else None


def in_tree_order(nodes: Iterable[N]) -> list[N]:
    """Sort in shadow-including tree order, visiting only the branches that lead to `nodes`."""
    wanted: dict[Any, None] = dict.fromkeys(nodes)
    if len(wanted) < 2:
        return list(wanted)
    branches: dict[Node | None, list[Node]] = {}
    reached: set[Node] = set()
    for node in wanted:
        while node is not None and node not in reached:
            reached.add(node)
            parent = shadow_including_parent(node)
            branches.setdefault(parent, []).append(node)
            node = parent
    ordered: list[Any] = []
    pending = branches[None][::-1]
    while pending:
        if (node := pending.pop()) in wanted:
            ordered.append(node)
        below = branches.get(node, [])
        if len(below) > 1:
            below = [each for each in (node.shadow, *node.children()) if each in reached]
        pending.extend(reversed(below))
    return ordered


def compare_positions(node: Node, other: Node) -> int:
    """Where `other` is, seen from a different `node`, as the DOCUMENT_POSITION flags without those for attributes."""
    own, others = [node, *node.ancestors()], [other, *other.ancestors()]
    if own[-1] is not others[-1]:
        side = Node.DOCUMENT_POSITION_PRECEDING if id(others[-1]) < id(own[-1]) else Node.DOCUMENT_POSITION_FOLLOWING
        return Node.DOCUMENT_POSITION_DISCONNECTED | Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC | side
    while own and others and own[-1] is others[-1]:
        del own[-1], others[-1]
    if not own:
        return Node.DOCUMENT_POSITION_CONTAINED_BY | Node.DOCUMENT_POSITION_FOLLOWING
    if not others:
        return Node.DOCUMENT_POSITION_CONTAINS | Node.DOCUMENT_POSITION_PRECEDING
    return Node.DOCUMENT_POSITION_FOLLOWING if _is_before(own[-1], others[-1]) else Node.DOCUMENT_POSITION_PRECEDING


def _is_before(node: Node, sibling: Node) -> bool:
    """Looks both ways at once, so that neighbours are quick to compare however many siblings they have."""
    ahead, behind = node.next_sibling, node.previous_sibling
    while ahead is not None and behind is not None and ahead is not sibling and behind is not sibling:
        ahead, behind = ahead.next_sibling, behind.previous_sibling
    return ahead is sibling or behind is None


def following(node: Node, root: Node | None = None, skip_children: bool = False) -> Node | None:
    """The next node in tree order, within `root`."""
    if not skip_children and node.first_child is not None:
        return node.first_child
    current: Node | None = node
    while current is not None and current is not root:
        if current.next_sibling is not None:
            return current.next_sibling
        current = current.parent_node
    return None


def preceding(node: Node, root: Node | None = None) -> Node | None:
    """The previous node in tree order, within `root`."""
    if node is root:
        return None
    if (previous := node.previous_sibling) is None:
        return node.parent_node
    while previous.last_child is not None:
        previous = previous.last_child
    return previous


def shadow_including_parent(node: Any) -> Node | None:
    parent: Node | None = node.host if node.is_shadow_root else node.parent_node
    return parent


def containing_shadow_root(target: object) -> ShadowRoot | None:
    if isinstance(target, Node) and target.node_document.world.has_shadow_trees:
        root: Any = target.root()
        return root if root.is_shadow_root else None
    return None


def retarget(target: T, against: object) -> T | Element:
    """`target`, or the shadow host that stands for it. https://dom.spec.whatwg.org/#retarget"""
    shown: T | Element = target
    if (root := containing_shadow_root(shown)) is not None:
        visible_roots = []
        while (outer := containing_shadow_root(against)) is not None:
            visible_roots.append(outer)
            against = outer.host
        while root is not None and root not in visible_roots:
            shown = root.host
            root = containing_shadow_root(shown)
    return shown
