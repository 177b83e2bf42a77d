"""https://html.spec.whatwg.org/multipage/input.html#the-input-element"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id
from hostobjects.dom.node import Node
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.event import Event
from hostobjects.forms import radio
from hostobjects.forms.button import ButtonControl
from hostobjects.forms.control import Entries, Problems
from hostobjects.forms.input_types import (
    ALL_TYPES,
    BUTTON_TYPES,
    CHECKABLE_TYPES,
    NUMERIC_TYPES,
    TEXT_TYPES,
    TYPED_TYPES,
    VALUE_MODE_TYPES,
    sanitize,
)
from hostobjects.forms.text_control import TextControl
from hostobjects.html.element import HTMLElement
from hostobjects.html.pending_loads import load_source
from hostobjects.html.reflection import (
    keyword_of,
    note_state_change,
    reflect_bool,
    reflect_string,
    reflect_unsigned,
    reflect_url,
)
from hostobjects.idl import DOMException, NullToEmpty, attribute, interface
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.files.blob import FileList


@interface(tags="input")
class HTMLInputElement(TextControl, ButtonControl):
    checkedness = False
    _type = "text"
    _is_check_dirty = False
    _is_mixed = False
    _carried_value: str | None = None
    """The default value as the previous type left it."""
    _files: FileList | None = None
    _before_click: tuple[bool, bool, list[HTMLInputElement]] = False, False, []

    accept = reflect_string("accept")
    alt = reflect_string("alt")
    default_checked = reflect_bool("checked")
    default_value = reflect_string("value")
    height = reflect_unsigned("height")
    width = reflect_unsigned("width")
    max = reflect_string("max")
    min = reflect_string("min")
    step = reflect_string("step")
    multiple = reflect_bool("multiple")
    pattern = reflect_string("pattern")
    size = reflect_unsigned("size", 20, positive=True)
    src = reflect_url("src")
    align = reflect_string("align")
    use_map = reflect_string("usemap")
    webkitdirectory = reflect_bool("webkitdirectory")

    def created(self, by_parser: bool) -> None:
        super().created(by_parser)
        self._read_type()
        if "checked" in self.attrs:
            self._set_checkedness(True)

    def _read_type(self) -> None:
        keyword = keyword_of(self, "type")
        self._type = keyword if keyword in ALL_TYPES else "text"
        self.is_labelable = self._type != "hidden"
        if self._type == "image":
            load_source(self, self.attrs.get("src"))

    def moved(self, old_parent: Node | None) -> None:
        super().moved(old_parent)
        self._claim_group()

    def connected(self) -> None:
        super().connected()
        self._claim_group()

    def disconnected(self) -> None:
        super().disconnected()
        self._claim_group()

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key in ("value", "min", "max", "step"):
            self._carried_value = None
        if key == "value":
            self.clamp_selection()
        elif key == "type":
            self._change_type()
        elif key == "checked" and not self._is_check_dirty:
            self._set_checkedness(new is not None)
        elif key in ("name", "form"):
            self._claim_group()
        elif key in ("min", "max", "step", "multiple") and self.dirty_value is not None:
            self.store_text(self.dirty_value)
        elif key == "src" and self._type == "image":
            load_source(self, new)

    def _change_type(self) -> None:
        """https://html.spec.whatwg.org/multipage/input.html#input-type-change"""
        had_selection, dirty = self.has_selection, self.dirty_value
        self._carried_value = self.text_value if self._type in VALUE_MODE_TYPES else None
        self._read_type()
        if dirty is not None and self._type in VALUE_MODE_TYPES:
            self.store_text(dirty)
        else:
            self.dirty_value = None
            if dirty and self._type != "file":
                self.set_attr("value", dirty)
        if self._type != "file":
            self._files = None
        if not had_selection:
            self.put_cursor(0)
        self.clamp_selection()
        self._claim_group()

    def copy_state_to(self, copy: Element, deep: bool) -> None:
        assert isinstance(copy, HTMLInputElement)
        copy.dirty_value, copy._is_check_dirty, copy._is_mixed = self.dirty_value, self._is_check_dirty, self._is_mixed
        copy._set_checkedness(self.checkedness)

    def reset_state(self) -> None:
        super().reset_state()
        self._is_check_dirty, self._files, self._carried_value = False, None, None
        self._set_checkedness("checked" in self.attrs)

    @attribute
    def type(self) -> str:
        return self._type

    @type.setter
    def type(self, value: str) -> None:
        self.set_attr("type", value)

    @property
    def text_value(self) -> str:
        if self.dirty_value is not None:
            return self.dirty_value
        if self._type in VALUE_MODE_TYPES:
            default = self.attrs.get("value", "") if self._carried_value is None else self._carried_value
            return sanitize(default, self._type, self.attrs)
        if self._type == "file":
            return f"C:\\fakepath\\{self._files.files[0].name}" if self._files and self._files.files else ""
        return self.attrs.get("value", "on" if self._type in CHECKABLE_TYPES else "")

    def store_text(self, text: str) -> None:
        self.dirty_value = sanitize(text, self._type, self.attrs)

    @attribute
    def value(self) -> str:
        return self.text_value

    @value.setter
    def value(self, value: NullToEmpty) -> None:
        if self._type in VALUE_MODE_TYPES:
            self.replace_text(value)
        elif self._type != "file":
            self.set_attr("value", value)
        elif value:
            raise DOMException("a file input can only be emptied", "InvalidStateError")
        else:
            self._files = None

    @attribute
    def files(self) -> FileList | None:
        if self._type == "file" and self._files is None:
            from hostobjects.files.blob import FileList

            self._files = FileList()
        return self._files

    @files.setter
    def files(self, value: FileList | None) -> None:
        if value is not None and self._type == "file":
            self._files = value

    @attribute
    def list_(self) -> HTMLElement | None:
        if "list" not in self.attrs or self._type not in VALUE_MODE_TYPES or self._type == "password":
            return None
        found = element_by_id(self.root(), self.attrs["list"])
        return found if isinstance(found, HTMLElement) and found.local_name == "datalist" else None

    def _set_checkedness(self, checked: bool) -> None:
        self.checkedness = checked
        note_state_change(self)
        self._claim_group()

    def _claim_group(self) -> None:
        if self.checkedness and self._type == "radio":
            radio.uncheck_rest_of_group(self)

    @attribute
    def checked(self) -> bool:
        return self.checkedness

    @checked.setter
    def checked(self, value: bool) -> None:
        self._is_check_dirty = True
        self._set_checkedness(value)

    @attribute
    def indeterminate(self) -> bool:
        return self._is_mixed

    @indeterminate.setter
    def indeterminate(self, value: bool) -> None:
        self._is_mixed = value
        note_state_change(self)

    def before_activation(self) -> None:
        checked_radios = radio.checked_in_group(self) if self._type == "radio" else []
        self._before_click = self.checkedness, self._is_mixed, checked_radios
        if self._type == "checkbox":
            self.checked, self._is_mixed = not self.checkedness, False
        elif self._type == "radio":
            self.checked = True

    def cancel_activation(self) -> None:
        checked, mixed, checked_radios = self._before_click
        if self._type in CHECKABLE_TYPES:
            self.checked, self._is_mixed = checked, mixed
        if self._type == "radio" and checked_radios and checked_radios[0] in radio.group_of(self):
            checked_radios[0].checked = True

    def activate(self, event: Event) -> None:
        if self._type in BUTTON_TYPES:
            self.press(resets=self._type == "reset")
        elif (
            self._type in CHECKABLE_TYPES
            and self.is_connected
            and not (self._type == "radio" and self._before_click[0])
        ):
            dispatch(self, Event("input", bubbles=True, composed=True))
            fire(self, "change", bubbles=True)

    def append_entries(self, entries: Entries, submitter: HTMLElement | None, encoding: str) -> None:
        name, type = self.attrs.get("name", ""), self._type
        if (type in BUTTON_TYPES and submitter is not self) or (type in CHECKABLE_TYPES and not self.checkedness):
            return
        if type == "image":
            entries += [(f"{name}.{axis}" if name else axis, "0") for axis in "xy"]
        elif name and type == "file":
            from hostobjects.files.blob import File

            chosen = self._files.files if self._files else ()
            entries += [(name, each) for each in chosen or [File(b"", "", "application/octet-stream")]]
        elif name:
            if type == "hidden" and ascii_lower(name) == "_charset_":
                entries.append((name, encoding))
            else:
                entries.append((name, self.attrs.get("value", "Submit") if type == "submit" else self.text_value))
            self.append_direction(entries)

    def own_problems(self) -> Problems:
        from hostobjects.forms.input_validation import problems_of

        return problems_of(self)

    @property
    def is_barred(self) -> bool:
        return self._type in ("hidden", "reset", "button", "image") or "readonly" in self.attrs

    @property
    def has_selection(self) -> bool:
        return self._type in TEXT_TYPES and self._type != "email"

    @property
    def takes_direction_from_value(self) -> bool:
        return self._type in TEXT_TYPES or self._type in ("hidden", "submit", "reset", "button")

    @property
    def is_submit_button(self) -> bool:
        return self._type in ("submit", "image")

    @property
    def is_checked(self) -> bool:
        return self.checkedness and self._type in CHECKABLE_TYPES

    @property
    def is_default(self) -> bool:
        return "checked" in self.attrs if self._type in CHECKABLE_TYPES else super().is_default

    @property
    def is_indeterminate(self) -> bool:
        return (
            not radio.checked_in_group(self) if self._type == "radio" else self._is_mixed and self._type == "checkbox"
        )

    @property
    def is_required(self) -> bool:
        return "required" in self.attrs and (self._type in TYPED_TYPES or self._type in ("checkbox", "radio", "file"))

    @property
    def is_read_write(self) -> bool:
        return self._type in TYPED_TYPES and self.is_mutable

    @property
    def shows_placeholder(self) -> bool:
        return (
            "placeholder" in self.attrs and (self._type in TEXT_TYPES or self._type == "number") and not self.text_value
        )

    @property
    def is_in_range(self) -> bool | None:
        if self._type not in NUMERIC_TYPES or not self.will_validate:
            return None
        from hostobjects.forms.ranges import ValueRange

        limits = ValueRange(self._type, self.attrs)
        if limits.lowest is None and limits.highest is None:
            return None
        return limits.problems(self.text_value).keys() <= {"step_mismatch"}
