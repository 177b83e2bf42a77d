"""From the doctype to the start of the body, and elements that hold only text.

https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode and the modes after it
"""

from __future__ import annotations

from hostobjects.dom import mutation
from hostobjects.dom.doctype import DocumentType
from hostobjects.parsing import quirks
from hostobjects.parsing.building import mark_script
from hostobjects.parsing.lexical import Doctype
from hostobjects.parsing.modes import (
    AFTER_HEAD,
    BEFORE_HEAD,
    BEFORE_HTML,
    IN_BODY,
    IN_FRAMESET,
    IN_HEAD,
    IN_HEAD_NOSCRIPT,
    INITIAL,
    SKIP_NEWLINE,
    TEXT,
    Attrs,
    ignore,
)
from hostobjects.parsing.tree import Tree

HEAD_CONTENT = "base basefont bgsound link meta noframes script style template title"


def comment_on_document(tree: Tree, data: str) -> None:
    tree.insert_comment(data, tree.document)


def _doctype(tree: Tree, doctype: Doctype) -> None:
    document = tree.document
    if document.root_element is None:
        mutation.insert(
            document, DocumentType(document, doctype.name, doctype.public_id or "", doctype.system_id or "")
        )
    _leave_initial(tree, doctype)


def _leave_initial(tree: Tree, doctype: Doctype | None = None) -> None:
    if tree.document.url != "about:srcdoc":
        tree.document.mode = "quirks" if doctype is None else quirks.mode_for(doctype)
    tree.mode = BEFORE_HTML


INITIAL.otherwise(_leave_initial, whitespace=ignore)
INITIAL.doctype = _doctype
INITIAL.comment = BEFORE_HTML.comment = comment_on_document


@BEFORE_HTML.on_start("html")
def _open_html(tree: Tree, name: str, attrs: Attrs) -> None:
    html = tree.create(tree.document, name, attrs)
    tree.open.push(html, name)
    tree.mode = BEFORE_HEAD
    if tree.document.root_element is None:
        mutation.insert(tree.document, html)


@BEFORE_HEAD.on_start("head")
def _open_head(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.head = tree.insert(name, attrs)
    tree.mode = IN_HEAD


BEFORE_HTML.otherwise(lambda tree: _open_html(tree, "html", {}), ignore, end_tags="head body html br")
BEFORE_HEAD.otherwise(lambda tree: _open_head(tree, "head", {}), ignore, end_tags="head body html br")


@IN_HEAD.on_end("head")
def _close_head(tree: Tree, name: str) -> None:
    tree.open.pop()
    tree.mode = AFTER_HEAD


IN_HEAD.otherwise(lambda tree: _close_head(tree, "head"), Tree.insert_text, end_tags="body html br")
IN_HEAD.on_start("base basefont bgsound link meta")(Tree.insert_void)


@IN_HEAD.on_start("title noframes style")
def open_text_element(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.insert(name, attrs)
    tree.read_as_text(name)


@IN_HEAD.on_start("noscript")
def _open_noscript(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.scripting:
        open_text_element(tree, name, attrs)
    else:
        tree.insert(name, attrs)
        tree.mode = IN_HEAD_NOSCRIPT


@IN_HEAD.on_start("script")
def _open_script(tree: Tree, name: str, attrs: Attrs) -> None:
    script = tree.create(tree.place()[0], name, attrs)
    tree.mark_script(script)
    tree.insert_created(script, name)
    tree.read_as_text(name)


@IN_HEAD_NOSCRIPT.on_end("noscript")
def _close_noscript(tree: Tree, name: str) -> None:
    tree.open.pop()
    tree.mode = IN_HEAD


IN_HEAD_NOSCRIPT.otherwise(lambda tree: _close_noscript(tree, "noscript"), Tree.insert_text, end_tags="br")
IN_HEAD_NOSCRIPT.on_start("basefont bgsound link meta noframes style")(IN_HEAD.start)
IN_HEAD_NOSCRIPT.on_start("noscript")(ignore)


def _imply_body(tree: Tree) -> None:
    tree.insert("body", {})
    tree.mode = IN_BODY


AFTER_HEAD.otherwise(_imply_body, Tree.insert_text, end_tags="body html br")


@AFTER_HEAD.on_start("body frameset")
def _open_body(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.insert(name, attrs)
    tree.frameset_ok = False
    tree.mode = IN_BODY if name == "body" else IN_FRAMESET


@AFTER_HEAD.on_start(HEAD_CONTENT)
def _reopen_head(tree: Tree, name: str, attrs: Attrs) -> None:
    assert tree.head is not None
    tree.open.push(tree.head, "head")
    IN_HEAD.start(tree, name, attrs)
    tree.open.remove(tree.head)


for _mode in (BEFORE_HEAD, IN_HEAD, IN_HEAD_NOSCRIPT, AFTER_HEAD):
    _mode.on_start("html")(IN_BODY.start)
    _mode.start_rules.setdefault("head", ignore)


def _close_text_element(tree: Tree, name: str) -> None:
    tree.mode = tree.mode_after_text
    if name == "script":
        tree.close_script()
    else:
        tree.open.pop()


def _cut_off_text_element(tree: Tree) -> None:
    if tree.open.names[-1] == "script":
        mark_script(tree.open.elements[-1], tree.script_line, already_started=True)
    _close_text_element(tree, "")


TEXT.text, TEXT.other_end, TEXT.end_of_file = Tree.insert_text, _close_text_element, _cut_off_text_element


def _skip_newline(tree: Tree, data: str) -> None:
    tree.resume()
    if data := data.removeprefix("\n"):
        tree.mode.text(tree, data)


SKIP_NEWLINE.until_next_token(Tree.resume)
SKIP_NEWLINE.text = _skip_newline
