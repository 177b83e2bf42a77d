"""What typing does to a text field or an editable element. https://w3c.github.io/input-events/"""

from __future__ import annotations

import re

from hostobjects.dom import mutation
from hostobjects.dom.character_data import Text
from hostobjects.dom.element import Element
from hostobjects.events.dispatch import dispatch
from hostobjects.events.keyboard import InputEvent, TextEvent
from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.input_types import TEXT_TYPES
from hostobjects.forms.text_control import TextControl
from hostobjects.html.attached import attached
from hostobjects.html.reflection import note_state_change
from hostobjects.infra import utf16_length, utf16_slice


def editor_of(element: Element) -> Editor | None:
    """None if the element takes no typing."""
    if isinstance(element, HTMLInputElement) and element.type not in TEXT_TYPES and element.type != "number":
        return None
    if isinstance(element, TextControl):
        return attached(element, FieldEditor)
    return attached(element, ContentEditor) if getattr(element, "is_content_editable", False) else None


class Editor:
    def __init__(self, element: Element) -> None:
        self.element = element

    def insert(self, text: str) -> None:
        is_break = text == "\n"
        input_type = "insertLineBreak" if is_break else "insertText"
        if not self.announce(input_type, None if is_break else text):
            return
        view = self.element.node_document.window
        event = TextEvent("textInput", bubbles=True, cancelable=True, composed=True, view=view, data=text)
        if dispatch(self.element, event) and (taken := self.replace_selection(text)) is not None:
            self._fire("input", input_type, None if is_break else taken)

    def delete(self, forward: bool) -> None:
        input_type = "deleteContentForward" if forward else "deleteContentBackward"
        if self.announce(input_type, None):
            self.widen_cursor(forward)
            if self.replace_selection("") is not None:
                self._fire("input", input_type, None)

    def announce(self, input_type: str, data: str | None) -> bool:
        return self._fire("beforeinput", input_type, data)

    def _fire(self, type: str, input_type: str, data: str | None) -> bool:
        event = InputEvent(type, bubbles=True, cancelable=type != "input", composed=True)
        event.input_type, event.data = input_type, data
        return dispatch(self.element, event)

    def select_all(self) -> None:
        raise NotImplementedError

    def move_cursor(self, key: str) -> None:
        """By Home, End, ArrowLeft or ArrowRight."""
        raise NotImplementedError

    def widen_cursor(self, forward: bool) -> None:
        """Select one character, unless something is selected."""
        raise NotImplementedError

    def replace_selection(self, text: str) -> str | None:
        """The part of the text that fitted, or None if nothing changed."""
        raise NotImplementedError


class FieldEditor(Editor):
    element: TextControl
    _typed = _sanitized = ""

    @property
    def _text(self) -> str:
        """What a person sees. It can differ from the value: "-" is no number yet."""
        value = self.element.text_value
        return self._typed if value == self._sanitized else value

    def select_all(self) -> None:
        self.element.put_cursor(0, utf16_length(self._text))

    def move_cursor(self, key: str) -> None:
        if key in ("Home", "End"):
            self.select_all()
        is_forward = key in ("End", "ArrowRight")
        self.widen_cursor(is_forward)
        self.element.put_cursor(self.element.selected_span[is_forward])

    def widen_cursor(self, forward: bool) -> None:
        start, end = self.element.selected_span
        if start == end and forward:
            self.element.put_cursor(start, end + utf16_length(utf16_slice(self._text, end)[:1]))
        elif start == end:
            self.element.put_cursor(start - utf16_length(utf16_slice(self._text, 0, start)[-1:]), end)

    def replace_selection(self, text: str) -> str | None:
        field, (start, end) = self.element, self.element.selected_span
        before, after = utf16_slice(self._text, 0, start), utf16_slice(self._text, end)
        if field.local_name == "input":
            text = re.sub(r"\r\n?|\n", " ", text.rstrip("\r\n"))
        if is_number := getattr(field, "type", None) == "number":
            text = re.sub("[^-+.eE0-9]", "", text)
        elif (most := field.max_length) >= 0:
            text = utf16_slice(text, 0, max(most - utf16_length(before + after), 0))
        if not field.is_mutable or (start == end and not text):
            return None
        if field.value_before_editing is None:
            field.value_before_editing = field.text_value
        self._typed = before + text + after
        field.store_text(self._typed.removesuffix(".") if is_number else self._typed)
        self._sanitized = field.text_value
        field.put_cursor(utf16_length(before + text))
        note_state_change(field)
        return text


class ContentEditor(Editor):
    """Departure: all of the content is selected, or else the cursor is at its end."""

    _is_all_selected = False
    _selected_characters = 0

    def select_all(self) -> None:
        self._is_all_selected = True

    def move_cursor(self, key: str) -> None:
        self._is_all_selected = False

    def widen_cursor(self, forward: bool) -> None:
        self._selected_characters = int(not forward)

    def replace_selection(self, text: str) -> str | None:
        element, old = self.element, self.element.descendant_text()
        texts = [node for node in element.descendants() if isinstance(node, Text) and node.data]
        if self._is_all_selected or not texts:
            mutation.replace_with_text(element, text)
        else:
            data = texts[-1].data
            mutation.set_data(texts[-1], data[: len(data) - self._selected_characters] + text)
        self._is_all_selected, self._selected_characters = False, 0
        return text if text or element.descendant_text() != old else None
