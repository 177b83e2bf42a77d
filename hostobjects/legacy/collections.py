"""Collections that can be called, as in `document.all("menu", 0)`, and that find elements by name as well as by ID."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from hostobjects.dom.collections import DescendantSearch, HTMLCollection, Search
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id
from hostobjects.dom.node import Node
from hostobjects.idl import (
    UNDEFINED,
    Partial,
    PlatformObject,
    Undefined,
    UnsignedLong,
    attribute,
    interface,
    method,
    named,
    same_object,
)

collections = Partial("HTMLCollection", "NodeList", "AllCollection", profile="ie7")
attribute_maps = Partial("NamedNodeMap", profile="ie7")
containers = Partial("Document", "HTMLElement", profile="ie7")
documents = Partial("Document", profile="ie7")
elements = Partial("HTMLElement", profile="ie7")
forms = Partial("HTMLFormElement", profile="ie7")
tables = Partial("HTMLTableElement", profile="ie7")


def _has_name(name: str) -> Callable[[Node], bool]:
    def test(node: Node) -> bool:
        return isinstance(node, Element) and name in (node.attrs.get("id"), node.attrs.get("name"))

    return test


def named_descendants(root: Node, name: str) -> Search:
    """One search for each name, because old pages say `document.all.name` again and again."""
    searches: dict[str, Search] = vars(root).setdefault("searches_by_name", {})
    if name not in searches:
        searches[name] = DescendantSearch(root, _has_name(name), ("id", "name"))
    return searches[name]


@interface("HTMLAllCollection", exposed="none", profile="ie7")
class AllCollection(PlatformObject):
    """An element's or a document's descendants. Any of them can be found by its `name`."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.items = DescendantSearch(root, lambda element: True).current

    @attribute
    def length(self) -> int:
        return len(self.items())

    def indexed_length(self) -> int:
        return self.length

    def indexed_item(self, index: int) -> Element:
        element: Element = self.items()[index]
        return element

    @method
    def named_item(self, name: str) -> Element | HTMLCollection | None:
        search = named_descendants(self.root, name)
        found = search.current()
        return HTMLCollection(self.root, search) if len(found) > 1 else next(iter(found), None)

    def named_keys(self) -> list[str]:
        return [name for each in self.items() if (name := each.attrs.get("id") or each.attrs.get("name"))]

    def named_value(self, name: str) -> object:
        found = self.named_item(name)
        return UNDEFINED if found is None else found


def _at(nodes: Sequence[Any], index: float) -> Any:
    return nodes[int(index)] if 0 <= index < len(nodes) else None


def _subset(collection: Any, test: Callable[[Any], bool]) -> HTMLCollection | None:
    root = getattr(collection, "root", None) or next((each.node_document for each in collection.items()), None)
    return root and HTMLCollection(root, lambda: filter(test, collection.items()))


@collections.method
def item(self: Any, key: float | str = 0, occurrence: float | Undefined = UNDEFINED) -> object:
    """By position or by name. Several elements of one name give a collection, unless `occurrence` picks one."""
    if not isinstance(key, str) or (key.isascii() and key.isdigit()):
        return _at(self.items(), float(key))
    if isinstance(self, AllCollection):
        found = named_descendants(self.root, key).current()
    else:
        found = list(filter(_has_name(key), self.items()))
    if occurrence is UNDEFINED and len(found) > 1:
        return _subset(self, _has_name(key))
    return _at(found, 0 if occurrence is UNDEFINED else occurrence)


@collections.method
def legacy_call(self: Any, key: float | str = 0, occurrence: float | Undefined = UNDEFINED) -> object:
    return item(self, key, occurrence)


@collections.method
def tags(self: Any, name: str) -> object:
    wanted = name.lower()
    return _subset(self, lambda node: isinstance(node, Element) and node.qualified_name.lower() == wanted) or self


@forms.method
@named("item")
def control(self: Any, key: float | str = 0, occurrence: float | Undefined = UNDEFINED) -> object:
    return item(self.elements, key, occurrence)


@tables.getter
@same_object
def cells(self: Any) -> HTMLCollection:
    return HTMLCollection(self, lambda: (cell for row in self.rows.items() for cell in row.cells.items()))


def named_global(document: Document, name: str) -> object:
    """A `name` makes a global variable, unless the element belongs to a form."""

    def find() -> list[Element]:
        return [each for each in named_descendants(document, name).current() if getattr(each, "form", None) is None]

    found = find()
    return HTMLCollection(document, find) if len(found) > 1 else found[0] if found else UNDEFINED


def _attribute_at(self: Any, key: UnsignedLong | str) -> object:
    return self.get_named_item(key) if isinstance(key, str) else self.item(key)


attribute_maps.members["legacy_call"] = _attribute_at


def _all_of(root: Node) -> AllCollection:
    state = vars(root)
    collection: AllCollection = state.get("all_descendants") or state.setdefault("all_descendants", AllCollection(root))
    return collection


@containers.getter
def all_(self: Node) -> AllCollection:
    return _all_of(self)


@elements.getter
def source_index(self: Element) -> int:
    return _all_of(self.node_document).items().index(self) if self.root() is self.node_document else -1


@documents.method
def get_element_by_id(self: Document, id: str) -> Element | None:
    """It also finds a `name`, and ignores case.

    Departure: an exact ID always wins, where Internet Explorer takes whichever comes first.
    """
    found = element_by_id(self, id)
    if found is None and id and self.is_html:
        found = next(iter(named_descendants(self, id).current()), None)
        lower = id.lower()
        found = found or next((element_by_id(self, each) for each in self.ids if each.lower() == lower), None)
    return found


@documents.method
def get_elements_by_name(self: Document, name: str) -> HTMLCollection:
    """It also finds an ID."""
    return HTMLCollection(self, named_descendants(self, name))
