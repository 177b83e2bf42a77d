"""https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody"""

from __future__ import annotations

from hostobjects.dom import mutation
from hostobjects.dom.element import Element
from hostobjects.infra import WHITESPACE
from hostobjects.parsing.building import add_text
from hostobjects.parsing.modes import AFTER_BODY, IN_BODY, IN_FRAMESET, IN_HEAD, SKIP_NEWLINE, Attrs, ignore
from hostobjects.parsing.open_elements import BUTTON_SCOPE, HEADINGS, LIST_ITEM_SCOPE, SPECIAL
from hostobjects.parsing.raw_text import RawText
from hostobjects.parsing.rules import foreign, formatting, forms
from hostobjects.parsing.rules.formatting import reconstruct
from hostobjects.parsing.rules.head import HEAD_CONTENT, open_text_element
from hostobjects.parsing.tree import Tree

_BLOCKS = """address article aside blockquote center details dialog dir div dl figcaption figure footer header
    hgroup main menu nav ol search section summary ul"""
_FORMATTING = "a b big code em font i nobr s small strike strong tt u"
_ITEM_SCOPE = SPECIAL - {"address", "div", "p"}


def _text(tree: Tree, data: str) -> None:
    if "\0" in data and not (data := data.replace("\0", "")):
        return
    stack = tree.open
    if tree.formatting and tree.formatting[-1].element not in stack.depth_of:
        reconstruct(tree)
    if tree.frameset_ok and data.strip(WHITESPACE):
        tree.frameset_ok = False
    if tree.foster_parenting or stack.names[-1] == "template":
        tree.insert_text(data)
    else:
        add_text(stack.elements[-1], data, tree.watchers)


