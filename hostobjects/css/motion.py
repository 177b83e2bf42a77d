"""Which elements' transitions and animations are followed, and the attribute changes that may start them.

Departure: following one costs the cascade and every style sheet, so it is done only where the page shows an interest:
at and below a node or window that has a listener for their events.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.dom.world import Restyle, Watcher
from hostobjects.events.handler_names import MOTION_TYPES

if TYPE_CHECKING:
    from hostobjects.events.target import EventTarget
    from hostobjects.window.window import Window

_FRAME_MS = 16
_DESCENDANTS, _CHANGES_PER_FRAME = 20, 20


def follow(target: EventTarget) -> None:
    node = target if isinstance(target, Node) else getattr(target, "document", None)
    if node is None:
        return
    world = node.node_document.world
    watcher = world.watcher(_MotionWatcher)
    if not watcher.followed:
        watcher.restyles.extend(world.restyles_of_task)  # pages change the class first, and then listen
    watcher.followed[target] = node
    watcher.touch(node)


def _awaits_motion(target: EventTarget) -> bool:
    """One that captures these events only passes on those of a whole application."""
    listeners = [each for type in MOTION_TYPES for each in (target.listeners or {}).get(type, {}).values()]
    return bool(listeners) and not any(each.capture for each in listeners)


class _MotionWatcher(Watcher):
    def __init__(self) -> None:
        self.followed: dict[EventTarget, Node] = {}
        """What listens, and the node whose tree it hears."""
        self.restyles: list[Restyle] = []
        self._touched: dict[Node, None] = {}
        self._scheduled_in: Window | None = None

    def touch(self, node: Node) -> None:
        if (window := node.node_document.window) is None:
            return
        self._touched[node] = None
        if self._scheduled_in is None or self._scheduled_in.is_closed:
            self._scheduled_in = window
            window.agent.set_timer(window, _FRAME_MS, self._update)

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        if parent.is_connected:
            for node in nodes:
                if isinstance(node, Element):
                    self.touch(node)

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        if old != new and element.is_connected:
            self.restyles.append((element, key, old, element.node_document.world.style_reads))
            self.touch(element)

    def _update(self) -> None:
        restyles, touched = self.restyles, self._touched
        self.restyles, self._touched, self._scheduled_in = [], {}, None
        roots = dict.fromkeys(
            node for each, node in self.followed.items() if node.is_connected and _awaits_motion(each)
        )
        if not roots:
            return
        touched |= dict.fromkeys(restyle[0] for restyle in restyles)
        starts = [root for root in roots if root in touched or not touched.keys().isdisjoint(root.ancestors())]
        below = (node for node in touched if not roots.keys().isdisjoint(node.ancestors()))
        affected: dict[Element, None] = {}
        for start in *starts, *islice(below, _CHANGES_PER_FRAME):
            if isinstance(start, Element):
                affected[start] = None
            count = _DESCENDANTS if start in affected else _DESCENDANTS * _CHANGES_PER_FRAME
            affected |= dict.fromkeys(islice(start.descendant_elements(), count))
        if affected:
            from hostobjects.css.motion_events import update_motions

            update_motions(list(affected), restyles)
