"""What all form controls share. https://html.spec.whatwg.org/multipage/form-control-infrastructure.html"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from hostobjects.dom.collections import LiveNodeList
from hostobjects.dom.node import Node
from hostobjects.events.dispatch import fire
from hostobjects.forms.owner import ParserAssociated, form_owner, note_attributes
from hostobjects.html.element import HTMLElement, html_children
from hostobjects.html.focus import autofocus, focus, is_focusable
from hostobjects.html.reflection import note_state_change, reflect_bool, reflect_string
from hostobjects.idl import PlatformObject, attribute, interface, method, same_object

if TYPE_CHECKING:
    from hostobjects.files.blob import File
    from hostobjects.forms.form import HTMLFormElement

Entries: TypeAlias = "list[tuple[str, str | File]]"
Problems: TypeAlias = dict[str, str]
"""The validity flags that are set, by their Python names, each with its message. The first is the one shown."""


def normalize_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_in_datalist(element: Node) -> bool:
    return any(isinstance(each, HTMLElement) and each.local_name == "datalist" for each in element.ancestors())


def _flag(name: str) -> Any:
    def read(self: ValidityState) -> bool:
        return name in self.control.problems()

    return attribute(read)


@interface()
class ValidityState(PlatformObject):
    def __init__(self, control: FormControl) -> None:
        self.control = control

    value_missing = _flag("value_missing")
    type_mismatch = _flag("type_mismatch")
    pattern_mismatch = _flag("pattern_mismatch")
    too_long = _flag("too_long")
    too_short = _flag("too_short")
    range_underflow = _flag("range_underflow")
    range_overflow = _flag("range_overflow")
    step_mismatch = _flag("step_mismatch")
    bad_input = _flag("bad_input")
    custom_error = _flag("custom_error")

    @attribute
    def valid(self) -> bool:
        return not self.control.problems()


class FormControl:
    """An element's part in a form. A built-in control is its own; a custom element's is its ElementInternals."""

    element: HTMLElement
    is_submittable = True
    is_labelable = False
    heeds_disabled = True

    def problems(self) -> Problems:
        return {}

    def append_entries(self, entries: Entries, submitter: HTMLElement | None, encoding: str) -> None:
        """Add what the control submits. It is not called for a disabled control."""

    def reset_state(self) -> None:
        """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-reset-control"""

    @property
    def is_switched_off(self) -> bool:
        """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-fe-disabled"""
        child: Node = self.element
        if not self.heeds_disabled or "disabled" in self.element.attrs:
            return self.heeds_disabled
        while (parent := child.parent_node) is not None:
            if (
                isinstance(parent, HTMLElement)
                and parent.local_name == "fieldset"
                and "disabled" in parent.attrs
                and next(html_children(parent, "legend"), None) is not child
            ):
                return True
            child = parent
        return False

    @property
    def is_barred(self) -> bool:
        """Whether the control's own kind or attributes keep it from being validated."""
        return "readonly" in self.element.attrs

    @attribute
    def form(self) -> HTMLFormElement | None:
        return form_owner(self.element)

    @attribute
    def will_validate(self) -> bool:
        return self.is_submittable and not (self.is_barred or self.is_switched_off or is_in_datalist(self.element))

    @attribute
    @same_object
    def validity(self) -> ValidityState:
        return ValidityState(self)

    @attribute
    def validation_message(self) -> str:
        return next(iter(self.problems().values()), "") if self.will_validate else ""

    @method
    def check_validity(self) -> bool:
        return validate([self], report=False)

    @method
    def report_validity(self) -> bool:
        return validate([self], report=True)


def validate(controls: list[FormControl], report: bool) -> bool:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#statically-validate-the-constraints"""
    invalid = [each.element for each in controls if each.will_validate and each.problems()]
    unhandled = [each for each in invalid if fire(each, "invalid", cancelable=True)]
    if report and (first := next(filter(is_focusable, unhandled), None)) is not None:
        focus(first)
    return not invalid


class ListedElement(HTMLElement, ParserAssociated, FormControl):
    """https://html.spec.whatwg.org/multipage/forms.html#category-listed"""

    custom_message = ""

    name = reflect_string("name")

    def created(self, by_parser: bool) -> None:
        self.element = self.form_control = self
        note_attributes(self)

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if key in ("id", "name", "form"):
            note_attributes(self)
            if key == "form":
                self.parser_form = None

    def own_problems(self) -> Problems:
        return {}

    def problems(self) -> Problems:
        return ({"custom_error": self.custom_message} if self.custom_message else {}) | self.own_problems()

    @method
    def set_custom_validity(self, message: str) -> None:
        self.custom_message = normalize_newlines(message)
        note_state_change(self)


def labels_attribute() -> Any:
    def read(self: HTMLElement) -> LiveNodeList | None:
        from hostobjects.forms.label import is_labelable, labels_of

        return labels_of(self) if is_labelable(self) else None

    return attribute(read)


class InteractiveControl(ListedElement):
    """A button, input, select or textarea."""

    is_labelable = True

    disabled = reflect_bool("disabled")
    labels = labels_attribute()

    def connected(self) -> None:
        if "autofocus" in self.attrs and self.node_document.window is not None:
            autofocus(self)
