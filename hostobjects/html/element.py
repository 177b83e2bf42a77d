"""What all HTML elements have. https://html.spec.whatwg.org/multipage/dom.html#htmlelement"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.html.direction import directionality_of
from hostobjects.html.reflection import keyword_of, reflect_bool, reflect_enum, reflect_string, set_flag
from hostobjects.idl import DOMException, attribute, interface, method, named
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.events.event import Event
    from hostobjects.forms.control import FormControl

T = TypeVar("T")

_EDITABLE_STATES = {"": "true", "true": "true", "false": "false", "plaintext-only": "plaintext-only"}
_CAPITALIZATIONS = {"off": "none", "none": "none", "words": "words", "characters": "characters"}


def nearest(node: Node, kind: type[T]) -> T | None:
    """The closest ancestor of this class."""
    parent = node.parent_node
    while parent is not None and not isinstance(parent, kind):
        parent = parent.parent_node
    return parent


def html_children(parent: Node, *local_names: str) -> Iterator[HTMLElement]:
    return (each for each in parent.children() if isinstance(each, HTMLElement) and each.local_name in local_names)


def html_descendants(root: Node, *local_names: str) -> Iterator[HTMLElement]:
    return (each for each in root.descendants() if isinstance(each, HTMLElement) and each.local_name in local_names)


@interface(
    tags="abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption figure "
    "footer header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search "
    "section small strike strong sub summary sup tt u var wbr"
)
class HTMLElement(Element):
    form_control: FormControl | None = None
    """What takes part in a form for this element: itself, or a custom element's internals."""
    is_popover_open = False
    _is_clicking = False

    title = reflect_string("title")
    lang = reflect_string("lang")
    dir = reflect_enum("dir", "ltr rtl auto")
    inert = reflect_bool("inert")
    access_key = reflect_string("accesskey")
    enter_key_hint = reflect_enum("enterkeyhint", "enter done go next previous search send")
    input_mode = reflect_enum("inputmode", "none text tel url email numeric decimal search")

    @property
    def directionality(self) -> str:
        return directionality_of(self)

    @property
    def is_disabled(self) -> bool:
        return self.form_control is not None and self.form_control.is_switched_off

    @property
    def can_be_disabled(self) -> bool:
        return self.form_control is not None and self.form_control.heeds_disabled

    @property
    def is_valid(self) -> bool | None:
        control = self.form_control
        return not control.problems() if control is not None and control.will_validate else None

    @property
    def is_read_write(self) -> bool:
        return bool(self.is_content_editable)

    def _inherited_switch(self, key: str, on: tuple[str, ...], off: str) -> bool | None:
        """The state given by the closest element, from this one up, whose attribute has a known keyword."""
        node: Node | None = self
        while node is not None:
            if isinstance(node, HTMLElement) and ((value := keyword_of(node, key)) in on or value == off):
                return value != off
            node = node.parent_node
        return None

    @attribute
    def translate(self) -> bool:
        return self._inherited_switch("translate", ("", "yes"), "no") is not False

    @translate.setter
    def translate(self, value: bool) -> None:
        self.set_attr("translate", "yes" if value else "no")

    @attribute
    def spellcheck(self) -> bool:
        return self._inherited_switch("spellcheck", ("", "true"), "false") is not False

    @spellcheck.setter
    def spellcheck(self, value: bool) -> None:
        self.set_attr("spellcheck", "true" if value else "false")

    @attribute
    def writing_suggestions(self) -> str:
        return "false" if self._inherited_switch("writingsuggestions", ("", "true"), "false") is False else "true"

    @writing_suggestions.setter
    def writing_suggestions(self, value: str) -> None:
        self.set_attr("writingsuggestions", value)

    @attribute
    def autocapitalize(self) -> str:
        value = keyword_of(self, "autocapitalize")
        if not value and self.form_control is not None and (form := self.form_control.form) is not None:
            value = keyword_of(form, "autocapitalize")
        return _CAPITALIZATIONS.get(value, "sentences") if value else ""

    @autocapitalize.setter
    def autocapitalize(self, value: str) -> None:
        self.set_attr("autocapitalize", value)

    @attribute
    def autocorrect(self) -> bool:
        if self.local_name == "input" and keyword_of(self, "type") in ("url", "email", "password"):
            return False
        form = None if self.form_control is None or "autocorrect" in self.attrs else self.form_control.form
        return keyword_of(form or self, "autocorrect") != "off"

    @autocorrect.setter
    def autocorrect(self, value: bool) -> None:
        self.set_attr("autocorrect", "on" if value else "off")

    @attribute
    def draggable(self) -> bool:
        if (value := keyword_of(self, "draggable")) in ("true", "false"):
            return value == "true"
        return self.local_name == "img" or (self.local_name == "a" and "href" in self.attrs)

    @draggable.setter
    def draggable(self, value: bool) -> None:
        self.set_attr("draggable", "true" if value else "false")

    @attribute
    def hidden(self) -> bool | str:
        return "until-found" if keyword_of(self, "hidden") == "until-found" else "hidden" in self.attrs

    @hidden.setter
    def hidden(self, value: object) -> None:
        if isinstance(value, str) and ascii_lower(value) == "until-found":
            self.set_attr("hidden", "until-found")
        else:
            is_nan = value != value
            set_flag(self, "hidden", bool(value) and not is_nan)

    @attribute
    def content_editable(self) -> str:
        return _EDITABLE_STATES.get(ascii_lower(self.attrs.get("contenteditable", "inherit")), "inherit")

    @content_editable.setter
    def content_editable(self, value: str) -> None:
        if (state := ascii_lower(value)) == "inherit":
            self.remove_attr("contenteditable")
        elif state in _EDITABLE_STATES.values():
            self.set_attr("contenteditable", state)
        else:
            raise DOMException(f"'{value}' is not true, false, plaintext-only or inherit", "SyntaxError")

    @attribute
    def is_content_editable(self) -> bool:
        state = self._inherited_switch("contenteditable", ("", "true", "plaintext-only"), "false")
        return self.is_connected and getattr(self.node_document, "in_design_mode", False) if state is None else state

    @method
    @named("click")
    def synthesize_click(self, cause: Event | None = None) -> None:
        """https://html.spec.whatwg.org/multipage/interaction.html#dom-click"""
        if self._is_clicking or (self.is_disabled and self.local_name != "fieldset"):
            return
        from hostobjects.html.clicks import fire_click

        self._is_clicking = True
        try:
            fire_click(self, cause)
        finally:
            self._is_clicking = False

    @property
    def has_activation_behavior(self) -> bool:
        return self.local_name == "summary"

    def activate(self, event: Event) -> None:
        """https://html.spec.whatwg.org/multipage/interactive-elements.html#the-summary-element"""
        details = self.parent_node
        if not isinstance(details, HTMLElement) or details.local_name != "details":
            return
        if next(html_children(details, "summary")) is self:
            set_flag(details, "open", "open" not in details.attrs)


@interface(tags="*")
class HTMLUnknownElement(HTMLElement):
    pass
