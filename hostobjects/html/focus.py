"""https://html.spec.whatwg.org/multipage/interaction.html#focus"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.fragment import ShadowRoot
from hostobjects.dom.node import Node
from hostobjects.dom.shadow import flat_parent
from hostobjects.dom.world import Watcher
from hostobjects.html.attached import attached
from hostobjects.html.document_accessors import body_of
from hostobjects.html.element import HTMLElement
from hostobjects.html.numbers import parse_integer
from hostobjects.html.reflection import MAX_LONG, keyword_of, note_state_change, reflect_bool
from hostobjects.html.tasks import queue_element_task
from hostobjects.html.top_layer import TopLayer, is_inside
from hostobjects.html.visibility import is_shown
from hostobjects.idl import Partial, attribute

_CONTROLS = frozenset(["button", "input", "select", "textarea", "iframe", "frame"])
_FOCUSABILITY_KEYS = frozenset(
    ["class", "contenteditable", "disabled", "hidden", "href", "inert", "open", "style", "tabindex", "type"]
)
_element = Partial("HTMLElement", "SVGElement", "MathMLElement")
_element.attributes(autofocus=reflect_bool("autofocus"))
_tree = Partial("Document", "ShadowRoot")
_document = Partial("Document")


def _declared_tab_index(element: Element) -> int | None:
    index = parse_integer(element.attrs.get("tabindex"))
    return index if index is not None and -MAX_LONG - 1 <= index <= MAX_LONG else None


def _is_interactive(element: Element) -> bool:
    name = element.local_name
    if not isinstance(element, HTMLElement):
        return False
    if name == "summary":
        return getattr(element.parent_node, "local_name", None) == "details"
    return name in _CONTROLS


def _is_editing_host(element: Element) -> bool:
    document = element.node_document
    if element.parent_node is document and getattr(document, "in_design_mode", False):
        return True
    return keyword_of(element, "contenteditable") in ("", "true", "plaintext-only")


def _read_tab_index(self: Element) -> int:
    if (index := _declared_tab_index(self)) is not None:
        return index
    return 0 if _is_interactive(self) or self.local_name in ("a", "area", "object", "audio", "video") else -1


def _write_tab_index(self: Element, value: int) -> None:
    self.set_attr("tabindex", str(value))


_element.attributes(tab_index=attribute(_read_tab_index, _write_tab_index))


def _is_inert(element: Element) -> bool:
    dialogs = attached(element.node_document, TopLayer).modal_dialogs
    node: Node | None = element
    while node is not None and not (isinstance(node, HTMLElement) and "inert" in node.attrs):
        if dialogs and node is dialogs[-1]:
            return False
        node = flat_parent(node)
    return node is not None or bool(dialogs)


def is_focusable(element: Element) -> bool:
    name, attrs = element.local_name, element.attrs
    is_link = name in ("a", "area") and ("href" in attrs or "xlink:href" in attrs)
    is_host = _is_editing_host(element)
    if not (
        is_link or is_host or name == "dialog" or _is_interactive(element) or _declared_tab_index(element) is not None
    ):
        return False
    if not element.is_connected or element.node_document.window is None:
        return False
    if (getattr(element, "is_disabled", False) and name != "fieldset") or _is_inert(element):
        return False
    return name == "area" or is_shown(element)


def focus_delegate(container: Node, only_autofocus: bool = False) -> Element | None:
    """https://html.spec.whatwg.org/multipage/interaction.html#focus-delegate"""
    inside = list((container.shadow or container).descendant_elements())
    candidates = [each for each in inside if "autofocus" in each.attrs] + ([] if only_autofocus else inside)
    return next(filter(None, map(_focusable_area, candidates)), None)


def _focusable_area(element: Element) -> Element | None:
    if element.shadow is not None and element.shadow.delegates_focus:
        focused = element.node_document.focused
        return focused if is_inside(focused, element) else focus_delegate(element)
    if is_focusable(element):
        return element
    control: Element | None = getattr(element, "control", None) if element.local_name == "label" else None
    return control if control is not None and is_focusable(control) else None


