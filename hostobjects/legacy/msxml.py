"""MSXML's documents: `Microsoft.XMLDOM`, and the `responseXML` of a request."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom import document_members, mutation
from hostobjects.dom.character_data import CDATASection, Comment, ProcessingInstruction, Text
from hostobjects.dom.document import XMLDocument
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.node import TEXT, Node
from hostobjects.encoding import charsets
from hostobjects.events.dispatch import fire
from hostobjects.idl import PlatformObject, Readonly, Writable, attribute, interface, method, named
from hostobjects.infra import WHITESPACE
from hostobjects.legacy.errors import E_ACCESSDENIED, E_FAIL, E_INVALIDARG, script_error, signed
from hostobjects.network import NetworkError, Request, Response
from hostobjects.parsing.xml_parser import XMLSyntaxError, read_xml
from hostobjects.parsing.xml_serializer import serialize_xml

if TYPE_CHECKING:
    from hostobjects.host import Cancellable
    from hostobjects.window.scope import GlobalScope

LOADING, COMPLETED = 1, 4
_NOT_FOUND, _NOT_WELL_FORMED = 0x800C0006, 0xC00CE556
_XSL_TEXT = "http://www.w3.org/1999/XSL/Transform", "text"


def _is_indentation(node: Any) -> bool:
    if node.node_type != TEXT or node.data.strip(WHITESPACE):
        return False
    return (node.parent_node.namespace, node.parent_node.local_name) != _XSL_TEXT


@interface(exposed="none", profile="ie7")
class XMLDOMParseError(PlatformObject):
    error_code: Readonly[int]
    reason: Readonly[str]
    url: Readonly[str]
    line: Readonly[int] = 0
    linepos: Readonly[int] = 0
    src_text: Readonly[str] = ""

    def __init__(self, hresult: int = 0, reason: str = "", url: str = "") -> None:
        self.error_code, self.reason, self.url = signed(hresult), reason, url

    @method
    def value_of(self) -> int:
        """The default property, as in `if (xml.parseError != 0)`."""
        return self.error_code


@interface(exposed="none", profile="ie7")
class DOMDocument(XMLDocument):
    async_: Writable[bool] = True
    preserve_white_space: Writable[bool] = False
    # Nothing is validated or fetched, whatever these say.
    validate_on_parse: Writable[bool] = True
    resolve_externals: Writable[bool] = False
    parse_error: Readonly[XMLDOMParseError]

    _state = COMPLETED
    _transfer: Cancellable | None = None

    def __init__(self, scope: GlobalScope, selection_language: str = "XSLPattern") -> None:
        super().__init__(scope.agent.world)
        self._scope, self.origin = scope, scope.security_origin
        self.parse_error = XMLDOMParseError()
        self.properties: dict[str, object] = {"SelectionLanguage": selection_language, "SelectionNamespaces": ""}

    def empty_twin(self) -> DOMDocument:
        twin = DOMDocument(self._scope)
        twin.url, twin.properties = self.url, self.properties.copy()
        return twin

    @attribute
    @named("readyState")
    def state(self) -> int:
        return self._state

    @attribute
    @named("url")
    def source_url(self) -> str:
        return "" if self.url == "about:blank" else self.url

    @method
    def set_property(self, name: str, value: bool | float | str) -> None:
        if name == "SelectionLanguage" and value not in ("XPath", "XSLPattern"):
            raise script_error(self._scope, E_FAIL, f"{value} is not a selection language.")
        self.properties[name] = value

    @method
    def get_property(self, name: str) -> object:
        if name not in self.properties:
            raise script_error(self._scope, E_FAIL, "Property name is invalid.")
        return self.properties[name]

    @method
    def load_xml(self, text: str) -> bool:
        self._reset("about:blank")
        return self._complete(self._parse(text))

    @method
    def load(self, source: Node | str) -> bool:
        if isinstance(source, Node):
            return self.load_xml(serialize_xml(source))
        scope = self._scope
        if (url := scope.resolve_url(source)) is None:
            self._reset("about:blank")
            return self._complete(
                XMLDOMParseError(_NOT_FOUND, "The system cannot locate the object specified.", source)
            )
        self._reset(url)
        request = Request(url, "data", mode="cors", credentials="same-origin")
        if self.async_:
            self._transfer = scope.agent.fetch(scope, request, self._arrived)
            self._enter(LOADING)
            return True
        try:
            return self._arrived(scope.agent.fetch_now(scope, request))
        except NetworkError as error:
            return self._arrived(error)

    @method
    def create_node(self, type: int | str, name: str, namespace: str = "") -> Node:
        match type if isinstance(type, int) else type.lower():
            case 1 | "element":
                return document_members.create_element_ns(self, namespace, name)
            case 2 | "attribute":
                return document_members.create_attribute_ns(self, namespace, name)
            case 3 | "text":
                return Text(self, "")
            case 4 | "cdatasection":
                return CDATASection(self, "")
            case 8 | "comment":
                return Comment(self, "")
            case 11 | "documentfragment":
                return DocumentFragment(self)
        raise script_error(self._scope, E_INVALIDARG, "The parameter is incorrect.")

    @method
    def abort(self) -> None:
        if self._transfer is not None:
            self._transfer.cancel()
        self._transfer, self._state = None, COMPLETED

    def _reset(self, url: str) -> None:
        self.abort()
        self.url, self.parse_error = url, XMLDOMParseError()
        mutation.remove_children(self)

    def _arrived(self, response: Response | NetworkError) -> bool:
        self._transfer = None
        if isinstance(response, NetworkError):
            return self._complete(
                XMLDOMParseError(E_ACCESSDENIED, "The download of the resource has failed.", self.url)
            )
        if not response.ok:
            return self._complete(
                XMLDOMParseError(_NOT_FOUND, "The system cannot locate the object specified.", self.url)
            )
        # MSXML goes by the document's own declaration, not by the Content-Type.
        return self._complete(self._parse(charsets.decode(response.body, charsets.sniff_xml(response.body, None))))

    def _parse(self, text: str) -> XMLDOMParseError:
        try:
            read_xml(self, text.lstrip(WHITESPACE))
        except XMLSyntaxError as error:
            mutation.remove_children(self)
            # Departure: one code for every kind of fault, with expat's words for it.
            failure = XMLDOMParseError(_NOT_WELL_FORMED, error.reason, self.source_url)
            failure.line, failure.linepos = error.line, error.column
            failure.src_text = "".join(text.lstrip(WHITESPACE).splitlines()[error.line - 1 : error.line])
            return failure
        finally:
            declaration = vars(self).pop("xml_declaration", None)
        if not self.preserve_white_space:
            for node in list(filter(_is_indentation, self.descendants())):
                mutation.remove(node)
        if declaration:
            # Pages count on it as the first child.
            mutation.insert(self, ProcessingInstruction(self, "xml", declaration[6:-2]), self.first_child)
        return XMLDOMParseError()

    def _complete(self, outcome: XMLDOMParseError) -> bool:
        self.parse_error = outcome
        self._enter(COMPLETED)
        return not outcome.error_code

    def _enter(self, state: int) -> None:
        self._state = state
        fire(self, "readystatechange")
