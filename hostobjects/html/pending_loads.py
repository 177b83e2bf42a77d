"""The `load` events of images and plug-ins.

Departure: nothing is fetched, but pages wait for these events, so every usable source counts as loaded.
"""

from __future__ import annotations

from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.events.dispatch import fire
from hostobjects.host import Steps
from hostobjects.html.attached import attached
from hostobjects.infra import WHITESPACE

# A page that loads a new image from each `load` handler, for ever, must let its clock advance and its window load.
_PROMPT_ROUNDS = 100
_SLOW_ROUND_MS = 50


def _is_usable(source: str) -> bool:
    source = source.strip(WHITESPACE)
    return source.startswith("data:image/") if source.startswith("data:") else bool(source)


class PendingLoads:
    """One task serves all of a document's waiting elements."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._rounds = 0
        self._is_scheduled = False
        self._release_load: Steps | None = None
        self.waiting: dict[Element, str] = {}
        self.afterwards: list[Steps] = []

    def add(self, element: Element, source: str) -> None:
        self.waiting[element] = source
        self.schedule()

    def schedule(self) -> None:
        window, loader = self._document.window, self._document.loader
        if self._is_scheduled or window is None:
            return
        self._is_scheduled = True
        self._rounds += 1
        if self._rounds > _PROMPT_ROUNDS:
            window.agent.set_timer(window, _SLOW_ROUND_MS, self._finish)
            return
        self._release_load = None if loader is None else loader.delay_load()
        window.agent.queue_task(window, self._finish)

    def _finish(self) -> None:
        release, self._release_load, self._is_scheduled = self._release_load, None, False
        afterwards, self.afterwards = self.afterwards, []
        for element in list(self.waiting):
            if (source := self.waiting.pop(element, None)) is not None:
                fire(element, "load" if _is_usable(source) else "error")
        for steps in afterwards:
            steps()
        if release is not None:
            release()


def load_source(element: Element, source: str | None) -> None:
    """Replace the element's pending load, or with None, drop it."""
    if element.node_document.window is not None:
        loads = attached(element.node_document, PendingLoads)
        if source is None:
            loads.waiting.pop(element, None)
        else:
            loads.add(element, source)


def is_loading(element: Element) -> bool:
    return element in attached(element.node_document, PendingLoads).waiting
