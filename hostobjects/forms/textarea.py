"""https://html.spec.whatwg.org/multipage/form-elements.html#the-textarea-element"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.forms.control import Entries, Problems, normalize_newlines
from hostobjects.forms.text_control import TextControl
from hostobjects.html.element import HTMLElement
from hostobjects.html.metadata import child_text_attribute
from hostobjects.html.reflection import keyword_of, reflect_string, reflect_unsigned
from hostobjects.idl import NullToEmpty, Readonly, attribute, interface
from hostobjects.infra import utf16_length


@interface(tags="textarea")
class HTMLTextAreaElement(TextControl):
    type: Readonly[str] = "textarea"

    cols = reflect_unsigned("cols", 20, positive=True, fallback=True)
    rows = reflect_unsigned("rows", 2, positive=True, fallback=True)
    wrap = reflect_string("wrap")
    default_value = child_text_attribute()

    @property
    def text_value(self) -> str:
        return normalize_newlines(self.child_text()) if self.dirty_value is None else self.dirty_value

    def store_text(self, text: str) -> None:
        self.dirty_value = normalize_newlines(text)

    @attribute
    def value(self) -> str:
        return self.text_value

    @value.setter
    def value(self, value: NullToEmpty) -> None:
        self.replace_text(value)

    @attribute
    def text_length(self) -> int:
        return utf16_length(self.text_value)

    @property
    def is_required(self) -> bool:
        return "required" in self.attrs

    @property
    def is_read_write(self) -> bool:
        return self.is_mutable

    @property
    def shows_placeholder(self) -> bool:
        return "placeholder" in self.attrs and not self.text_value

    def children_changed(self) -> None:
        self.clamp_selection()

    def copy_state_to(self, copy: Element, deep: bool) -> None:
        assert isinstance(copy, HTMLTextAreaElement)
        copy.dirty_value = self.dirty_value

    def own_problems(self) -> Problems:
        is_missing = self.is_required and self.is_mutable and not self.text_value
        return {"value_missing": "Please fill out this field."} if is_missing else {}

    def append_entries(self, entries: Entries, submitter: HTMLElement | None, encoding: str) -> None:
        if not self.name:
            return
        lines, width = self.text_value.split("\n"), self.cols
        if keyword_of(self, "wrap") == "hard":
            lines = [line[at : at + width] for line in lines for at in range(0, len(line) or 1, width)]
        entries.append((self.name, "\n".join(lines)))
        self.append_direction(entries)
