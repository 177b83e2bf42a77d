"""`<?xml-stylesheet?>`. https://drafts.csswg.org/cssom/#requirements-on-user-agents-implementing-the-xml-stylesheet-processing-instruction"""

from __future__ import annotations

import re
from html import unescape
from typing import TYPE_CHECKING

from hostobjects.dom.character_data import ProcessingInstruction
from hostobjects.idl import Partial, same_object
from hostobjects.network import Request

if TYPE_CHECKING:
    from hostobjects.css.sheet import CSSStyleSheet
    from hostobjects.dom.node import Node

_PSEUDO_ATTRIBUTE = re.compile(r"""(?<![^\s])([\w-]++)\s*+=\s*+("[^"]*+"|'[^']*+')""")

instruction = Partial("ProcessingInstruction")


def pseudo_attributes(data: str) -> dict[str, str]:
    return {name: unescape(quoted[1:-1]) for name, quoted in _PSEUDO_ATTRIBUTE.findall(data)}


@instruction.getter
@same_object
def sheet(self: ProcessingInstruction) -> CSSStyleSheet | None:
    document = self.node_document
    if self.target != "xml-stylesheet" or self.parent_node is not document or document.window is None:
        return None
    attributes = pseudo_attributes(self.data)
    url = document.resolve_url(attributes["href"]) if attributes.get("href") else None
    if url is None or attributes.get("type", "text/css") != "text/css":
        return None
    from hostobjects.css.sheet import CSSStyleSheet

    made = CSSStyleSheet(document, Request(url, "style"), attributes.get("media", ""))
    made.owner_node = self
    if attributes.get("alternate") == "yes":
        made.disabled = True
    return made


def instructed_sheets(document: Node) -> list[CSSStyleSheet]:
    sheets = (sheet(child) for child in document.children() if isinstance(child, ProcessingInstruction))
    return [each for each in sheets if each is not None]
