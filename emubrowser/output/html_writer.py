"""A result as HTML that parses to the same content. https://html.spec.whatwg.org/#serialising-html-fragments"""

from __future__ import annotations

import re

from lxml import etree

from emubrowser.output.tree import Element, ResultTree, outer_xml
from emubrowser.output.xml_rules import escape_text, unescape_name
from hostobjects.parsing.html_serializer import VOID_ELEMENTS

_RAW_TEXT = frozenset({"script", "style", "xmp", "iframe", "noembed", "noframes"})
_DROPS_FIRST_NEWLINE = frozenset({"pre", "listing", "textarea"})
_HOLDS_HTML = {"svg": ("foreignObject", "desc", "title"), "math": ("mi", "mo", "mn", "ms", "mtext")}
_MAY_MISLEAD = frozenset({"svg", "math", "textarea", "title", "frameset", "template"})
"""Scripts can nest elements as no parser would. Below these, a parser may then mistake text for markup."""
_TAG_START = re.compile("<(?=[A-Za-z/!?])")
_END_OF_TEXT = re.compile(f"<(?=/(?:{'|'.join(sorted(_RAW_TEXT))}|noscript|textarea|title))", re.IGNORECASE)
_HTML_ENCODINGS = ("text/html", "application/xhtml+xml")


def document_html(tree: ResultTree) -> str:
    root = tree.root
    nodes = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    return tree.capture.doctype + "".join(outer_html(tree, node) for node in nodes)


def outer_html(tree: ResultTree, top: Element) -> str:
    parts: list[str] = []
    write = parts.append
    raw_text = _RAW_TEXT | {"noscript"} if tree.capture.scripting else _RAW_TEXT
    # Markup that is ready, or an element with its parent's content ("svg", "math" or "") and whether that may mislead.
    pending: list[str | tuple[Element, str, bool]] = [(top, "", False)]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            write(item)
            continue
        element, foreign, may_mislead = item
        if element is not top and (tail := element.tail):
            pending.append(escape_text(tail))
        if not isinstance(element.tag, str):
            comment = _comment(element)
            write(_END_OF_TEXT.sub("< ", comment) if may_mislead else comment)
            continue
        # Departure: nothing can close plaintext, so pre stands in for it.
        name = "pre" if element.tag == "plaintext" else unescape_name(element.tag)
        foreign = foreign or (name if name in _HOLDS_HTML else "")
        if name in _MAY_MISLEAD and (name != "template" or element.find("col") is not None):
            may_mislead = True
        write(f"<{name}{_attributes(tree, element)}>")
        text = element.text or ""
        if not foreign:
            if name in VOID_ELEMENTS:
                continue
            if name in raw_text:
                content = "" if element in tree.frame_bases else "".join(element.itertext())  # type: ignore[arg-type]
                if may_mislead and _TAG_START.search(content) and not _is_plainly_raw_text(element):
                    content = _TAG_START.sub("< ", content)
                write(f"{_raw_text(name, content)}</{name}>")
                continue
            if name in _DROPS_FIRST_NEWLINE and text.startswith("\n"):
                write("\n")
        elif name in _HOLDS_HTML[foreign] or (name == "annotation-xml" and element.get("encoding") in _HTML_ENCODINGS):
            foreign = ""
        if len(element):
            write(escape_text(text))
            pending.append(f"</{name}>")
            pending += [(child, foreign, may_mislead) for child in reversed(element)]
        else:
            write(f"{escape_text(text)}</{name}>")
    return "".join(parts)


def _is_plainly_raw_text(element: Element) -> bool:
    """The two ordinary places below an element that may mislead."""
    path = [str(each.tag) for each in element.iterancestors()]
    misleading = [tag for tag in path if tag in _MAY_MISLEAD]
    if element.tag == "noframes" and set(misleading) == {"frameset"}:
        return True
    return misleading == ["svg"] and path[:2] == ["foreignObject", "svg"]


def _attributes(tree: ResultTree, element: Element) -> str:
    attributes: dict[str, str] = dict(element.items())  # type: ignore[arg-type]
    if element.tag == "meta":  # The result is no longer in the encoding that the page declared.
        if "charset" in attributes:
            attributes["charset"] = "utf-8"
        elif attributes.get("http-equiv", "").lower() == "content-type":
            attributes["content"] = "text/html; charset=utf-8"
    elif element in tree.frame_bases:  # Departure: HTML has no other place for a frame's document.
        attributes["srcdoc"] = "".join(outer_html(tree, child) for child in element)
    return "".join([f' {unescape_name(name)}="{_value(value)}"' for name, value in attributes.items()])


def _value(value: str) -> str:
    return escape_text(value).replace('"', "&quot;")


def _comment(node: Element) -> str:
    if not isinstance(node, etree._Comment):
        # HTML ends a processing instruction at the first ">".
        return outer_xml(node)[:-1].replace(">", "&gt;") + ">"
    text = node.text or ""
    return f"<!-- {text}-->" if text.startswith((">", "->")) else f"<!--{text}-->"


def _raw_text(name: str, text: str) -> str:
    """Raw text has no escapes, so what would end it early, or never, gets a backslash, as scripts and styles allow."""
    trouble = re.compile(f"<(?=/{name}|!--)" if name == "script" else f"<(?=/{name})", re.IGNORECASE)
    if not trouble.search(text):
        return text
    import turbohtml

    reparsed = turbohtml.parse(f"<{name}>{text}</{name}>", scripting=True).select_one(name)
    return text if reparsed is not None and reparsed.text == text else trouble.sub(r"<\\", text)
