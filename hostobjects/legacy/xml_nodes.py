"""What MSXML adds to the nodes of an XML document."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom import mutation
from hostobjects.dom.character_data import CharacterData
from hostobjects.dom.node import ATTRIBUTE, DOCUMENT, Node
from hostobjects.idl import UNDEFINED, Current, Partial
from hostobjects.infra import WHITESPACE
from hostobjects.legacy.errors import E_FAIL, E_INVALIDARG, script_error
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.legacy.xml_selection import XMLDOMSelection

nodes = Partial("Node", profile="ie7")

_TYPE_NAMES = {
    1: "element", 2: "attribute", 3: "text", 4: "cdatasection", 7: "processinginstruction", 8: "comment",
    9: "document", 10: "documenttype", 11: "documentfragment",
}  # fmt: skip


def _expando(node: Node, name: str) -> object:
    """To the nodes of an HTML document these are names like any other."""
    return vars(node).get(f"expando_{name}", getattr(node, "attrs", {}).get(name, UNDEFINED))


@nodes.getter
def text(self: Any) -> object:
    document = self.node_document
    if document.is_html:
        return _expando(self, "text")
    if self.node_type == ATTRIBUTE:
        return self.value
    content = self.data if isinstance(self, CharacterData) else self.descendant_text()
    return content if getattr(document, "preserve_white_space", False) else content.strip(WHITESPACE)


@nodes.setter
def set_text(self: Any, value: str) -> None:
    if self.node_document.is_html:
        self.expando_text = value
    elif self.node_type == ATTRIBUTE:
        self.value = value
    elif isinstance(self, CharacterData):
        mutation.set_data(self, value)
    elif self.node_type != DOCUMENT:
        mutation.replace_with_text(self, value)


@nodes.getter
def node_typed_value(self: Node) -> object:
    return text(self)


@nodes.getter
def xml(self: Any) -> object:
    from hostobjects.parsing.xml_serializer import serialize_xml

    if self.node_document.is_html:
        return _expando(self, "xml")
    if self.node_type == ATTRIBUTE:
        return f'{self.name}="{serialize_xml(self)}"'
    if self.node_type == DOCUMENT:
        return "".join(f"{serialize_xml(child)}\r\n" for child in self.children())
    return serialize_xml(self)


@nodes.getter
def base_name(self: Node) -> object:
    return _expando(self, "basename") if self.node_document.is_html else getattr(self, "local_name", "")


@nodes.getter
def node_type_string(self: Node) -> str:
    return _TYPE_NAMES[self.node_type]


@nodes.method
def select_nodes(self: Node, query: str) -> XMLDOMSelection:
    from hostobjects.legacy.xml_selection import XMLDOMSelection, select

    return XMLDOMSelection(select(self, query))


@nodes.method
def select_single_node(self: Node, query: str) -> Node | None:
    return select_nodes(self, query).item(0)


@nodes.method
def transform_node(self: Node, scope: Current[GlobalScope], stylesheet: Node) -> str:
    """Departure: an element is transformed as if it were a document of its own."""
    from hostobjects.xslt import processor

    if (output := processor.transform_node(stylesheet, self, {})) is None:
        raise script_error(scope, E_FAIL, "The stylesheet could not be applied.")
    return output.text


@nodes.method
def transform_node_to_object(self: Node, scope: Current[GlobalScope], stylesheet: Node, target: Node) -> None:
    from hostobjects.legacy.msxml import DOMDocument

    if not isinstance(target, DOMDocument):
        raise script_error(scope, E_INVALIDARG, "The parameter is incorrect.")
    target.load_xml(transform_node(self, scope, stylesheet))
