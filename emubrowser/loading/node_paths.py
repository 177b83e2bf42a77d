"""XPath over the live DOM, for paths that were taken from a snapshot and so may lead into frames."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hostobjects import xpath
from hostobjects.dom.element import Element
from hostobjects.idl import DOMException, Thrown

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node
    from hostobjects.window.window import Window

_STEP_INTO_FRAME = re.compile(r"""([^("'|]*?/i?frame(?:\[[^][]*\])*)(/.+)""", re.DOTALL)


def nodes_at(path: str, document: Document) -> list[Node]:
    """Raises DOMException for anything but a path to nodes."""
    try:
        found = xpath.evaluate(path, document)
    except TypeError as error:
        raise DOMException(str(error), "SyntaxError") from None
    if not isinstance(found, list):
        raise DOMException("it gives a value instead of nodes", "SyntaxError")
    if not found and (steps := _STEP_INTO_FRAME.fullmatch(path)):
        for container in nodes_at(steps[1], document):
            if isinstance(container, Element) and container.content_navigable is not None:
                found += nodes_at(steps[2], container.content_navigable.document)
    return found


def offer_get_node_by_xpath(window: Window) -> None:
    """The page can call it too, so it gives nothing of another origin."""

    def get_node_by_xpath(path: object = "", *_: object) -> Node | None:
        try:
            nodes = nodes_at(str(path), window.document)
        except DOMException as error:
            raise Thrown(error) from None
        return next((node for node in nodes if window.can_script(node.node_document.window or window)), None)

    window.realm.show_named(window, "getNodeByXPath", lambda: get_node_by_xpath)
