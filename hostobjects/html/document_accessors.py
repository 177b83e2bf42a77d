"""What HTML adds to Document. https://html.spec.whatwg.org/multipage/dom.html#dom-tree-accessors"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom import mutation
from hostobjects.dom.collections import DescendantSearch, HTMLCollection, LiveNodeList
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.dom.validation import pre_insert
from hostobjects.html.element import HTMLElement, html_children, html_descendants
from hostobjects.idl import DOMException, NullToEmpty, Partial, attribute, same_object
from hostobjects.infra import collapse_whitespace

if TYPE_CHECKING:
    from hostobjects.html.all_collection import HTMLAllCollection

_document = Partial("Document")


def _root_named(document: Document, local_name: str, namespace: str = HTML) -> Element | None:
    root = document.root_element
    return root if root is not None and root.local_name == local_name and root.namespace == namespace else None


def _top_section(document: Document, *local_names: str) -> HTMLElement | None:
    root = _root_named(document, "html")
    return None if root is None else next(html_children(root, *local_names), None)


def body_of(document: Document) -> HTMLElement | None:
    return _top_section(document, "body", "frameset")


@_document.getter
def head(self: Document) -> HTMLElement | None:
    return _top_section(self, "head")


@_document.getter
def body(self: Document) -> HTMLElement | None:
    return body_of(self)


@_document.setter
def set_body(self: Document, value: HTMLElement | None) -> None:
    root, old = self.root_element, body_of(self)
    if value is None or value.local_name not in ("body", "frameset") or root is None:
        raise DOMException("the body must be a body or frameset, inside a root element", "HierarchyRequestError")
    if value is not old:
        pre_insert(root, value, old)
        if old is not None and old.parent_node is not None:
            mutation.remove(old)


def _title_element(document: Document) -> Element | None:
    if (svg := _root_named(document, "svg", SVG)) is None:
        return next(html_descendants(document, "title"), None)
    return next((each for each in svg.child_elements() if each.local_name == "title" and each.namespace == SVG), None)


@_document.getter
def title(self: Document) -> str:
    element = _title_element(self)
    return "" if element is None else collapse_whitespace(element.child_text())


@_document.setter
def set_title(self: Document, value: str) -> None:
    root, svg, element = self.root_element, _root_named(self, "svg", SVG), _title_element(self)
    if root is None or (svg is None and root.namespace != HTML):
        return
    if element is None:
        if (parent := svg or head(self)) is None:
            return
        element = new_element(self, "title", root.namespace)
        mutation.insert(parent, element, None if svg is None else svg.first_child)
    mutation.replace_with_text(element, value)


def _collection(*local_names: str, having: str | None = None) -> Any:
    def belongs(each: Element) -> bool:
        return each.local_name in local_names and each.namespace == HTML and (not having or having in each.attrs)

    def read(self: Document) -> HTMLCollection:
        return HTMLCollection(self, DescendantSearch(self, belongs, [having] if having else ()))

    read.__name__ = "_".join(("all", *local_names))
    return attribute(same_object(read))


def _body_colour(key: str) -> Any:
    def read(self: Document) -> str:
        element = body_of(self)
        return element.attrs.get(key, "") if element is not None and element.local_name == "body" else ""

    def write(self: Document, value: NullToEmpty) -> None:
        if (element := body_of(self)) is not None and element.local_name == "body":
            element.set_attr(key, value)

    return attribute(read, write)


_document.attributes(
    forms=_collection("form"),
    images=_collection("img"),
    links=_collection("a", "area", having="href"),
    anchors=_collection("a", having="name"),
    scripts=_collection("script"),
    embeds=_collection("embed"),
    plugins=_collection("embed"),
    applets=_collection(),
    fg_color=_body_colour("text"),
    bg_color=_body_colour("bgcolor"),
    link_color=_body_colour("link"),
    vlink_color=_body_colour("vlink"),
    alink_color=_body_colour("alink"),
)


@_document.getter
@same_object
def all_(self: Document) -> HTMLAllCollection:
    from hostobjects.html.all_collection import HTMLAllCollection

    return HTMLAllCollection(self)


@_document.method
def get_elements_by_name(self: Document, name: str) -> LiveNodeList:
    search = DescendantSearch(self, lambda each: each.attrs.get("name") == name and each.namespace == HTML, ["name"])
    return LiveNodeList(self, search)


@_document.getter
def dir(self: Document) -> str:
    return str(getattr(_root_named(self, "html"), "dir", ""))


@_document.setter
def set_dir(self: Document, value: str) -> None:
    if (root := _root_named(self, "html")) is not None:
        root.set_attr("dir", value)


@_document.getter
def hidden(self: Document) -> bool:
    return self.window is None or self.is_hidden


@_document.getter
def visibility_state(self: Document) -> str:
    return "hidden" if hidden(self) else "visible"


@_document.method
def clear(self: Document) -> None:
    """Like the next two, it is specified to do nothing."""


@_document.method
def capture_events(self: Document) -> None: ...


@_document.method
def release_events(self: Document) -> None: ...
