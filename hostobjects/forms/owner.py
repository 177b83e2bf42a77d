"""Which form an element belongs to.

The owner is computed when asked for, so inserting and removing nodes costs forms nothing.
https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#association-of-controls-and-forms
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import Node
from hostobjects.dom.world import World
from hostobjects.html.attached import attached

if TYPE_CHECKING:
    from hostobjects.forms.form import HTMLFormElement


class FormHints:
    """What a page's controls have ever used. It spares forms most searches of the tree."""

    def __init__(self, world: World) -> None:
        self.names: set[str] = set()
        self.named_forms: set[str] = set()


def note_attributes(element: Element) -> None:
    """Call it when a control or image is made, and when its `id`, `name` or `form` changes."""
    attrs = element.attrs
    if "id" in attrs or "name" in attrs or "form" in attrs:
        hints = attached(element.node_document.world, FormHints)
        hints.names.update((attrs.get("id", ""), attrs.get("name", "")))
        if "form" in attrs:
            hints.named_forms.add(attrs["form"])


def _is_form(node: Any) -> bool:
    return getattr(node, "local_name", None) == "form" and node.namespace == HTML


def form_owner(element: Any) -> HTMLFormElement | None:
    owner: Any
    if "form" in element.attrs and element.is_connected and element.local_name != "img":
        owner = element_by_id(element.root(), element.attrs["form"])
        return owner if _is_form(owner) else None
    owner = getattr(element, "parser_form", None)
    if owner is None or owner.root() is not element.root():
        owner = element.parent_node
        while owner is not None and not _is_form(owner):
            owner = owner.parent_node
    return owner  # type: ignore[no-any-return]


def owned_elements(form: HTMLFormElement, images: bool = False) -> Iterator[Any]:
    """The form's listed elements, or its images, in tree order."""
    has_distant = form.attrs.get("id") in attached(form.node_document.world, FormHints).named_forms or form.has_strays
    node: Any
    for node in (form.root() if has_distant else form).descendant_elements():
        is_candidate = node.local_name == "img" if images else getattr(node, "form_control", None) is not None
        if is_candidate and form_owner(node) is form:
            yield node


class ParserAssociated(Element):
    """An element that the parser may tie to a form that is not its ancestor, as in `<table><form><tr><td><input>`."""

    parser_form: HTMLFormElement | None = None

    @property
    def form_owner(self) -> HTMLFormElement | None:
        return form_owner(self)

    def moved(self, old_parent: Node | None) -> None:
        if (form := self.parser_form) is not None:
            if old_parent is None and not form.contains_node(self):
                form.has_strays = True
            else:
                self.parser_form = None

    def disconnected(self) -> None:
        if self.parser_form is not None and self.parser_form.root() is not self.root():
            self.parser_form = None
