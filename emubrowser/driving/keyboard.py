"""The events of a key, in Chromium's order, and what the key does when nobody cancels it."""

from __future__ import annotations

from emubrowser.driving.controls import choose, submit_by_default, submits_on_enter
from emubrowser.driving.editing import editor_of
from emubrowser.driving.keys import MODIFIERS, Key
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.lookup import in_tree_order
from hostobjects.dom.mutation import shadow_including_subtree
from hostobjects.events.dispatch import dispatch
from hostobjects.events.keyboard import KeyboardEvent
from hostobjects.forms import radio
from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.input_types import BUTTON_TYPES, CHECKABLE_TYPES
from hostobjects.forms.select import HTMLSelectElement
from hostobjects.html import focus
from hostobjects.html.attached import attached
from hostobjects.html.dialog import HTMLDialogElement
from hostobjects.html.document_accessors import body_of
from hostobjects.html.element import HTMLElement
from hostobjects.html.numbers import parse_integer
from hostobjects.html.top_layer import TopLayer

_ARROWS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}


class Keyboard:
    """Keys go to the element until the focus moves, even if it is too hidden to take the focus itself."""

    def __init__(self, element: Element) -> None:
        self._element, self._document = element, element.node_document
        self._focused_at_first = self._document.focused
        self._held: set[str] = set()

    @property
    def _target(self) -> Element:
        document = self._document
        if document.focused is self._focused_at_first and self._element.is_connected:
            return self._element
        return document.focused or body_of(document) or self._element

    def press(self, chord: list[Key]) -> None:
        *modifiers, key = chord
        if not key.code:
            self._insert(key.text)
            return
        for modifier in modifiers:
            self._fire("keydown", modifier)
        pressed, down = self._target, self._fire("keydown", key)
        if not down.default_prevented:
            self._act_on(key, down)
        up = self._fire("keyup", key)
        is_cancelled = down.default_prevented or up.default_prevented
        if key.key == " " and not is_cancelled and pressed is self._target and _is_button(pressed, CHECKABLE_TYPES):
            _click(pressed, up)
        for modifier in reversed(modifiers):
            self._fire("keyup", modifier)

    def _fire(self, type: str, key: Key) -> KeyboardEvent:
        if key.key in MODIFIERS:
            (self._held.add if type == "keydown" else self._held.discard)(key.key)
        event = KeyboardEvent(type, bubbles=True, cancelable=True, composed=True, view=self._document.window)
        event.key, event.code, event.key_code = key
        event.location = int(key.key in MODIFIERS)
        if type == "keypress":
            event.key_code = event.char_code = ord(key.text)
        for name in self._held:
            setattr(event, MODIFIERS[name], True)
        dispatch(self._target, event)
        return event

    def _act_on(self, key: Key, down: KeyboardEvent) -> None:
        target, name, editor = self._target, key.key, editor_of(self._target)
        if self._held - {"Shift"}:
            if editor and key.code == "KeyA" and "Alt" not in self._held:
                editor.select_all()
        elif name == "Enter" and target.local_name in ("a", "area") and target.has_activation_behavior:
            _click(target, down)
        elif key.text:
            if (press := self._fire("keypress", key)).default_prevented:
                return
            if name == "Enter":
                self._enter(press)
            else:
                self._insert(key.text)
        elif name == "Tab":
            _tab_from(target, -1 if "Shift" in self._held else 1)
        elif name == "Escape":
            _close_topmost(self._document)
        elif editor and name in ("Backspace", "Delete"):
            editor.delete(forward=name == "Delete")
        elif editor and name in ("Home", "End", "ArrowLeft", "ArrowRight"):
            editor.move_cursor(name)
        elif name in _ARROWS:
            _step_choice(target, _ARROWS[name], down)

    def _insert(self, text: str) -> None:
        if editor := editor_of(self._target):
            editor.insert(text)

    def _enter(self, press: KeyboardEvent) -> None:
        target = self._target
        if _is_button(target):
            _click(target, press)
        elif not isinstance(target, HTMLInputElement):
            self._insert("\n")
        elif (editor := editor_of(target)) is None or editor.announce("insertLineBreak", None):
            target.commit_edits()
            if (form := target.form) is not None and submits_on_enter(form):
                submit_by_default(form, press)


def _is_button(element: Element, other_types: frozenset[str] = frozenset()) -> bool:
    if isinstance(element, HTMLInputElement):
        return element.type in BUTTON_TYPES | other_types
    return element.local_name in ("button", "summary")


def _click(element: Element, cause: KeyboardEvent) -> None:
    if isinstance(element, HTMLElement):
        element.synthesize_click(cause)


def _tab_from(start: Element, step: int) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation"""

    def index(element: Element) -> int:
        return parse_integer(element.attrs.get("tabindex")) or 0

    elements = [node for node in shadow_including_subtree(start.node_document) if isinstance(node, Element)]
    order = [each for each in elements if each is start or index(each) >= 0]
    order = sorted(order, key=lambda each: (index(each) <= 0, max(index(each), 0)))[::step]
    following = order[order.index(start) + 1 :] if start in order else order
    if (chosen := next(filter(focus.is_focusable, following), None)) is None:
        focus.blur(start)
        return
    focus.focus(chosen)
    if isinstance(chosen, HTMLInputElement) and (editor := editor_of(chosen)):
        editor.select_all()


def _close_topmost(document: Document) -> None:
    layer = attached(document, TopLayer)
    if popovers := [each for each, kind in layer.popovers.items() if kind != "manual"]:
        layer.hide_popover(popovers[-1])
    elif (
        isinstance(dialog := next(reversed(layer.modal_dialogs), None), HTMLDialogElement)
        and dialog.closed_by != "none"
    ):
        dialog.request_close()


def _step_choice(control: Element, step: int, cause: KeyboardEvent) -> None:
    if isinstance(control, HTMLSelectElement):
        options, here = control.option_list.current(), control.selected_index
        ahead = options[here + 1 :] if step > 0 else options[: max(here, 0)][::-1]
        if option := next((each for each in ahead if not each.is_disabled), None):
            choose(control, [option])
    elif isinstance(control, HTMLInputElement) and control.type == "radio":
        group = in_tree_order({control, *filter(focus.is_focusable, radio.group_of(control))})
        if (chosen := group[(group.index(control) + step) % len(group)]) is not control:
            focus.focus(chosen)
            chosen.synthesize_click(cause)
