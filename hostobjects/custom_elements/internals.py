"""https://html.spec.whatwg.org/multipage/custom-elements.html#the-elementinternals-interface"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

from hostobjects.custom_elements.reactions import Reactions
from hostobjects.dom.mutation import shadow_including_subtree
from hostobjects.forms.control import Entries, FormControl, Problems, normalize_newlines
from hostobjects.forms.label import labels_of
from hostobjects.html.aria import ARIA_ATTRIBUTES
from hostobjects.html.reflection import note_state_change
from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    DOMException,
    PlatformObject,
    USVString,
    attribute,
    interface,
    method,
    named,
    same_object,
)
from hostobjects.idl.members import Family

if TYPE_CHECKING:
    from hostobjects.dom.collections import NodeList
    from hostobjects.dom.element import Element
    from hostobjects.dom.fragment import ShadowRoot
    from hostobjects.files.blob import File
    from hostobjects.forms.control import ValidityState
    from hostobjects.forms.form import HTMLFormElement
    from hostobjects.forms.form_data import FormData
    from hostobjects.html.element import HTMLElement
    from hostobjects.window.window import Window


class ValidityStateFlags(TypedDict, total=False):
    value_missing: bool
    type_mismatch: bool
    pattern_mismatch: bool
    too_long: bool
    too_short: bool
    range_underflow: bool
    range_overflow: bool
    step_mismatch: bool
    bad_input: bool
    custom_error: bool


class CustomControl(FormControl):
    """A form-associated custom element's part in its form."""

    is_labelable = True
    value: str | File | Entries | None = None

    def __init__(self, element: HTMLElement) -> None:
        self.element = element
        self.declared_problems: Problems = {}

    def problems(self) -> Problems:
        return self.declared_problems

    def append_entries(self, entries: Entries, submitter: HTMLElement | None, encoding: str) -> None:
        if isinstance(self.value, list):
            entries += self.value
        elif self.value is not None and (name := self.element.attrs.get("name")):
            entries.append((name, self.value))

    def reset_state(self) -> None:
        self.element.node_document.world.watcher(Reactions).enqueue_callback(self.element, "formResetCallback")


@same_object
def control_of(element: Any) -> CustomControl:
    return CustomControl(element)


def attach(element: Any) -> ElementInternals:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#dom-attachinternals"""
    definition = element.custom_definition
    if definition is None or not definition.is_autonomous or "internals" in definition.disabled_features:
        raise DOMException("only an autonomous custom element can have internals", "NotSupportedError")
    if element.has_internals:
        raise DOMException("the element's internals are already attached", "NotSupportedError")
    element.has_internals = True
    return ElementInternals(element, control_of(element) if definition.is_form_associated else None)


def _read_aria(self: ElementInternals, name: str) -> str | None:
    return self.default_semantics.get(name)


def _write_aria(self: ElementInternals, name: str, value: str | None) -> None:
    self.default_semantics[name] = value


def _read_relation(self: ElementInternals, name: str) -> object:
    return self.default_relations.get(name)


def _write_related_element(self: ElementInternals, name: str, value: Element | None) -> None:
    self.default_relations[name] = value


def _write_related_elements(self: ElementInternals, name: str, value: list[Element] | None) -> None:
    self.default_relations[name] = value


_RELATIONS = "Controls", "DescribedBy", "Details", "ErrorMessage", "FlowTo", "LabelledBy"


@interface()
class ElementInternals(PlatformObject):
    aria_states = Family(list(ARIA_ATTRIBUTES), _read_aria, _write_aria)
    aria_element = Family(["ariaActiveDescendantElement"], _read_relation, _write_related_element)
    aria_elements = Family([f"aria{name}Elements" for name in _RELATIONS], _read_relation, _write_related_elements)

    def __init__(self, element: HTMLElement, control: CustomControl | None) -> None:
        self._element, self._optional_control = element, control
        self.default_semantics: dict[str, str | None] = {}
        self.default_relations: dict[str, object] = {}

    @property
    def _control(self) -> CustomControl:
        if self._optional_control is None:
            raise DOMException("the element is not form-associated", "NotSupportedError")
        return self._optional_control

    @attribute
    def shadow_root(self) -> ShadowRoot | None:
        root = self._element.shadow
        return root if root is not None and root.is_available_to_internals else None

    @attribute
    @same_object
    def states(self) -> CustomStateSet:
        return CustomStateSet(self._element)

    @method
    def set_form_value(self, value: File | FormData | USVString | None, state: object = None) -> None:
        """`state` is for restoring a form from history, which never happens."""
        entries = getattr(value, "entries", None)
        self._control.value = value if entries is None else list(entries)  # type: ignore[assignment]

    @method
    def set_validity(
        self,
        flags: ValidityStateFlags = {},  # noqa: B006
        message: str = "",
        anchor: HTMLElement | None = None,
    ) -> None:
        control = self._control
        problems = {flag: normalize_newlines(message) for flag, is_set in flags.items() if is_set}
        if problems and not message:
            raise TypeError("an invalid element needs a message")
        control.declared_problems = problems
        note_state_change(self._element)
        if anchor is not None and anchor not in shadow_including_subtree(self._element):
            raise DOMException("the anchor is not inside the element", "NotFoundError")

    @attribute
    def form(self) -> HTMLFormElement | None:
        return self._control.form

    @attribute
    def will_validate(self) -> bool:
        return self._control.will_validate

    @attribute
    def validity(self) -> ValidityState:
        return self._control.validity

    @attribute
    def validation_message(self) -> str:
        return next(iter(self._control.problems().values()), "")

    @attribute
    def labels(self) -> NodeList:
        return labels_of(self._control.element)

    @method
    def check_validity(self) -> bool:
        return self._control.check_validity()

    @method
    def report_validity(self) -> bool:
        return self._control.report_validity()


@interface()
class CustomStateSet(PlatformObject):
    """https://html.spec.whatwg.org/multipage/custom-elements.html#customstateset"""

    def __init__(self, element: HTMLElement) -> None:
        self._element = element
        self._states: dict[str, None] = {}
        element.custom_states = self._states

    @attribute
    def size(self) -> int:
        return len(self._states)

    @method
    def has(self, state: str) -> bool:
        return state in self._states

    @method
    def add(self, state: str) -> CustomStateSet:
        self._states[state] = None
        note_state_change(self._element)
        return self

    @method
    def delete(self, state: str) -> bool:
        note_state_change(self._element)
        return self._states.pop(state, UNDEFINED) is None

    @method
    def clear(self) -> None:
        self._states.clear()
        note_state_change(self._element)

    @method
    def for_each(self, callback: Callback, this: object = UNDEFINED) -> None:
        for state in list(self._states):
            callback.call(state, state, self, this=this)

    def _iterator(self, window: Window, kind: str) -> object:
        """Departure: it runs over a copy, so it does not see later changes."""
        copy: Any = window.realm.intrinsic("Set").construct(list(self._states))
        return copy.get(kind).call(this=copy)

    @method
    def entries(self, scope: Current[Window]) -> object:
        return self._iterator(scope, "entries")

    @method
    def values(self, scope: Current[Window]) -> object:
        return self._iterator(scope, "values")

    keys = values

    @method
    @named("@@iterator")
    def iterate(self, scope: Current[Window]) -> object:
        return self.values(scope)
