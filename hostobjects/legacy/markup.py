"""Where Internet Explorer takes markup for a tag name, and a property's name for an attribute's."""

from __future__ import annotations

from hostobjects.dom import document_members, element_attributes
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.idl import Current, NullToEmpty, Partial
from hostobjects.legacy.conditional_comments import reveal
from hostobjects.parsing import markup_members
from hostobjects.parsing.fragments import parse_fragment
from hostobjects.window.scope import GlobalScope

documents = Partial("Document", profile="ie7")
elements = Partial("HTMLElement", profile="ie7")

_ATTRIBUTE_NAMES = {
    "classname": "class",
    "htmlfor": "for",
    "httpequiv": "http-equiv",
    "acceptcharset": "accept-charset",
}


@documents.method
def create_element(self: Document, tag: str) -> Element:
    """`tag` may be a start tag with attributes, which was the only way to give a new control a name."""
    if not (self.is_html and tag.lstrip().startswith("<")):
        return document_members.create_element(self, tag)
    # Any element may stand in a template, table cells too.
    parsed = next(parse_fragment(new_element(self, "template"), tag).child_elements(), None)
    if parsed is None:
        return document_members.create_element(self, tag.strip("</> "))
    return new_element(self, parsed.local_name, parsed.namespace, dict(parsed.attrs))


@elements.getter
def inner_html(self: Element) -> str:
    return markup_members.inner_html(self)


@elements.setter
def set_inner_html(self: Element, markup: NullToEmpty) -> None:
    markup_members.set_inner_html(self, reveal(markup))


def _attribute_name(name: str) -> str:
    return _ATTRIBUTE_NAMES.get(name.lower(), name)


@elements.method
def get_attribute(self: Element, name: str) -> str | None:
    return element_attributes.get_attribute(self, _attribute_name(name))


@elements.method
def set_attribute(self: Element, scope: Current[GlobalScope], name: str, value: object) -> None:
    if name.startswith("on") and getattr(value, "is_callable", False):
        self.set_handler(name[2:], value)
    else:
        element_attributes.set_attribute(self, _attribute_name(name), scope.realm.convert(value, str))


@elements.method
def remove_attribute(self: Element, name: str) -> bool:
    was_present = get_attribute(self, name) is not None
    element_attributes.remove_attribute(self, _attribute_name(name))
    return was_present
