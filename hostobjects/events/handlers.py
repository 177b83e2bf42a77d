"""The `on...` attributes. https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.namespaces import SVG
from hostobjects.events.handler_names import FORWARDED_TYPES, GLOBAL_TYPES, WINDOW_TYPES, event_type_of
from hostobjects.events.target import HANDLER_KEY, EventTarget, is_object
from hostobjects.idl import Partial, ScriptObject, Thrown
from hostobjects.idl.members import Family


def handlers(*types: str) -> Family:
    """In a class body: `event_handlers = handlers("load", "error")`."""
    return Family(_attribute_names(*types), _read, _write)


def current_handler(target: EventTarget, type: str) -> object:
    """https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler"""
    handler = target.listeners_of(type).get(HANDLER_KEY)
    if handler is None:
        return None
    if handler.source is not None:
        window: Any = target.node_document.window if isinstance(target, Element) else target
        if window is None or not window.runs_scripts:
            return None
        source, handler.source = handler.source, None
        try:
            handler.callback = _compile(target, window, type, source)
        except Thrown as thrown:
            window.report_exception(thrown.value)
            return None
    return handler.callback


def _compile(target: EventTarget, window: Any, type: str, source: str) -> ScriptObject:
    parameters, scopes = "event", []
    if isinstance(target, Element):
        owners = target.node_document, getattr(target, "form_owner", None), target
        scopes = [each for each in owners if each is not None]
        if target.namespace == SVG:
            parameters = "evt"
    elif type == "error":
        parameters = "event, source, lineno, colno, error"
    compiled: ScriptObject = window.realm.compile_function(f"on{type.lower()}", parameters, source, window.url, scopes)
    return compiled


class WindowHandlerHost(Element):
    """A base for `body` and `frameset`, some of whose handler attributes set the window's handlers."""

    def handler_source(self, type: str) -> str | None:
        return None if type in FORWARDED_TYPES else super().handler_source(type)

    def created(self, by_parser: bool) -> None:
        super().created(by_parser)
        for key, value in self.attrs.items():
            self._forward(key, value)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        self._forward(key, new)

    def _forward(self, key: str, source: str | None) -> None:
        window = self.node_document.window
        if window is not None and key.startswith("on") and key[2:] in FORWARDED_TYPES:
            window.set_handler(key[2:], source=source)


def _attribute_names(*types: str) -> list[str]:
    return [f"on{type.lower()}" for type in types]


def _read(self: EventTarget, name: str) -> object:
    return current_handler(self, event_type_of(name))


def _write(self: EventTarget, name: str, value: object) -> None:
    self.set_handler(event_type_of(name), value if is_object(value) else None)


def _read_from_window(self: Element, name: str) -> object:
    window = self.node_document.window
    return None if window is None else _read(window, name)


def _write_to_window(self: Element, name: str, value: object) -> None:
    if (window := self.node_document.window) is not None:
        _write(window, name, value)


global_handlers = Partial("HTMLElement", "SVGElement", "MathMLElement", "Document", "Window")
global_handlers.family(_attribute_names(*GLOBAL_TYPES), _read, _write)

window_handlers = Partial("Window")
window_handlers.family(_attribute_names(*WINDOW_TYPES), _read, _write)

body_handlers = Partial("HTMLBodyElement", "HTMLFrameSetElement")
body_handlers.family(_attribute_names(*FORWARDED_TYPES), _read_from_window, _write_to_window)

document_handlers = Partial("Document")
document_handlers.family(_attribute_names("readystatechange", "visibilitychange"), _read, _write)

shadow_root_handlers = Partial("ShadowRoot")
shadow_root_handlers.family(_attribute_names("slotchange"), _read, _write)
