"""What in a page may lead somewhere that its markup does not tell."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from emubrowser.driving.handlers import has_script_href, hears_changes, hears_clicks
from emubrowser.driving.labels import href_of, is_ordinary_link, label_of, looks_clickable
from hostobjects.dom.element import Element
from hostobjects.forms.select import HTMLSelectElement

if TYPE_CHECKING:
    from emubrowser.driving.targets import Targets
    from hostobjects.dom.document import Document
    from hostobjects.forms.option import HTMLOptionElement

_NEVER_CLICKED = frozenset(["head", "script", "style", "noscript", "template", "textarea", "br", "iframe", "frame"])
_CLICKED_WITHOUT_A_NAME = frozenset(["li", "tr", "td", "img", "dd", "dt"])
_CONTAINERS = frozenset(["div", "nav", "ul", "ol", "table", "tbody"])
_WHOLE_PAGE = frozenset(["html", "body"])
_DIGITS = re.compile(r"\d+")


class Trial(NamedTuple):
    element: Element | None
    """To click, after choosing the option."""
    option: HTMLOptionElement | None = None
    family: Hashable = None
    """Trials of one family are alike, so that a few tell whether the rest are worth it. None is for one of a kind."""

    @property
    def subject(self) -> Element:
        subject = self.option or self.element
        assert subject is not None
        return subject

    @property
    def sort(self) -> str:
        """The same for a control on each turned page."""
        subject = self.subject
        code = subject.attrs.get("onclick", "")
        return _DIGITS.sub("", f"{subject.local_name} {_traits(subject)} {code} {label_of(subject)}")


class _Surroundings(NamedTuple):
    hears_clicks: bool
    hears_changes: bool
    region: object = None
    """The nearest ancestor that listens, or the id of a nearer container."""
    parent_traits: str = ""


def find_trials(targets: Targets) -> list[Trial]:
    """In the order of the documents."""
    documents = [frame.document for frame in targets.frames() if frame.window.runs_scripts]
    return [trial for document in documents for trial in _trials_in(document)]


def _trials_in(document: Document) -> Iterator[Trial]:
    outermost = list(filter(None, (document, document.window)))
    around = _Surroundings(any(map(hears_clicks, outermost)), any(map(hears_changes, outermost)))
    pending = [(each, around) for each in document.child_elements()]
    while pending:
        element, around = pending.pop()
        if element.local_name in _NEVER_CLICKED:
            continue
        if isinstance(element, HTMLSelectElement):
            yield from _menu_trials(element, around)
            continue
        listens, traits = hears_clicks(element), _traits(element) if around.hears_clicks else ""
        if has_script_href(element) or (listens and element.local_name not in _WHOLE_PAGE):
            yield Trial(element)
        elif around.hears_clicks:
            if is_ordinary_link(element):
                continue
            if (href_of(element) or "")[1:] in document.ids:
                yield Trial(element, family=(around.region, "#", element.attrs.get("class")))
                continue
            if looks_clickable(element):
                yield Trial(element)
            elif traits or element.local_name in _CLICKED_WITHOUT_A_NAME:
                yield Trial(element, family=(around.region, around.parent_traits, element.local_name, traits))
        if element.first_child is not None or element.shadow is not None:
            inside = _inside(element, around, listens)
            children = [*(element.shadow.child_elements() if element.shadow else ()), *element.child_elements()]
            pending += [(each, inside) for each in reversed(children)]


def _inside(element: Element, around: _Surroundings, listens: bool) -> _Surroundings:
    name, attrs = element.local_name, element.attrs
    region = _DIGITS.sub("", attrs["id"]) if name in _CONTAINERS and "id" in attrs else around.region
    changes = around.hears_changes or hears_changes(element)
    return _Surroundings(
        around.hears_clicks or listens, changes, element if listens else region, name + attrs.get("class", "")
    )


def _traits(element: Element) -> str:
    """What a listener further up could know the element by, without the numbers that set its like apart."""
    attrs = element.attrs
    names = [name for name in attrs if name in ("id", "class", "role", "href", "url") or name.startswith("data-")]
    return _DIGITS.sub("", " ".join([f"{name}={attrs[name]}" for name in names])) if names else ""


def _menu_trials(menu: HTMLSelectElement, around: _Surroundings) -> Iterator[Trial]:
    """A menu jumps by itself, or by the button after it."""
    button = menu.next_sibling
    while button is not None and not isinstance(button, Element):
        button = button.next_sibling
    if button is not None and not (hears_clicks(button) or has_script_href(button)):
        button = None
    if button or around.hears_changes or hears_changes(menu):
        yield from (Trial(button, option, menu) for option in menu.option_list.current() if not option.is_disabled)
