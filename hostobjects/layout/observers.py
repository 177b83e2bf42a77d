"""When intersection and resize observers look at their targets: a frame after `observe`, and after changes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hostobjects.dom.world import Watcher
from hostobjects.idl import PlatformObject, ScriptObject, method

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.node import Node
    from hostobjects.host import Cancellable
    from hostobjects.window.window import Window

_FRAME_MS = 16
_AFTER_CHANGE_MS = 100
"""Changes are looked at in batches, so that an animation does not cost a measurement of every target per frame."""


class Observations(Watcher):
    def __init__(self) -> None:
        self.active: dict[Observer, None] = {}
        self.rounds_with_intersections = 0
        self._timers: dict[int, tuple[Window, Cancellable]] = {}

    def schedule(self, delay: int) -> None:
        if not self.active or (delay in self._timers and not self._timers[delay][0].is_closed):
            return
        self.active = {observer: None for observer in self.active if not observer.window.is_closed}
        if window := next((observer.window for observer in self.active), None):
            self._timers[delay] = window, window.agent.set_timer(window, delay, lambda: self._update(delay))

    def _update(self, delay: int) -> None:
        del self._timers[delay]
        found = [observer.update(self) for observer in list(self.active) if not observer.window.is_closed]
        self.rounds_with_intersections += any(found)

    def inserted(self, parent: Node, nodes: Sequence[Node]) -> None:
        self.schedule(_AFTER_CHANGE_MS)

    def removing(self, node: Node) -> None:
        self.schedule(_AFTER_CHANGE_MS)

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        self.schedule(_AFTER_CHANGE_MS)


class Observer(PlatformObject):
    def __init__(self, window: Window, callback: ScriptObject) -> None:
        self.window, self._callback = window, callback
        self.targets: dict[Element, object] = {}
        """What was last reported of each, or None."""
        self._observations = window.agent.world.watcher(Observations)

    def start(self, target: Element) -> None:
        self.targets.setdefault(target, None)
        self._observations.active[self] = None
        self._observations.schedule(_FRAME_MS)

    def update(self, observations: Observations) -> bool:
        """Report what has changed. Whether something came into view."""
        raise NotImplementedError

    def deliver(self, entries: Sequence[PlatformObject]) -> None:
        if entries:
            self._callback.realm.invoke(self._callback, entries, self, this=self)

    @method
    def unobserve(self, target: Element) -> None:
        self.targets.pop(target, None)
        if not self.targets:
            self.disconnect()

    @method
    def disconnect(self) -> None:
        self.targets.clear()
        self._observations.active.pop(self, None)