def _open_inline(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.formatting:
        reconstruct(tree)
    tree.insert(name, attrs)


def _close_inline(tree: Tree, name: str) -> None:
    tree.open.close(name, SPECIAL)


IN_BODY.text, IN_BODY.other_start, IN_BODY.other_end = _text, _open_inline, _close_inline
IN_BODY.on_start(HEAD_CONTENT)(IN_HEAD.start)
IN_BODY.on_start("caption col colgroup frame head tbody td tfoot th thead tr")(ignore)
IN_BODY.on_start("param source track")(Tree.insert_void)
IN_BODY.on_start("noembed")(open_text_element)
IN_BODY.on_start("math svg")(foreign.open_root)
IN_BODY.on_start(_FORMATTING)(formatting.open_formatting)
IN_BODY.on_start("a")(formatting.open_anchor)
IN_BODY.on_start("nobr")(formatting.open_nobr)
IN_BODY.on_end(_FORMATTING)(formatting.close_formatting)
IN_BODY.on_end("template")(IN_HEAD.end)


def _add_missing(element: Element, attrs: Attrs) -> None:
    for key, value in attrs.items():
        if key not in element.attrs:
            element.set_attr(key, value)


@IN_BODY.on_start("html")
def _repeat_html(tree: Tree, name: str, attrs: Attrs) -> None:
    if not tree.in_template:
        _add_missing(tree.open.elements[0], attrs)


@IN_BODY.on_start("body")
def _repeat_body(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.open.names[1:2] == ["body"] and not tree.in_template:
        tree.frameset_ok = False
        _add_missing(tree.open.elements[1], attrs)


@IN_BODY.on_start("frameset")
def _replace_body(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.open.names[1:2] == ["body"] and tree.frameset_ok:
        if (body := tree.open.elements[1]).parent_node is not None:
            mutation.remove(body)
        tree.open.pop_to_depth(1)
        tree.insert(name, attrs)
        tree.mode = IN_FRAMESET


@IN_BODY.on_end("body html")
def _close_body(tree: Tree, name: str) -> None:
    if tree.open.in_scope("body"):
        tree.mode = AFTER_BODY
        if name == "html":
            AFTER_BODY.end(tree, name)


@IN_BODY.on_start(f"{_BLOCKS} p")
def _open_block(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.open.depths["p"]:
        tree.open.close("p", BUTTON_SCOPE)
    tree.insert(name, attrs)


@IN_BODY.on_end(f"{_BLOCKS} button dd dt fieldset listing pre select")
def _close_block(tree: Tree, name: str) -> None:
    tree.open.close(name)


@IN_BODY.on_end("p")
def _close_paragraph(tree: Tree, name: str) -> None:
    if not tree.open.close(name, BUTTON_SCOPE):
        tree.insert_void(name, {})


@IN_BODY.on_start(" ".join(HEADINGS))
def _open_heading(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.close("p", BUTTON_SCOPE)
    if tree.open.names[-1] in HEADINGS:
        tree.open.pop()
    tree.insert(name, attrs)


@IN_BODY.on_end(" ".join(HEADINGS))
def _close_heading(tree: Tree, name: str) -> None:
    stack = tree.open
    stack.close(name if stack.names[-1] == name else _innermost_name(tree, HEADINGS))


def _innermost_name(tree: Tree, names: frozenset[str]) -> str:
    depth = tree.open.innermost(names)
    return tree.open.names[depth] if depth >= 0 else ""


@IN_BODY.on_start("pre listing")
def _open_preformatted(tree: Tree, name: str, attrs: Attrs) -> None:
    _open_block(tree, name, attrs)
    tree.frameset_ok = False
    tree.interrupt(SKIP_NEWLINE)


@IN_BODY.on_start("plaintext")
def _open_plaintext(tree: Tree, name: str, attrs: Attrs) -> None:
    _open_block(tree, name, attrs)
    tree.raw_text = RawText(name, has_end_tag=False)


@IN_BODY.on_start("li dd dt")
def _open_item(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.frameset_ok = False
    tree.open.close(name if name == "li" else _innermost_name(tree, frozenset(["dd", "dt"])), _ITEM_SCOPE)
    _open_block(tree, name, attrs)


@IN_BODY.on_end("li")
def _close_list_item(tree: Tree, name: str) -> None:
    tree.open.close(name, LIST_ITEM_SCOPE)


@IN_BODY.on_start("applet marquee object")
def _open_embedding(tree: Tree, name: str, attrs: Attrs) -> None:
    (forms.open_listed if name == "object" else _open_inline)(tree, name, attrs)
    tree.push_marker()
    tree.frameset_ok = False


@IN_BODY.on_end("applet marquee object")
def _close_embedding(tree: Tree, name: str) -> None:
    if tree.open.close(name):
        tree.clear_to_marker()


@IN_BODY.on_start("area br embed image img keygen wbr")
def _void_inline(tree: Tree, name: str, attrs: Attrs) -> None:
    if name in ("img", "image"):
        forms.open_listed(tree, "img", attrs)
    else:
        _open_inline(tree, name, attrs)
    tree.open.pop()
    tree.frameset_ok = False


IN_BODY.on_end("br")(lambda tree, name: _void_inline(tree, name, {}))


@IN_BODY.on_start("hr")
def _rule(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.close("p", BUTTON_SCOPE)
    if tree.open.in_scope("select"):
        tree.open.close_implied()
    tree.insert_void(name, attrs)
    tree.frameset_ok = False


@IN_BODY.on_start("xmp iframe")
def _open_visible_text_element(tree: Tree, name: str, attrs: Attrs) -> None:
    if name == "xmp":
        tree.open.close("p", BUTTON_SCOPE)
        reconstruct(tree)
    tree.frameset_ok = False
    open_text_element(tree, name, attrs)


@IN_BODY.on_start("noscript")
def _open_noscript(tree: Tree, name: str, attrs: Attrs) -> None:
    (open_text_element if tree.scripting else _open_inline)(tree, name, attrs)


@IN_BODY.on_start("rb rtc rp rt")
def _open_ruby_part(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.open.in_scope("ruby"):
        tree.open.close_implied(but="rtc" if name in ("rp", "rt") else "")
    tree.insert(name, attrs)
