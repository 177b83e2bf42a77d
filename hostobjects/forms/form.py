"""https://html.spec.whatwg.org/multipage/forms.html#the-form-element"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, filterfalse
from typing import TYPE_CHECKING, Any

from hostobjects.dom.collections import HTMLCollection, LiveNodeList, Search
from hostobjects.dom.element import Element
from hostobjects.dom.lookup import compare_positions
from hostobjects.events.dispatch import fire
from hostobjects.forms.button import ENCODING_TYPES, METHODS, URLENCODED
from hostobjects.forms.control import FormControl, validate
from hostobjects.forms.owner import FormHints, form_owner, owned_elements
from hostobjects.html.attached import attached
from hostobjects.html.element import HTMLElement
from hostobjects.html.hyperlink import LINK_RELATIONS
from hostobjects.html.reflection import reflect_bool, reflect_enum, reflect_string, reflect_tokens, reflect_url
from hostobjects.idl import UNDEFINED, DOMException, Undefined, attribute, interface, method, same_object

if TYPE_CHECKING:
    from hostobjects.host import Navigable


class _ControlSearch(Search):
    def __init__(self, form: HTMLFormElement) -> None:
        super().__init__(form, self._search, keys=("id", "name", "form", "type"))
        self._form, self._hints = form, attached(form.node_document.world, FormHints)
        self._members: set[Element] = set()

    def _search(self) -> list[Element]:
        found = list(filterfalse(_is_image_button, owned_elements(self._form)))
        self._members = set(found)
        return found

    def _absorb(self, moved: Iterable[Element], edited: Iterable[Element]) -> bool:
        """Controls may join at the end. Other elements matter only where `form` attributes may name them."""
        if self._hints.named_forms:
            return super()._absorb(moved, edited)
        assert self._nodes is not None
        joining, last = [], self._nodes[-1] if self._nodes else None
        for each in dict.fromkeys(chain(moved, edited)):
            if each is self._form or each in self._members:
                return False
            if getattr(each, "form_control", None) and form_owner(each) is self._form and not _is_image_button(each):
                if last is not None and not compare_positions(last, each) & each.DOCUMENT_POSITION_FOLLOWING:
                    return False
                joining.append(last := each)
        if joining:
            self._nodes = self._nodes + joining  # A new list, by which the index of names knows to start afresh.
            self._members.update(joining)
        return True


def _names_of(element: Element) -> list[str]:
    return [name for name in (element.attrs.get("id"), element.attrs.get("name")) if name]


@interface()
class RadioNodeList(LiveNodeList):
    """https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#radionodelist"""

    def _radios(self) -> list[Any]:
        return [each for each in self.items() if getattr(each, "type", None) == "radio"]

    @attribute
    def value(self) -> str:
        return next((radio.value for radio in self._radios() if radio.checked), "")

    @value.setter
    def value(self, value: str) -> None:
        if (found := next((radio for radio in self._radios() if radio.value == value), None)) is not None:
            found.checked = True


@interface()
class HTMLFormControlsCollection(HTMLCollection):
    """https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmlformcontrolscollection"""

    def __init__(self, form: HTMLFormElement) -> None:
        super().__init__(form, _ControlSearch(form))
        self._form = form
        self._groups: dict[tuple[str, bool], RadioNodeList] = {}
        self._indexed: object = None
        self._by_name: dict[str, list[Element]] = {}

    def _controls_named(self, name: str) -> list[Element]:
        if (controls := self.items()) is not self._indexed:
            self._indexed, self._by_name = controls, {}
            for each in controls:
                for key in set(_names_of(each)):
                    self._by_name.setdefault(key, []).append(each)
        return self._by_name.get(name, [])

    def _images_named(self, name: str) -> list[Element]:
        return [each for each in owned_elements(self._form, images=True) if name in _names_of(each)]

    def look_up(self, name: str, images: bool = False) -> Element | RadioNodeList | None:
        if name not in attached(self._form.node_document.world, FormHints).names:
            return None
        find: Callable[[str], list[Element]] = self._images_named if images else self._controls_named
        if len(found := find(name)) <= 1:
            return found[0] if found else None
        if (name, images) not in self._groups:
            self._groups[name, images] = RadioNodeList(self._form, lambda: find(name))
        return self._groups[name, images]

    @method
    def named_item(self, name: str) -> Any:
        return self.look_up(name)

    def named_value(self, name: str) -> Any:
        found = self.look_up(name)
        return UNDEFINED if found is None else found