class _FocusFixup(Watcher):
    """https://html.spec.whatwg.org/multipage/interaction.html#focus-fixup-rule"""

    def attribute_changed(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        document = element.node_document
        if key in _FOCUSABILITY_KEYS and is_inside(document.focused, element):
            queue_element_task(element, lambda: drop_lost_focus(document))


def drop_lost_focus(document: Document) -> None:
    if (focused := document.focused) is not None and (not is_focusable(focused) or _is_hidden_by_sheets(focused)):
        _move_focus(document, None)


def _is_hidden_by_sheets(element: Element) -> bool:
    """Departure: sheets are read for this only if a script has asked for a style, or listens for the `blur`."""
    is_awaited = element.is_listening("blur")
    if element.local_name == "area" or not (is_awaited or element.node_document.world.style_reads):
        return False
    from hostobjects.css.cascade import cascade_of
    from hostobjects.layout.boxes import rendered_styles

    def is_hidden() -> bool:
        styles = rendered_styles(element)
        return not styles or styles[0].value("visibility") != "visible"

    if not (is_hidden() or is_awaited):
        return False
    cascade_of(element.node_document).load_sheets()
    return is_hidden()


def _set_focused(document: Document, element: Element | None) -> None:
    document.world.watcher(_FocusFixup)
    changed, document.focused = element or document.focused, element
    if changed is not None:
        note_state_change(changed)


def _fire_pair(target: Element, types: tuple[str, str], related: Element | None) -> None:
    from hostobjects.events.dispatch import dispatch
    from hostobjects.events.ui import FocusEvent

    view = target.node_document.window
    for bubbles, type in enumerate(types):
        dispatch(target, FocusEvent(type, bubbles=bool(bubbles), composed=True, view=view, related_target=related))


def _move_focus(document: Document, new: Element | None) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps"""
    if (old := document.focused) is new:
        return
    if old is not None:
        _set_focused(document, None)
        if commit_edits := getattr(old, "commit_edits", None):
            commit_edits()
        _fire_pair(old, ("blur", "focusout"), new)
    # A listener may have moved the focus, or removed the element.
    if new is not None and new.is_connected and document.focused is None:
        _set_focused(document, new)
        _fire_pair(new, ("focus", "focusin"), old)


@_element.method
def focus(self: Element, options: object = None) -> None:
    if (target := _focusable_area(self)) is None or _is_hidden_by_sheets(target):
        return
    window = self.node_document.window
    while window is not None and (container := window.navigable.container) is not None:
        outer = container.node_document
        if outer.focused is not container:
            _move_focus(outer, None)
            _set_focused(outer, container)
        window = outer.window
    if (previous := self.node_document.focused) is not None and previous is not target:
        _leave_frame(previous)
    _move_focus(self.node_document, target)


def _leave_frame(container: Element) -> None:
    """The element that has the focus inside is blurred, not the frame's own."""
    frame = container.content_navigable
    if frame is not None and (inner := frame.document.focused) is not None:
        _leave_frame(inner)
        _move_focus(frame.document, None)
        _set_focused(container.node_document, None)


@_element.method
def blur(self: Element) -> None:
    document = self.node_document
    delegates = self.shadow is not None and self.shadow.delegates_focus
    if document.focused is self or (delegates and is_inside(document.focused, self)):
        _move_focus(document, None)


def autofocus(element: Element) -> None:
    """Departure: only form controls ask for it, so that other elements are inserted at no cost."""

    def take_if_free() -> None:
        """Once in a document."""
        document = element.node_document
        if document.focused is None and not getattr(document, "has_autofocused", False):
            focus(element)
        if document.focused is not None:
            vars(document)["has_autofocused"] = True

    queue_element_task(element, take_if_free)


@_tree.getter
def active_element(self: Document | ShadowRoot) -> Element | None:
    candidate: Any = self.node_document.focused
    while candidate is not None and (root := candidate.root()) is not self:
        candidate = root.host if isinstance(root, ShadowRoot) else None
    if candidate is None and isinstance(self, Document):
        return body_of(self) or self.root_element
    found: Element | None = candidate
    return found


@_document.method
def has_focus(self: Document) -> bool:
    window = self.window
    while window is not None and (container := window.navigable.container) is not None:
        if container.node_document.focused is not container:
            return False
        window = container.node_document.window
    return window is not None
