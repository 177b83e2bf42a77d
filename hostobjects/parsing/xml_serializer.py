"""https://w3c.github.io/DOM-Parsing/#xml-serialization

Departure: as in Chromium, nothing is refused for not being well-formed, and declared namespaces and unused prefixes
are kept as they are.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from typing import Any, TypeAlias

from hostobjects.dom.doctype import DocumentType
from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.namespaces import HTML, XML, XMLNS
from hostobjects.dom.node import ATTRIBUTE, CDATA, COMMENT, DOCTYPE, ELEMENT, PROCESSING_INSTRUCTION, TEXT, Node
from hostobjects.infra import joined
from hostobjects.parsing.html_serializer import VOID_ELEMENTS, escape_markup

_Bindings: TypeAlias = dict[str | None, str | None]
"""Prefix to namespace, the nearest last. The prefix None stands for the default namespace."""

_IN_ATTRIBUTES = str.maketrans({'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"})


def escape_attribute(value: str) -> str:
    return escape_markup(value).translate(_IN_ATTRIBUTES)


def serialize_xml(node: Node) -> str:
    return _serialize([node])


def serialize_xml_children(node: Node) -> str:
    return _serialize(_content(node))


def _content(node: Node) -> list[Node]:
    return list((getattr(node, "template_content", None) or node).children())


def _serialize(nodes: list[Node]) -> str:
    parts: list[str] = []
    numbers = count(1)
    outermost: _Bindings = {None: None, "xml": XML, "xmlns": XMLNS}
    pending: list[tuple[Any, _Bindings]] = [(node, outermost) for node in reversed(nodes)]
    while pending:
        node, bindings = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node.node_type == ELEMENT:
            tag = _StartTag(node, bindings, numbers)
            content = _content(node)
            if content or (node.namespace == HTML and node.local_name not in VOID_ELEMENTS):
                parts.append(f"<{tag.name}{tag.attributes}>")
                pending.append((f"</{tag.name}>", bindings))
                pending += [(child, tag.bindings) for child in reversed(content)]
            else:
                parts.append(f"<{tag.name}{tag.attributes}{' /' if node.namespace == HTML else '/'}>")
        else:
            parts.append(_own_markup(node))
            pending += [(child, bindings) for child in reversed(_content(node))]
    return joined(parts)


def _own_markup(node: Any) -> str:
    kind = node.node_type
    if kind == TEXT:
        return escape_markup(node.data)
    if kind == CDATA:
        return f"<![CDATA[{node.data}]]>"
    if kind == COMMENT:
        return f"<!--{node.data}-->"
    if kind == PROCESSING_INSTRUCTION:
        return f"<?{node.target} {node.data}?>"
    if kind == ATTRIBUTE:
        return escape_attribute(node.value)
    return _doctype(node) if kind == DOCTYPE else getattr(node, "xml_declaration", "")


def _doctype(doctype: DocumentType) -> str:
    keyword = f' PUBLIC "{doctype.public_id}"' if doctype.public_id else " SYSTEM" if doctype.system_id else ""
    system_id = f' "{doctype.system_id}"' if doctype.system_id else ""
    return f"<!DOCTYPE {doctype.name}{keyword}{system_id}>"


class _StartTag:
    """An element's name and attributes, with the declarations that they need."""

    def __init__(self, element: Element, inherited: _Bindings, numbers: Iterable[int]) -> None:
        self.bindings = self._inherited = inherited
        self.attributes = ""
        self._numbers = numbers
        names = element.attr_names or {}
        # The element's own declarations, by the key of their attribute.
        declarations = {
            key: name.local_name if name.prefix else None for key, name in names.items() if name[0] == XMLNS
        }
        if "xmlns" in element.attrs:
            declarations["xmlns"] = None
        own = {prefix: element.attrs[key] or None for key, prefix in declarations.items()}
        for prefix, namespace in own.items():
            if prefix is not None:
                self._bind(prefix, namespace)

        prefix = self._element_prefix(element, own)
        self.name = f"{prefix}:{element.local_name}" if prefix else element.local_name
        default = own.get(None, inherited[None]) if prefix else element.namespace
        if default != inherited[None]:
            self._bind(None, default)
            if None not in own or own[None] != default:
                self._write("xmlns", default or "")
        default_is_due = None in own and own[None] == default
        for key, value in element.attrs.items():
            if declarations.get(key, "") is not None:
                self._write(self._attribute_name(names[key]) if key in names else key, value)
            elif default_is_due and (value or None) == default:
                self._write("xmlns", value)
                default_is_due = False

    def _element_prefix(self, element: Element, own: _Bindings) -> str | None:
        namespace, prefix = element.namespace, element.prefix
        if namespace is None or (namespace == self._inherited[None] and not (prefix and None in own)):
            return None
        if prefix is None and own.get(None) == namespace:
            return None
        if found := self._prefix_for(namespace, prefix):
            return found
        return prefix and self._declare(None if prefix in own else prefix, namespace)

    def _attribute_name(self, name: AttributeName) -> str:
        if name.namespace is None:
            return name.local_name
        prefix = self._prefix_for(name.namespace, name.prefix) or self._declare(
            None if name.prefix in self.bindings else name.prefix, name.namespace
        )
        return f"{prefix}:{name.local_name}"

    def _prefix_for(self, namespace: str, preferred: str | None) -> str | None:
        if preferred and self.bindings.get(preferred) == namespace:
            return preferred
        return next(
            (prefix for prefix, bound in reversed(self.bindings.items()) if prefix and bound == namespace), None
        )

    def _declare(self, prefix: str | None, namespace: str) -> str:
        prefix = prefix or next(f"ns{number}" for number in self._numbers if f"ns{number}" not in self.bindings)
        self._bind(prefix, namespace)
        self._write(f"xmlns:{prefix}", namespace)
        return prefix

    def _bind(self, prefix: str | None, namespace: str | None) -> None:
        if self.bindings is self._inherited:
            self.bindings = dict(self._inherited)
        self.bindings.pop(prefix, None)
        self.bindings[prefix] = namespace

    def _write(self, name: str, value: str) -> None:
        self.attributes += f' {name}="{escape_attribute(value)}"'