def _is_image_button(element: Any) -> bool:
    return bool(element.local_name == "input" and element.type == "image")


@interface(tags="form", override_builtins=True)
class HTMLFormElement(HTMLElement):
    exposes_name = True
    has_strays = False
    """Whether the parser gave the form elements that lie outside it."""
    planned_target: Navigable | None = None
    """Where the form was sent during this task. A submit button's own submission cancels that one."""
    is_building_entries = False
    is_firing_submit = False
    _is_resetting = False

    accept_charset = reflect_string("accept-charset")
    action = reflect_url("action", or_document=True)
    autocomplete = reflect_enum("autocomplete", "on off", "on")
    enctype = reflect_enum("enctype", ENCODING_TYPES, URLENCODED)
    encoding = reflect_enum("enctype", ENCODING_TYPES, URLENCODED)
    method_ = reflect_enum("method", METHODS, "get")
    name = reflect_string("name")
    no_validate = reflect_bool("novalidate")
    target = reflect_string("target")
    rel = reflect_string("rel")
    rel_list = reflect_tokens("rel", LINK_RELATIONS)

    def created(self, by_parser: bool) -> None:
        self._past_names: dict[str, Element] = {}

    def controls(self) -> list[FormControl]:
        return [each.form_control for each in owned_elements(self)]

    def default_button(self) -> HTMLElement | None:
        return next((each for each in owned_elements(self) if getattr(each, "is_submit_button", False)), None)

    @property
    def is_valid(self) -> bool:
        return not any(each.will_validate and each.problems() for each in self.controls())

    @attribute
    @same_object
    def elements(self) -> HTMLFormControlsCollection:
        return HTMLFormControlsCollection(self)

    @attribute
    def length(self) -> int:
        return len(self.elements.items())

    def indexed_length(self) -> int:
        return self.length

    def indexed_item(self, index: int) -> Element:
        return self.elements.items()[index]

    def named_keys(self) -> list[str]:
        elements = *self.elements.items(), *owned_elements(self, images=True)
        past = [name for name, element in self._past_names.items() if form_owner(element) is self]
        return list(dict.fromkeys([*(name for each in elements for name in _names_of(each)), *past]))

    def named_value(self, name: str) -> Element | RadioNodeList | Undefined:
        """Asked before every property of the form is read, so the usual answer must be quick."""
        if name not in attached(self.node_document.world, FormHints).names:
            return UNDEFINED
        found = self.elements.look_up(name)
        if found is None:
            found = self.elements.look_up(name, images=True)
        if isinstance(found, Element):
            self._past_names[name] = found
        elif found is None and (found := self._past_names.get(name)) is not None and form_owner(found) is not self:
            del self._past_names[name]
            found = None
        return UNDEFINED if found is None else found

    @method
    def check_validity(self) -> bool:
        return validate(self.controls(), report=False)

    @method
    def report_validity(self) -> bool:
        return validate(self.controls(), report=True)

    @method
    def submit(self) -> None:
        from hostobjects.forms.submission import submit

        submit(self, None)

    @method
    def request_submit(self, submitter: HTMLElement | None = None) -> None:
        from hostobjects.forms.submission import submit_if_allowed

        self.check_submitter(submitter)
        submit_if_allowed(self, submitter)

    def check_submitter(self, submitter: HTMLElement | None) -> None:
        if submitter is not None and not getattr(submitter, "is_submit_button", False):
            raise TypeError("the submitter is not a submit button")
        if submitter is not None and form_owner(submitter) is not self:
            raise DOMException("the submitter belongs to another form", "NotFoundError")

    @method
    def reset(self) -> None:
        if self._is_resetting:
            return
        self._is_resetting = True
        try:
            if fire(self, "reset", bubbles=True, cancelable=True):
                for control in self.controls():
                    control.reset_state()
        finally:
            self._is_resetting = False
