"""Framesets, and what follows the body.

https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody and the modes after it
"""

from __future__ import annotations

import re

from hostobjects.infra import WHITESPACE
from hostobjects.parsing.modes import (
    AFTER_AFTER_BODY,
    AFTER_AFTER_FRAMESET,
    AFTER_BODY,
    AFTER_FRAMESET,
    IN_BODY,
    IN_FRAMESET,
    IN_HEAD,
    TextRule,
)
from hostobjects.parsing.rules.head import comment_on_document
from hostobjects.parsing.tree import Tree

_VISIBLE = re.compile(f"[^{WHITESPACE}]+")


def keep_whitespace(rule: TextRule) -> TextRule:
    def text(tree: Tree, data: str) -> None:
        if data := _VISIBLE.sub("", data):
            rule(tree, data)

    return text


def _body_text(tree: Tree, data: str) -> None:
    IN_BODY.text(tree, data)


def _return_to_body(tree: Tree) -> None:
    tree.mode = IN_BODY


AFTER_BODY.otherwise(_return_to_body, _body_text)
AFTER_BODY.comment = lambda tree, data: tree.insert_comment(data, tree.open.elements[0])
AFTER_AFTER_BODY.otherwise(_return_to_body, _body_text)
AFTER_AFTER_BODY.comment = AFTER_AFTER_FRAMESET.comment = comment_on_document


@AFTER_BODY.on_end("html")
@AFTER_FRAMESET.on_end("html")
def _close_html(tree: Tree, name: str) -> None:
    if tree.context is None:
        tree.mode = AFTER_AFTER_BODY if tree.mode is AFTER_BODY else AFTER_AFTER_FRAMESET


IN_FRAMESET.text = AFTER_FRAMESET.text = keep_whitespace(Tree.insert_text)
AFTER_AFTER_FRAMESET.text = keep_whitespace(_body_text)
IN_FRAMESET.on_start("frameset")(Tree.insert)
IN_FRAMESET.on_start("frame")(Tree.insert_void)


@IN_FRAMESET.on_end("frameset")
def _close_frameset(tree: Tree, name: str) -> None:
    if len(tree.open.names) > 1:
        tree.open.pop()
        if tree.context is None and tree.open.names[-1] != name:
            tree.mode = AFTER_FRAMESET


for _mode in (AFTER_BODY, AFTER_AFTER_BODY, IN_FRAMESET, AFTER_FRAMESET, AFTER_AFTER_FRAMESET):
    _mode.on_start("html")(IN_BODY.start)
for _mode in (IN_FRAMESET, AFTER_FRAMESET, AFTER_AFTER_FRAMESET):
    _mode.on_start("noframes")(IN_HEAD.start)
