"""https://dom.spec.whatwg.org/#interface-xsltprocessor"""

from __future__ import annotations

from functools import partial

from hostobjects.dom.document import Document, HTMLDocument, XMLDocument
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.node import Node
from hostobjects.idl import DOMException, PlatformObject, constructor, interface, method
from hostobjects.parsing.building import add_text
from hostobjects.parsing.fragments import parse_html_fragment
from hostobjects.parsing.html_parser import HTMLParser
from hostobjects.parsing.xml_parser import parse_xml, parse_xml_fragment
from hostobjects.parsing.xml_serializer import serialize_xml
from hostobjects.xslt.transformation import Output, transform


def transform_node(style: Node, source: Node, parameters: dict[str, str], default_method: str = "") -> Output | None:
    """The console tells why it failed."""
    agent = source.node_document.world.agent
    assert agent is not None
    markup = serialize_xml(style), serialize_xml(source)
    return transform(*markup, parameters, default_method, partial(agent.log, "error"))


@interface()
class XSLTProcessor(PlatformObject):
    """As in Chromium, the namespace of a parameter is ignored, and a failure gives null."""

    @constructor
    def __init__(self) -> None:
        self._stylesheet: Node | None = None
        self._parameters: dict[str, str] = {}

    def _apply(self, source: Node, default_method: str = "") -> Output | None:
        if self._stylesheet is None:
            return None
        return transform_node(self._stylesheet, source, self._parameters, default_method)

    @method
    def import_stylesheet(self, style: Node) -> None:
        self._stylesheet = style

    @method
    def transform_to_fragment(self, source: Node, owner: Document) -> DocumentFragment | None:
        if (output := self._apply(source, "html" if owner.is_html else "")) is None:
            return None
        if output.method == "text":
            add_text(fragment := DocumentFragment(owner), output.text, ())
            return fragment
        if output.method == "html":
            return parse_html_fragment(new_element(owner, "body"), output.text)
        try:
            return parse_xml_fragment(Element(owner, "result", None, {}), output.text)
        except DOMException:
            return None

    @method
    def transform_to_document(self, source: Node) -> Document | None:
        if (output := self._apply(source)) is None:
            return None
        creator, (content_type, markup) = source.node_document, output.as_document()
        document = (HTMLDocument if output.method == "html" else XMLDocument)(creator.world, creator.url)
        document.origin, document.content_type = creator.origin, content_type
        if document.is_html:
            HTMLParser(document, scripting=False).run_to_end(markup)
        else:
            parse_xml(document, markup)
        return document

    @method
    def set_parameter(self, namespace: str | None, name: str, value: str) -> None:
        self._parameters[name] = value

    @method
    def get_parameter(self, namespace: str | None, name: str) -> str | None:
        return self._parameters.get(name)

    @method
    def remove_parameter(self, namespace: str | None, name: str) -> None:
        self._parameters.pop(name, None)

    @method
    def clear_parameters(self) -> None:
        self._parameters.clear()

    @method
    def reset(self) -> None:
        self._stylesheet, self._parameters = None, {}
