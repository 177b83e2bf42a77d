"""https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element"""

from __future__ import annotations

from hostobjects.dom import mutation
from hostobjects.dom.collections import HTMLCollection
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.validation import pre_insert
from hostobjects.forms.autocomplete import autocomplete_attribute
from hostobjects.forms.control import Entries, InteractiveControl, Problems
from hostobjects.forms.option import HTMLOptGroupElement, HTMLOptionElement
from hostobjects.forms.option_list import OptionList
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import note_state_change, reflect_bool, reflect_unsigned
from hostobjects.idl import DOMException, UnsignedLong, attribute, interface, method, same_object

_MAX_PADDED_LENGTH = 100_000


@interface()
class HTMLOptionsCollection(HTMLCollection):
    """https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmloptionscollection"""

    def __init__(self, select: HTMLSelectElement) -> None:
        super().__init__(select, select.option_list)
        self._select = select

    @attribute
    def length(self) -> int:
        return len(self.items())

    @length.setter
    def length(self, value: UnsignedLong) -> None:
        for option in self.items()[value:][::-1]:
            mutation.remove(option)
        if self.length < value <= _MAX_PADDED_LENGTH:
            padding = DocumentFragment(self._select.node_document)
            for _ in range(value - self.length):
                mutation.insert(padding, new_element(padding.node_document, "option"))
            mutation.insert(self._select, padding)

    def set_indexed(self, index: int, value: HTMLOptionElement | None) -> None:
        if value is None:
            self.remove(index)
        elif index < self.length:
            if (old := self.items()[index]) is not value:
                parent, following = old.parent_node or self._select, old.next_sibling
                mutation.remove(old)
                pre_insert(parent, value, following)
        elif index < _MAX_PADDED_LENGTH or index == self.length:
            self.length = index
            self.add(value)

    @method
    def add(self, element: HTMLOptionElement | HTMLOptGroupElement, before: HTMLElement | int | None = None) -> None:
        if element in self._select.ancestors():
            raise DOMException("the element contains the select", "HierarchyRequestError")
        following = (self.item(before) if before >= 0 else None) if isinstance(before, int) else before
        if following is not None and self._select not in following.ancestors():
            raise DOMException("the element to insert before is not in the select", "NotFoundError")
        if element is not following:
            pre_insert((following and following.parent_node) or self._select, element, following)

    @method
    def remove(self, index: int) -> None:
        if 0 <= index < self.length:
            mutation.remove(self.items()[index])

    @attribute
    def selected_index(self) -> int:
        return self._select.selected_index

    @selected_index.setter
    def selected_index(self, value: int) -> None:
        self._select.selected_index = value


@interface(tags="select")
class HTMLSelectElement(InteractiveControl):
    autocomplete = autocomplete_attribute()
    multiple = reflect_bool("multiple")
    required = reflect_bool("required")
    size = reflect_unsigned("size")

    def created(self, by_parser: bool) -> None:
        super().created(by_parser)
        self.option_list = OptionList(self)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == "multiple" and new is None:
            # Departure: as in Chromium, the first selected option stays.
            for option in [each for each in self.option_list.current() if each.selectedness][1:]:
                option.selectedness = False
        if key in ("multiple", "size"):
            self.option_list.recount()

    @property
    def is_drop_down(self) -> bool:
        return "multiple" not in self.attrs and self.size <= 1

    @property
    def is_required(self) -> bool:
        return "required" in self.attrs

    @property
    def is_barred(self) -> bool:
        return False

    @attribute
    def type(self) -> str:
        return "select-multiple" if self.multiple else "select-one"

    @attribute
    @same_object
    def options(self) -> HTMLOptionsCollection:
        return HTMLOptionsCollection(self)

    @attribute
    @same_object
    def selected_options(self) -> HTMLCollection:
        return HTMLCollection(self, self.option_list.selected)

    @attribute
    def length(self) -> int:
        return len(self.option_list.current())

    @length.setter
    def length(self, value: UnsignedLong) -> None:
        self.options.length = value

    def indexed_length(self) -> int:
        return self.length

    def indexed_item(self, index: int) -> HTMLOptionElement:
        return self.option_list.current()[index]

    def set_indexed(self, index: int, value: HTMLOptionElement | None) -> None:
        self.options.set_indexed(index, value)

    @method
    def item(self, index: UnsignedLong) -> HTMLOptionElement | None:
        return self.indexed_item(index) if index < self.length else None

    @method
    def named_item(self, name: str) -> Element | None:
        return self.options.named_item(name)

    @method
    def add(self, element: HTMLOptionElement | HTMLOptGroupElement, before: HTMLElement | int | None = None) -> None:
        self.options.add(element, before)

    @method
    def remove(self, *index: int) -> None:
        if index:
            self.options.remove(index[0])
        elif self.parent_node is not None:
            mutation.remove(self)

    @attribute
    def selected_index(self) -> int:
        return next((option.index for option in self.option_list.selected()), -1)

    @selected_index.setter
    def selected_index(self, value: int) -> None:
        self.option_list.select_only(self.item(value) if value >= 0 else None)

    @attribute
    def value(self) -> str:
        return next((option.value for option in self.option_list.selected()), "")

    @value.setter
    def value(self, value: str) -> None:
        self.option_list.select_only(next((each for each in self.option_list.current() if each.value == value), None))

    def reset_state(self) -> None:
        for option in self.option_list.current():
            option.selectedness, option.is_dirty = option.is_default, False
        self.option_list.recount()
        note_state_change(self)

    def _is_placeholder(self, option: HTMLOptionElement) -> bool:
        return self.is_drop_down and option.index == 0 and option.parent_node is self and not option.value

    def own_problems(self) -> Problems:
        is_missing = self.is_required and all(map(self._is_placeholder, self.option_list.selected()))
        return {"value_missing": "Please select an item in the list."} if is_missing else {}

    def append_entries(self, entries: Entries, submitter: HTMLElement | None, encoding: str) -> None:
        if self.name:
            entries += [(self.name, each.value) for each in self.option_list.selected() if not each.is_disabled]
