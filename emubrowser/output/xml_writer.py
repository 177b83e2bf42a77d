"""Our DOM as XML, with frames, shadow trees and template contents in place."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from emubrowser.output.capture import FRAME_TAGS, Capture, LinkBase, doctype_markup
from emubrowser.output.xml_rules import (
    DECLARATION,
    MAX_DEPTH,
    allowed_characters,
    escape_comment,
    escape_name,
    escape_text,
    escape_value,
)
from hostobjects.dom.doctype import DocumentType
from hostobjects.dom.node import CDATA, COMMENT, ELEMENT, PROCESSING_INSTRUCTION, TEXT

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element

_MAY_HOLD_A_TREE = frozenset({"template", *FRAME_TAGS})
_LENGTH_WITHOUT_MEMORY = 1 << 20
_PIECE = 1 << 16


def capture_document(document: Document, scripting: bool = True, max_length: int = sys.maxsize) -> Capture:
    """Once about `max_length` characters are written, the rest is left out. So it is if memory runs out first."""
    with suppress(MemoryError):
        return _capture(document, scripting, max_length)
    return _capture(document, scripting, min(max_length, _LENGTH_WITHOUT_MEMORY))


def _capture(document: Document, scripting: bool, max_length: int) -> Capture:
    parts = [DECLARATION]
    bases, has_root, is_cut = _write_children(document, parts, max_length)
    frame_bases = {index: base for index, base in enumerate(bases) if base is not None}
    if not has_root:
        parts.append("<html/>")
    doctypes = [node for node in document.children() if isinstance(node, DocumentType)]
    doctype = "".join(doctype_markup(node.name, node.public_id, node.system_id) for node in doctypes)
    # Once, over the whole: it is faster, and joins a surrogate pair that was split between two text nodes.
    xml = "".join(parts)
    parts.clear()
    xml = allowed_characters(xml)
    return Capture(xml, _link_base(document), frame_bases, allowed_characters(doctype), scripting, is_cut)


def _write_children(document: Document, parts: list[str], room: int) -> tuple[list[LinkBase | None], bool, bool]:
    """Returns the base of each frame element, whether there was an element, and whether the room ran out.

    One loop with few calls, as it runs over every node of every page.
    """
    write = parts.append
    frame_bases: list[LinkBase | None] = []
    # For each open element: its end tag, and the node to go on with.
    open_elements: list[tuple[str, Any]] = []
    tags: dict[str, tuple[str, str]] = {}
    attribute_starts: dict[str, str] = {}
    node: Any = document.first_child
    while True:
        while node is None or room < 0:
            if not open_elements:
                return frame_bases, bool(tags), room < 0
            end_tag, node = open_elements.pop()
            write(end_tag)
        kind = node.node_type
        if kind == ELEMENT:
            name = node.local_name if node.prefix is None else node.qualified_name
            if name not in tags:
                tags[name] = f"<{escape_name(name)}", f"</{escape_name(name)}>"
            start_tag, end_tag = tags[name]
            write(start_tag)
            room -= len(end_tag)
            if attrs := node.attrs:
                for key, value in (attrs if node.attr_names is None else _by_qualified_name(attrs)).items():
                    if key not in attribute_starts:
                        attribute_starts[key] = f' {escape_name(key)}="'
                    if "&" in value or '"' in value or "<" in value or ">" in value or not value.isprintable():
                        value = _escaped(value, escape_value, room)
                    room -= len(value) + len(key)
                    if room < 0:
                        break
                    write(f'{attribute_starts[key]}{value}"')
            child, shadow = node.first_child, node.shadow
            if name in _MAY_HOLD_A_TREE:
                child = _first_node_inside(node, frame_bases)
            if child is None and shadow is None:
                write("/>")
                node = node.next_sibling
                continue
            if len(open_elements) < MAX_DEPTH or _is_only_text(child):
                write(">")
            else:  # Too deep: the children follow the element.
                write("/>")
                end_tag = ""
            open_elements.append((end_tag, node.next_sibling))
            if shadow is not None:
                write(shadow.start_tag())
                if len(open_elements) > MAX_DEPTH:
                    write("</template>")
                open_elements.append(("" if len(open_elements) > MAX_DEPTH else "</template>", child))
                child = shadow.first_child
            node = child
            continue
        if kind == TEXT or kind == CDATA:  # noqa: SIM109
            text = node.data
            if "&" in text or "<" in text or ">" in text or "\r" in text or len(text) > room:
                text = _escaped(text, escape_text, room)
        elif kind == COMMENT:
            text = f"<!--{escape_comment(node.data[:room])}-->"
        else:
            text = _processing_instruction(node.target, node.data[:room]) if kind == PROCESSING_INSTRUCTION else ""
        write(text)
        room -= len(text)
        node = node.next_sibling


def _escaped(text: str, escape: Callable[[str], str], room: int) -> str:
    """Escaping can make text six times as long, so a long one is taken in pieces until they exceed the room."""
    if len(text) <= _PIECE:
        return escape(text)
    pieces = []
    for start in range(0, len(text), _PIECE):
        pieces.append(escape(text[start : start + _PIECE]))
        if (room := room - len(pieces[-1])) < 0:
            break
    return "".join(pieces)


def _is_only_text(child: Any) -> bool:
    return child is not None and child.node_type == TEXT and child.next_sibling is None


def _link_base(document: Document) -> LinkBase:
    return LinkBase(document.base_url, document.encoding)


def _first_node_inside(element: Element, frame_bases: list[LinkBase | None]) -> object:
    """A frame's document takes the place of its fallback text, and a template's content that of its children."""
    if element.local_name in FRAME_TAGS:
        navigable = element.content_navigable
        frame_bases.append(None if navigable is None else _link_base(navigable.document))
        return (element if navigable is None else navigable.document).first_child
    content = element.template_content
    return (None if content is None else content.first_child) or element.first_child


def _by_qualified_name(attrs: dict[str, str]) -> dict[str, str]:
    """A key keeps its NUL and namespace only where two attributes would otherwise share a name."""
    named: dict[str, str] = {}
    for key, value in attrs.items():
        name = key.partition("\0")[0]
        named[key if name in attrs or name in named else name] = value
    return named


def _processing_instruction(target: str, data: str) -> str:
    name = f"_x{ord(target[0]):04x}_{target[1:]}" if target.lower() == "xml" else escape_name(target)
    return f"<?{name} {data.replace('?>', '? >')}?>"
