"""Start the parts of the profile that must live in the engine, and make its ActiveX objects."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from hostobjects.dom.element import Element
from hostobjects.dom.node import Node
from hostobjects.idl import UNDEFINED, PlatformObject
from hostobjects.legacy.errors import CANNOT_CREATE_OBJECT, script_error

if TYPE_CHECKING:
    from hostobjects.window.window import Window

_REQUEST = re.compile(r"microsoft\.xmlhttp(\.1\.0)?|msxml2\.(server)?xmlhttp(\.(2\.6|[3-6]\.0))?|msxml\.xmlhttprequest")
_DOCUMENT = re.compile(
    r"microsoft\.(freethreaded)?xmldom(\.1\.0)?|msxml\.(freethreaded)?domdocument"
    r"|msxml2\.(freethreaded)?domdocument(\.(2\.6|3\.0|(?P<modern>[4-6]\.0)))?"
)


def start(window: Window) -> None:
    window.realm.glue("hostobjects.legacy", "jscript.js").call(partial(_create_object, window), _attribute_of, _is_xml)


def _create_object(window: Window, prog_id: str) -> PlatformObject:
    if _REQUEST.fullmatch(prog_id.lower()):
        from hostobjects.fetch.xhr import XMLHttpRequest

        return XMLHttpRequest(window)
    if match := _DOCUMENT.fullmatch(prog_id.lower()):
        from hostobjects.legacy.msxml import DOMDocument

        return DOMDocument(window, "XPath" if match["modern"] else "XSLPattern")
    raise script_error(window, CANNOT_CREATE_OBJECT, "Automation server can't create object")


def _attribute_of(node: object, name: str) -> object:
    if isinstance(node, Element) and node.node_document.is_html:
        return node.attrs.get(name.lower(), UNDEFINED)
    return UNDEFINED


def _is_xml(node: object) -> bool:
    return isinstance(node, Node) and not node.node_document.is_html
