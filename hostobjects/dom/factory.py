"""Make an element of the class that its name calls for."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from hostobjects.dom.element import Element
from hostobjects.dom.names import is_custom_element_name
from hostobjects.dom.namespaces import HTML, MATHML, SVG
from hostobjects.idl.catalog import catalog, interface_named

if TYPE_CHECKING:
    from hostobjects.dom.document import Document

_CATALOG_KEYS: dict[str | None, str] = {HTML: "html", SVG: "svg", MATHML: "mathml"}


@lru_cache(maxsize=2048)
def element_class(local_name: str, namespace: str | None) -> type[Element]:
    tags = catalog()["tags"].get(_CATALOG_KEYS.get(namespace, ""))
    if tags is None:
        return Element
    is_custom = namespace == HTML and is_custom_element_name(local_name)
    return interface_named(tags.get(local_name) or ("HTMLElement" if is_custom else tags["*"]))


def new_element(
    document: Document,
    local_name: str,
    namespace: str | None = HTML,
    attrs: dict[str, str] | None = None,
    by_parser: bool = False,
) -> Element:
    """A built-in element, which keeps `attrs`. Making it custom is left to `custom_elements`."""
    element = element_class(local_name, namespace)(document, local_name, namespace, {} if attrs is None else attrs)
    if element.has_tree_steps:
        element.created(by_parser)
    return element
