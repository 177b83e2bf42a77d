"""Submitting a term as a person would, so that the page's scripts and charset have their say."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from emubrowser.driving.controls import submits_on_enter
from emubrowser.driving.findings import Form
from emubrowser.driving.forms import SEARCH_WORDS, describe_forms, term_field
from emubrowser.driving.handlers import hears_clicks
from emubrowser.driving.labels import hints_of, is_ordinary_link, label_of, looks_clickable
from emubrowser.driving.waiting import let_pass
from emubrowser.errors import ActionError
from hostobjects.dom.element import Element
from hostobjects.forms.form import HTMLFormElement
from hostobjects.forms.text_control import TextControl

if TYPE_CHECKING:
    from emubrowser.driving.driver import Driver

_GO = re.compile(r"(?:go|ok|submit)\W*|确定|提交", re.IGNORECASE)
_UNDOES = re.compile(r"clear|close|cancel|reset|advanced|toggle|delete|remove|清|高级", re.IGNORECASE)
_LEVELS_AROUND, _MOST_NEIGHBOURS = 4, 200
_PAUSE_MS = 50


def search(driver: Driver, term: str, form: Form | str | None, field: str | None) -> None:
    box = _box(driver, form, field)
    if isinstance(form, Form) or (form is None and field is None):
        driver.forbid_writes()
    driver.fill_element(box, "the search box", term)
    let_pass(driver.agent, _PAUSE_MS)  # for the page to enable its button
    owner = box.form if isinstance(box, TextControl) else None
    if (owner is None or owner.default_button() is None) and (button := _button_near(box, owner)):
        driver.click_element(button)
        return
    driver.press_in(box, ["Enter"])
    if owner is not None and not submits_on_enter(owner):
        owner.request_submit()


def _box(driver: Driver, form: Form | str | None, field: str | None) -> Element:
    targets = driver.targets
    if form is None and field is None:
        form = next((each for each in describe_forms(targets) if each.kind == "search"), None)
        if form is None:
            raise ActionError("the page has no search form that is safe to submit unasked; name the form or its field")
    if isinstance(form, Form):
        if form.kind != "search":
            raise ActionError(f"a {form.kind!r} form is submitted only if it is named by a target")
        return targets.find(field or form.field or form.target, form.frame)
    if form is None:
        return targets.find(field or "")
    holder = targets.find(form)
    if field is None:
        inside = next((each for each in holder.descendant_elements() if isinstance(each, HTMLFormElement)), None)
        box = term_field(inside or holder)
    else:
        box = next((each for each in targets.matches(field) if _belongs(each, holder)), None)
    if box is None:
        raise ActionError(f"{form} has no {'text field' if field is None else f'field that matches {field}'}")
    return box


def _belongs(field: Element, holder: Element) -> bool:
    return holder.contains_node(field) or getattr(field, "form", None) is holder


def _button_near(box: Element, owner: HTMLFormElement | None) -> Element | None:
    """The nearest control that a script has made into the box's button."""
    holders = [*islice(box.ancestors(), _LEVELS_AROUND), owner]
    for holder in filter(None, holders):
        for each in islice(holder.descendant_elements(), _MOST_NEIGHBOURS):
            if _is_search_button(each) and not each.contains_node(box) and getattr(each, "form", owner) is owner:
                return each
    return None


def _is_search_button(element: Element) -> bool:
    is_control = looks_clickable(element) or (hears_clicks(element) and not isinstance(element, TextControl))
    if not is_control or is_ordinary_link(element):
        return False
    label = label_of(element)
    words = f"{label} {hints_of(element)}"
    return bool(SEARCH_WORDS.search(words) or _GO.fullmatch(label)) and not _UNDOES.search(words)
