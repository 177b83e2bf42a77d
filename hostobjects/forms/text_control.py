"""What `input` and `textarea` share: a text value with a selection in it.

https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
"""

from __future__ import annotations

from typing import Literal

from hostobjects.events.dispatch import fire
from hostobjects.forms.autocomplete import autocomplete_attribute
from hostobjects.forms.control import Entries, InteractiveControl
from hostobjects.html.reflection import note_state_change, reflect_bool, reflect_long, reflect_string
from hostobjects.html.tasks import queue_element_task
from hostobjects.idl import UNDEFINED, DOMException, Undefined, UnsignedLong, attribute, method
from hostobjects.infra import utf16_length, utf16_slice


class TextControl(InteractiveControl):
    dirty_value: str | None = None
    """The value that a script set. Without one, the value comes from the markup."""
    value_before_editing: str | None = None
    """Set while a person's edits have not been announced by `change`."""
    _start = _end = 0
    _direction = "forward"
    _has_unannounced_selection = False

    autocomplete = autocomplete_attribute()
    dir_name = reflect_string("dirname")
    max_length = reflect_long("maxlength", -1, non_negative=True)
    min_length = reflect_long("minlength", -1, non_negative=True)
    placeholder = reflect_string("placeholder")
    read_only = reflect_bool("readonly")
    required = reflect_bool("required")

    @property
    def text_value(self) -> str:
        raise NotImplementedError

    def store_text(self, text: str) -> None:
        raise NotImplementedError

    @property
    def has_selection(self) -> bool:
        return True

    @property
    def takes_direction_from_value(self) -> bool:
        return True

    @property
    def is_mutable(self) -> bool:
        return "readonly" not in self.attrs and not self.is_disabled

    def replace_text(self, text: str) -> None:
        old = self.text_value
        self.store_text(text)
        note_state_change(self)
        if (new := self.text_value) != old:
            self.put_cursor(utf16_length(new))

    def commit_edits(self) -> None:
        before, self.value_before_editing = self.value_before_editing, None
        if before not in (None, self.text_value):
            fire(self, "change", bubbles=True)

    @property
    def selected_span(self) -> tuple[int, int]:
        """Even for the types that hide their selection from scripts."""
        return self._start, self._end

    def put_cursor(self, offset: int, end: int | None = None) -> None:
        self._start, self._end = offset, offset if end is None else end
        self._direction = "forward"

    def clamp_selection(self) -> None:
        if self._end:
            length = utf16_length(self.text_value)
            self._start, self._end = min(self._start, length), min(self._end, length)

    def reset_state(self) -> None:
        self.dirty_value = None
        self.clamp_selection()
        note_state_change(self)

    def append_direction(self, entries: Entries) -> None:
        if self.dir_name and self.takes_direction_from_value:
            entries.append((self.dir_name, self.directionality))

    def _require_selection(self) -> None:
        if not self.has_selection:
            raise DOMException("this type of input has no selection", "InvalidStateError")

    @attribute
    def selection_start(self) -> int | None:
        return self._start if self.has_selection else None

    @selection_start.setter
    def selection_start(self, value: UnsignedLong | None) -> None:
        self.set_selection_range(value or 0, max(value or 0, self._end), self._direction)

    @attribute
    def selection_end(self) -> int | None:
        return self._end if self.has_selection else None

    @selection_end.setter
    def selection_end(self, value: UnsignedLong | None) -> None:
        self.set_selection_range(self._start, value or 0, self._direction)

    @attribute
    def selection_direction(self) -> str | None:
        return self._direction if self.has_selection else None

    @selection_direction.setter
    def selection_direction(self, value: str | None) -> None:
        self.set_selection_range(self._start, self._end, value or "")

    @method
    def set_selection_range(self, start: UnsignedLong, end: UnsignedLong, direction: str = "") -> None:
        """Like Linux and Windows, we have no selection without a direction."""
        self._require_selection()
        end = min(end, utf16_length(self.text_value))
        selection = min(start, end), end, "backward" if direction == "backward" else "forward"
        if selection != (self._start, self._end, self._direction):
            self._start, self._end, self._direction = selection
            self._has_unannounced_selection = True
            queue_element_task(self, self._announce_selection)

    def _announce_selection(self) -> None:
        if self._has_unannounced_selection:
            self._has_unannounced_selection = False
            fire(self, "selectionchange", bubbles=True)
        fire(self, "select", bubbles=True)

    @method
    def select(self) -> None:
        if self.has_selection:
            self.set_selection_range(0, utf16_length(self.text_value))

    @method
    def set_range_text(
        self,
        replacement: str,
        start: UnsignedLong | Undefined = UNDEFINED,
        end: UnsignedLong | Undefined = UNDEFINED,
        mode: Literal["select", "start", "end", "preserve"] = "preserve",
    ) -> None:
        self._require_selection()
        if start is UNDEFINED:
            start, end = self._start, self._end
        elif end is UNDEFINED:
            raise TypeError("setRangeText needs an end with its start")
        if start > end:
            raise DOMException(f"the start {start} is after the end {end}", "IndexSizeError")
        text = self.text_value
        start, end = min(start, utf16_length(text)), min(end, utf16_length(text))
        self.store_text(utf16_slice(text, 0, start) + replacement + utf16_slice(text, end))
        new_end = start + utf16_length(replacement)
        preserved = (
            self._start + new_end - end if self._start > end else min(self._start, start),
            self._end + new_end - end if self._end > end else new_end if self._end > start else self._end,
        )
        ranges = {"select": (start, new_end), "start": (start, start), "end": (new_end, new_end)}
        self.set_selection_range(*ranges.get(mode, preserved))
