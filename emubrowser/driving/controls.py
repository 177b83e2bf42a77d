"""What a person's choice does to a menu or a form."""

from __future__ import annotations

from collections.abc import Collection

from hostobjects.dom.element import Element
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.event import Event
from hostobjects.forms.form import HTMLFormElement
from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.input_types import TYPED_TYPES
from hostobjects.forms.option import HTMLOptionElement
from hostobjects.forms.select import HTMLSelectElement


def announce_change(control: Element) -> None:
    dispatch(control, Event("input", bubbles=True, composed=True))
    fire(control, "change", bubbles=True)


def choose(menu: HTMLSelectElement, options: Collection[HTMLOptionElement]) -> None:
    menu.option_list.select_only(None)
    for option in options:
        option.selected = True
    announce_change(menu)


def submit_by_default(form: HTMLFormElement, cause: Event) -> None:
    if (button := form.default_button()) is None:
        form.request_submit()
    else:
        button.synthesize_click(cause)


def submits_on_enter(form: HTMLFormElement) -> bool:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission"""
    fields = sum(isinstance(each, HTMLInputElement) and each.type in TYPED_TYPES for each in form.controls())
    return fields <= 1 or form.default_button() is not None
