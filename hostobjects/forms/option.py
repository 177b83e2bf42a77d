"""Options and what groups them. https://html.spec.whatwg.org/multipage/form-elements.html#the-option-element"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom import mutation
from hostobjects.dom.collections import HTMLCollection
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.dom.node import CDATA, ELEMENT, TEXT, Node
from hostobjects.html.element import HTMLElement, html_descendants
from hostobjects.html.reflection import note_state_change, reflect_bool, reflect_string
from hostobjects.idl import UNDEFINED, Current, Partial, Undefined, attribute, interface, same_object
from hostobjects.infra import collapse_whitespace, joined

if TYPE_CHECKING:
    from hostobjects.forms.form import HTMLFormElement
    from hostobjects.forms.option_list import OptionList
    from hostobjects.window.window import Window


@interface(tags="option")
class HTMLOptionElement(HTMLElement):
    selectedness = False
    is_dirty = False
    owner: OptionList | None = None
    can_be_disabled = True

    disabled = reflect_bool("disabled")
    default_selected = reflect_bool("selected")

    def created(self, by_parser: bool) -> None:
        self.selectedness = "selected" in self.attrs

    def find_owner(self) -> OptionList | None:
        """https://html.spec.whatwg.org/multipage/form-elements.html#option-element-nearest-ancestor-select"""
        groups = 0
        for each in self.ancestors():
            if isinstance(each, HTMLElement):
                groups += each.local_name == "optgroup"
                if each.local_name in ("select", "datalist", "hr", "option") or groups > 1:
                    return getattr(each, "option_list", None)
        return None

    def update_owner(self) -> None:
        old, new = self.owner, self.find_owner()
        if old is not new:
            self.owner = None
            if old is not None:
                old.removed(self)
            if new is not None:
                new.inserted(self)

    connected = disconnected = update_owner

    def moved(self, old_parent: Node | None) -> None:
        self.update_owner()

    def finished_parsing(self) -> None:
        if self.owner is not None and self.selected:
            self.owner.show_selection()

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if key == "selected" and not self.is_dirty and (old is None) != (new is None):
            self._select(new is not None)

    def _select(self, selected: bool) -> None:
        if self.owner is None:
            self.selectedness = selected
        else:
            self.owner.select(self, selected)
        note_state_change(self)

    @property
    def is_disabled(self) -> bool:
        parent = self.parent_node
        return "disabled" in self.attrs or (isinstance(parent, HTMLOptGroupElement) and parent.is_disabled)

    @property
    def is_default(self) -> bool:
        return "selected" in self.attrs

    @property
    def is_checked(self) -> bool:
        return self.selected

    @attribute
    def selected(self) -> bool:
        if self.owner is not None:
            self.owner.settle()
        return self.selectedness

    @selected.setter
    def selected(self, value: bool) -> None:
        self.is_dirty = True
        self._select(value)
        if self.owner is not None:
            self.owner.show_selection()

    @attribute
    def form(self) -> HTMLFormElement | None:
        return None if self.owner is None else self.owner.element.form

    @attribute
    def index(self) -> int:
        return 0 if self.owner is None else self.owner.index_of(self)

    @attribute
    def text(self) -> str:
        parts, pending = [], list[Any](self.children())[::-1]
        while pending:
            node = pending.pop()
            if node.node_type in (TEXT, CDATA):
                parts.append(node.data)
            elif node.node_type == ELEMENT and not (node.local_name == "script" and node.namespace in (HTML, SVG)):
                pending += list(node.children())[::-1]
        return collapse_whitespace(joined(parts))

    @text.setter
    def text(self, value: str) -> None:
        mutation.replace_with_text(self, value)

    @attribute
    def label(self) -> str:
        return self.text if (label := self.attrs.get("label")) is None else label

    @label.setter
    def label(self, value: str) -> None:
        self.set_attr("label", value)

    @attribute
    def value(self) -> str:
        return self.text if (value := self.attrs.get("value")) is None else value

    @value.setter
    def value(self, value: str) -> None:
        self.set_attr("value", value)


_option = Partial("HTMLOptionElement")


@_option.factory("Option")
def new_option(
    scope: Current[Window],
    text: str = "",
    value: str | Undefined = UNDEFINED,
    default_selected: bool = False,
    selected: bool = False,
) -> Element:
    attrs = ({} if value is UNDEFINED else {"value": value}) | ({"selected": ""} if default_selected else {})
    option = new_element(scope.document, "option", attrs=attrs)
    assert isinstance(option, HTMLOptionElement)
    option.text, option.selectedness = text, selected
    return option


@interface(tags="optgroup")
class HTMLOptGroupElement(HTMLElement):
    can_be_disabled = True

    disabled = reflect_bool("disabled")
    label = reflect_string("label")

    @property
    def is_disabled(self) -> bool:
        return "disabled" in self.attrs

    def moved(self, old_parent: Node | None) -> None:
        for each in self.descendants():
            if isinstance(each, HTMLOptionElement):
                each.update_owner()


@interface(tags="selectedcontent")
class HTMLSelectedContentElement(HTMLElement):
    def connected(self) -> None:
        for each in self.ancestors():
            if isinstance(each, HTMLOptionElement | HTMLSelectedContentElement):
                return
            if (options := getattr(each, "option_list", None)) is not None:
                options.display = options.display or self
                return


@interface(tags="datalist")
class HTMLDataListElement(HTMLElement):
    @attribute
    @same_object
    def options(self) -> HTMLCollection:
        return HTMLCollection(self, lambda: html_descendants(self, "option"))
