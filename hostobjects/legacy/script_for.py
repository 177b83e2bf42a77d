"""`<script for="target" event="onclick">`, whose text is a handler and does not run when it is parsed."""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.events.target import EventTarget
from hostobjects.idl import PlatformObject, interface, method
from hostobjects.legacy.collections import named_descendants


@interface(exposed="none", profile="ie7")
class ScriptBinding(PlatformObject):
    def __init__(self, script: Element, source: str) -> None:
        self._document, self._source = script.node_document, source
        self._name = script.attrs.get("for", "").strip()
        self._type = script.attrs.get("event", "").partition("(")[0].strip().lower().removeprefix("on")

    def attach(self) -> bool:
        document = self._document
        fixed: dict[str, EventTarget | None] = {"window": document.window, "document": document}
        target = fixed.get(self._name.lower())
        targets = [target] if target is not None else named_descendants(document, self._name).current()
        for each in targets:
            each.set_handler(self._type, source=self._source)
        return bool(targets)

    @method
    def handle_event(self) -> None:
        self.attach()


def bind(script: Element, source: str) -> None:
    """If the target comes later in the document, wait until it is parsed."""
    binding, document = ScriptBinding(script, source), script.node_document
    if not binding.attach() and document.window is not None:
        document.add_event_listener(document.window, "readystatechange", binding, {"once": True})
