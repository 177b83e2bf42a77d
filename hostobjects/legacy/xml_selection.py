"""`selectNodes` in XPath, or in XSL Patterns, which MSXML 3 and earlier take by default."""

from __future__ import annotations

import re

from hostobjects.dom.collections import NodeList
from hostobjects.dom.node import Node
from hostobjects.idl import DOMException, interface, method
from hostobjects.xpath.parser import parse

_PATTERN_TOKEN = re.compile(
    r"""(?P<literal>"[^"]*"|'[^']*')|\[\s*(?P<index>\d{1,9})\s*\]|(?P<word>\$[a-z]+\$|&&|\|\||\b(?:end|index|nodeName)\(\))"""
    r"|(?:(?<=[/\[(|])|^)(?P<name>[^\W\d][\w.\-]*+(?::[\w.\-]++)?+)(?![(:])"
)
_WORDS = {
    "$eq$": "=", "$ne$": "!=", "$lt$": "<", "$le$": "<=", "$gt$": ">", "$ge$": ">=", "$and$": " and ", "&&": " and ",
    "$or$": " or ", "||": " or ", "$not$": " not", "end()": "position()=last()", "index()": "(position()-1)",
    "nodeName()": "name()",
}  # fmt: skip
_DECLARATION = re.compile(r"""xmlns:([^\s=]+)\s*=\s*["']([^"']*)""")


@interface(exposed="none", profile="ie7")
class XMLDOMSelection(NodeList):
    _position = 0

    @method
    def next_node(self) -> Node | None:
        self._position += 1
        return self.item(self._position - 1)

    @method
    def peek_node(self) -> Node | None:
        return self.item(self._position)

    @method
    def reset(self) -> None:
        self._position = 0


def _pattern_as_xpath(token: re.Match[str]) -> str:
    """XSL Patterns count from 0, and match names as they are written, whatever their namespace."""
    if token["index"]:
        return f"[{int(token['index']) + 1}]"
    if token["name"]:
        return f"*[name()='{token['name']}']"
    return _WORDS.get(token[0], token[0])


def select(context: Node, query: str) -> list[Node]:
    properties = getattr(context.node_document, "properties", {})
    namespaces = dict(_DECLARATION.findall(str(properties.get("SelectionNamespaces", ""))))
    if properties.get("SelectionLanguage") == "XSLPattern":
        query = _PATTERN_TOKEN.sub(_pattern_as_xpath, query)
    found = parse(query, namespaces.get).value_at(context)
    if not isinstance(found, list):
        raise DOMException("Expression must evaluate to a node-set.", "SyntaxError")
    return found
