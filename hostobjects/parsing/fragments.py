"""https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments"""

from __future__ import annotations

import re

from hostobjects.dom.element import Element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.namespaces import HTML
from hostobjects.parsing import modes
from hostobjects.parsing.building import add_text, move_new_children
from hostobjects.parsing.html_parser import HTMLParser
from hostobjects.parsing.open_elements import name_set
from hostobjects.parsing.raw_text import RawText

_RAW_TEXT = name_set("title textarea style xmp iframe noembed noframes script plaintext")
_CHANGES_TEXT = name_set("html colgroup frameset")
_NOT_PLAIN = re.compile("[<&\r\0]")


def parse_fragment(context: Element, markup: str) -> DocumentFragment:
    """As HTML or XML, by the kind of the context's document. Scripts in the result never run."""
    if context.node_document.is_html:
        return parse_html_fragment(context, markup)
    from hostobjects.parsing.xml_parser import parse_xml_fragment

    return parse_xml_fragment(context, markup)


def parse_html_fragment(context: Element, markup: str, allow_shadow_roots: bool = False) -> DocumentFragment:
    # Departure: nodes are made in the document they are meant for, which saves adopting them from a temporary one.
    document = (context.template_content or context).node_document
    fragment, version = DocumentFragment(document), document.world.tree_version
    if context.local_name in _CHANGES_TEXT or _NOT_PLAIN.search(markup):
        _parse_into(fragment, context, markup, allow_shadow_roots)
    elif markup:
        add_text(fragment, markup, ())
    document.world.note_private_changes(version)
    return fragment


def _parse_into(fragment: DocumentFragment, context: Element, markup: str, allow_shadow_roots: bool) -> None:
    document = fragment.node_document
    parser = HTMLParser(context.node_document, scripting=document.window is not None, context=context)
    tree = parser.tree
    tree.allows_shadow_roots = allow_shadow_roots
    tree.watchers = ()
    name = tree.context_name
    if name in _RAW_TEXT or (name == "noscript" and tree.scripting):
        tree.raw_text = RawText(name, has_end_tag=False)
    elif name == "template":
        tree.template_modes.append(modes.IN_TEMPLATE)
    root = Element(document, "html", HTML, {})
    tree.open.push(root, "html")
    tree.reset_mode()
    if "<form" in markup.lower():
        tree.form = _nearest_form(context)
    parser.run_to_end(markup)
    move_new_children(root, fragment)


def _nearest_form(context: Element) -> Element | None:
    for node in (context, *context.ancestors()):
        if isinstance(node, Element) and node.local_name == "form" and node.namespace == HTML:
            return node
    return None
