"""XML to nodes, on expat. https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents

External entities are never fetched, and expat itself bounds the expansion of internal ones.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from html.entities import html5 as _HTML_ENTITIES
from xml.parsers import expat

from hostobjects.dom import mutation
from hostobjects.dom.character_data import CDATASection, Comment, ProcessingInstruction
from hostobjects.dom.doctype import DocumentType
from hostobjects.dom.document import Document
from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.namespaces import HTML, SVG, XMLNS
from hostobjects.dom.node import Node
from hostobjects.idl import DOMException
from hostobjects.infra import scalar_values
from hostobjects.parsing.building import add_text, create_for_token, insert_element, is_script, mark_script
from hostobjects.parsing.xml_serializer import escape_attribute

MAX_DEPTH = 5000
_SEPARATOR = "\x01"
_DTDS_WITH_HTML_ENTITIES = frozenset(
    f"-//{name}//EN"
    for name in (
        "W3C//DTD XHTML 1.0 Transitional", "W3C//DTD XHTML 1.1", "W3C//DTD XHTML 1.0 Strict",
        "W3C//DTD XHTML 1.0 Frameset", "W3C//DTD XHTML Basic 1.0", "W3C//DTD XHTML 1.1 plus MathML 2.0",
        "W3C//DTD XHTML 1.1 plus MathML 2.0 plus SVG 1.1", "W3C//DTD MathML 2.0", "WAPFORUM//DTD XHTML Mobile 1.0",
        "WAPFORUM//DTD XHTML Mobile 1.1", "WAPFORUM//DTD XHTML Mobile 1.2",
    )
)  # fmt: skip
_ERROR_STYLE = (
    "display: block; white-space: pre; border: 2px solid #c77; padding: 0 1em 0 1em; margin: 1em; "
    "background-color: #fdd; color: black"
)


class XMLSyntaxError(Exception):
    def __init__(self, reason: str, line: int, column: int) -> None:
        super().__init__(f"error on line {line} at column {column}: {reason}")
        self.reason, self.line, self.column = reason, line, column


def parse_xml(document: Document, text: str, on_script: Callable[[Element], object] | None = None) -> bool:
    """Whether `text` was well-formed. If not, the document has what came before the error, and a `parsererror`.

    `on_script` is called at the end tag of each script element. Without it, the scripts never run.
    """
    try:
        read_xml(document, text, on_script)
    except XMLSyntaxError as error:
        _show_error(document, str(error))
        return False
    return True


def read_xml(document: Document, text: str, on_script: Callable[[Element], object] | None = None) -> None:
    """Like `parse_xml`, but raises XMLSyntaxError."""
    _Builder(document, text, on_script).parse()


def parse_xml_fragment(context: Element, markup: str) -> DocumentFragment:
    """https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-fragments"""
    declarations = "".join(
        f' {"xmlns:" + prefix if prefix else "xmlns"}="{escape_attribute(namespace)}"'
        for prefix, namespace in _namespaces_in_scope(context).items()
        if namespace
    )
    fragment = DocumentFragment((context.template_content or context).node_document)
    doctype = next((node for node in context.node_document.children() if isinstance(node, DocumentType)), None)
    has_entities = doctype is not None and doctype.public_id in _DTDS_WITH_HTML_ENTITIES
    prolog = f'<!DOCTYPE context PUBLIC "{doctype.public_id}" "">' if doctype and has_entities else ""
    try:
        _Builder(fragment, f"{prolog}<context{declarations}>{markup}</context>", None).parse()
    except XMLSyntaxError as error:
        raise DOMException(f"the markup is not well-formed XML: {error.reason}", "SyntaxError") from None
    wrapper = fragment.last_child
    assert wrapper is not None
    mutation.remove_children(fragment)
    for child in list(wrapper.children()):
        mutation.insert(fragment, child)
    return fragment


def _namespaces_in_scope(context: Element) -> dict[str | None, str | None]:
    namespaces: dict[str | None, str | None] = {}
    for element in (context, *context.ancestors()):
        if isinstance(element, Element):
            if element.namespace:
                namespaces.setdefault(element.prefix, element.namespace)
            for key, name in (element.attr_names or {}).items():
                if name.namespace == XMLNS:
                    namespaces.setdefault(name.local_name if name.prefix else None, element.attrs[key])
    return namespaces


def _split_name(expanded: str) -> AttributeName:
    namespace, separator, rest = expanded.partition(_SEPARATOR)
    if not separator:
        return AttributeName(None, None, expanded)
    local_name, _, prefix = rest.partition(_SEPARATOR)
    return AttributeName(namespace, prefix or None, local_name)


class _Builder:
    def __init__(self, root: Node, text: str, on_script: Callable[[Element], object] | None) -> None:
        self._root = self._parent = root
        # Expat takes a NUL near the start for a sign of UTF-16. U+0001 is refused, as NUL should be.
        self._text = scalar_values(text).replace("\0", "\x01")
        self._on_script = on_script
        self._open: list[tuple[Element, Node]] = []
        self._declared: list[tuple[AttributeName, str]] = []
        self._cdata: list[str] | None = None
        self._in_doctype = False

        self._expat = parser = expat.ParserCreate("utf-8", _SEPARATOR)
        parser.namespace_prefixes = parser.buffer_text = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE)
        parser.XmlDeclHandler = self._declaration
        parser.StartDoctypeDeclHandler, parser.EndDoctypeDeclHandler = self._start_doctype, self._end_doctype
        parser.ExternalEntityRefHandler = self._external_entity
        parser.StartNamespaceDeclHandler = self._declare_namespace
        parser.StartElementHandler, parser.EndElementHandler = self._start_element, self._end_element
        parser.StartCdataSectionHandler, parser.EndCdataSectionHandler = self._start_cdata, self._end_cdata
        parser.CharacterDataHandler = self._characters
        parser.CommentHandler = lambda data: self._append(Comment(self._document, data))
        parser.ProcessingInstructionHandler = lambda target, data: self._append(
            ProcessingInstruction(self._document, target, data)
        )

    @property
    def _document(self) -> Document:
        return self._parent.node_document

    def parse(self) -> None:
        try:
            self._expat.Parse(self._text, True)
        except expat.ExpatError as error:
            raise XMLSyntaxError(expat.ErrorString(error.code), error.lineno, error.offset + 1) from None

    def _append(self, node: Node) -> None:
        if not self._in_doctype:
            mutation.insert(self._parent, node)

    def _declaration(self, version: str | None, encoding: str | None, standalone: int) -> None:
        fields = {"version": version, "encoding": encoding, "standalone": {0: "no", 1: "yes"}.get(standalone)}
        written = "".join(f' {name}="{value}"' for name, value in fields.items() if value)
        vars(self._root)["xml_declaration"] = f"<?xml{written}?>"

    def _start_doctype(self, name: str, system_id: str | None, public_id: str | None, has_subset: bool) -> None:
        self._append(DocumentType(self._document, name, public_id or "", system_id or ""))
        self._in_doctype = True

    def _end_doctype(self) -> None:
        self._in_doctype = False

    def _external_entity(self, context: str | None, base: object, system_id: object, public_id: str | None) -> int:
        if context is None and public_id in _DTDS_WITH_HTML_ENTITIES:
            used = set(re.findall(r"&(\w++;)", self._text)) & _HTML_ENTITIES.keys()
            values = {name[:-1]: "".join(f"&#38;#{ord(each)};" for each in _HTML_ENTITIES[name]) for name in used}
            dtd = "".join(f'<!ENTITY {name} "{value}">' for name, value in values.items())
            self._expat.ExternalEntityParserCreate(None).Parse(dtd, True)
        return 1

    def _declare_namespace(self, prefix: str | None, namespace: str | None) -> None:
        name = AttributeName(XMLNS, "xmlns", prefix) if prefix else AttributeName(XMLNS, None, "xmlns")
        self._declared.append((name, namespace or ""))

    def _start_element(self, expanded_name: str, attributes: dict[str, str]) -> None:
        line = self._expat.CurrentLineNumber
        if len(self._open) >= MAX_DEPTH:
            raise XMLSyntaxError(
                f"elements are nested over {MAX_DEPTH} deep", line, self._expat.CurrentColumnNumber + 1
            )
        attrs, attr_names = {}, {}
        for name, value in self._declared + [(_split_name(key), value) for key, value in attributes.items()]:
            key = name.local_name
            if name.namespace is not None:
                key = f"{name.prefix}:{key}" if name.prefix else f"{key}\0{name.namespace}"
                attr_names[key] = name
            attrs[key] = value
        self._declared = []
        namespace, prefix, local_name = _split_name(expanded_name)
        element = create_for_token(self._document, local_name, namespace, attrs, self._on_script is not None)
        if prefix:
            element.prefix = prefix
        if attr_names:
            element.attr_names = attr_names
        if is_script(element):
            mark_script(element, line, already_started=self._on_script is None)
        self._open.append((element, self._parent))
        insert_element(self._parent, element, None, self._on_script is not None)
        self._parent = element.template_content or element

    def _end_element(self, expanded_name: str) -> None:
        element, self._parent = self._open.pop()
        element.finished_parsing()
        if self._on_script is not None and is_script(element):
            self._on_script(element)

    def _characters(self, data: str) -> None:
        if self._cdata is None:
            add_text(self._parent, data, self._document.world.watchers)
        else:
            self._cdata.append(data)

    def _start_cdata(self) -> None:
        self._cdata = []

    def _end_cdata(self) -> None:
        self._append(CDATASection(self._document, "".join(self._cdata or ())))
        self._cdata = None


def _show_error(document: Document, message: str) -> None:
    # Departure: Chromium's report, inside what could be parsed, since that is what pages look for.
    def add(parent: Node, name: str, text: str = "", **attrs: str) -> Element:
        element = new_element(document, name, HTML, attrs)
        mutation.replace_with_text(element, text)
        mutation.insert(parent, element, parent.first_child if name == "parsererror" else None)
        return element

    holder = root = document.root_element
    if holder is None or holder.namespace == SVG:
        if root is not None:
            mutation.remove(root)
        holder = add(add(document, "html"), "body")
        if root is not None:
            mutation.insert(holder, root)
    report = add(holder, "parsererror", style=_ERROR_STYLE)
    add(report, "h3", "This page contains the following errors:")
    add(report, "div", f"{message}\n", style="font-family:monospace;font-size:12px")
    add(report, "h3", "Below is a rendering of the page up to the first error.")
