"""https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from hostobjects.dom.namespaces import HTML, MATHML, SVG, XLINK, XML, XMLNS
from hostobjects.dom.node import CDATA, COMMENT, DOCTYPE, ELEMENT, PROCESSING_INSTRUCTION, TEXT, Node
from hostobjects.infra import joined
from hostobjects.parsing.open_elements import name_set

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.dom.fragment import ShadowRoot

ShadowFilter: TypeAlias = Callable[["ShadowRoot"], bool]

VOID_ELEMENTS = name_set(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr"
)
_RAW_TEXT = name_set("style script xmp iframe noembed noframes plaintext noscript")
_PREFIXES: dict[str | None, str] = {XML: "xml", XMLNS: "xmlns", XLINK: "xlink"}


def serialize_node(node: Node, shows_shadow: ShadowFilter | None = None) -> str:
    """As `outerHTML` does. The shadow roots that pass `shows_shadow` are written as declarative ones."""
    return _serialize([node], shows_shadow)


def serialize_children(node: Node, shows_shadow: ShadowFilter | None = None) -> str:
    if node.node_type == ELEMENT and _is_void(node):
        return ""
    pending: list[Any] = []
    _push_content(pending, node, shows_shadow)
    return _serialize(pending, shows_shadow)


def escape_markup(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _escape(text: str) -> str:
    return escape_markup(text).replace("\xa0", "&nbsp;")


def _is_void(element: Any) -> bool:
    return element.local_name in VOID_ELEMENTS and element.namespace == HTML


def _push_content(pending: list[Any], parent: Node, shows_shadow: ShadowFilter | None) -> None:
    child = (getattr(parent, "template_content", None) or parent).last_child
    while child is not None:
        pending.append(child)
        child = child.previous_sibling
    if shows_shadow is not None and (shadow := parent.shadow) is not None and shows_shadow(shadow):
        pending += "</template>", shadow, shadow.start_tag()


def _serialize(pending: list[Any], shows_shadow: ShadowFilter | None) -> str:
    """`pending` is a stack of nodes and finished markup."""
    parts: list[str] = []
    while pending:
        node = pending.pop()
        if type(node) is str:
            parts.append(node)
        elif (kind := node.node_type) == ELEMENT:
            name = node.local_name if node.namespace in (HTML, SVG, MATHML) else node.qualified_name
            parts.append(f"<{name}{_attributes(node)}>" if node.attrs or node.is_value else f"<{name}>")
            if not _is_void(node):
                pending.append(f"</{name}>")
                _push_content(pending, node, shows_shadow)
        elif kind in (TEXT, CDATA):
            parts.append(node.data if _holds_raw_text(node.parent_node) else _escape(node.data))
        elif kind == COMMENT:
            parts.append(f"<!--{node.data}-->")
        elif kind == PROCESSING_INSTRUCTION:
            parts.append(f"<?{node.target} {node.data}>")
        elif kind == DOCTYPE:
            parts.append(f"<!DOCTYPE {node.name}>")
        else:
            _push_content(pending, node, shows_shadow)
    return joined(parts)


def _holds_raw_text(parent: Any) -> bool:
    name = getattr(parent, "local_name", None)
    if name not in _RAW_TEXT or parent.namespace != HTML:
        return False
    return name != "noscript" or parent.node_document.window is not None


def _attributes(element: Element) -> str:
    markup, attrs = "", element.attrs
    if element.is_value is not None and "is" not in attrs:
        attrs = {"is": element.is_value, **attrs}
    for key, value in attrs.items():
        escaped = _escape(value).replace('"', "&quot;")
        markup += f' {_attribute_name(element, key) if element.attr_names else key}="{escaped}"'
    return markup


def _attribute_name(element: Element, key: str) -> str:
    name = element.attr_name(key)
    if name.namespace == XMLNS and name.local_name == "xmlns":
        return "xmlns"
    prefix = _PREFIXES.get(name.namespace, name.prefix)
    return f"{prefix}:{name.local_name}" if prefix else name.local_name
