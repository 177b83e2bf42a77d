"""https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable and the modes after it"""

from __future__ import annotations

from collections.abc import Callable

from hostobjects.infra import WHITESPACE
from hostobjects.parsing.building import add_text
from hostobjects.parsing.modes import (
    IN_BODY,
    IN_CAPTION,
    IN_CELL,
    IN_COLUMN_GROUP,
    IN_HEAD,
    IN_ROW,
    IN_TABLE,
    IN_TABLE_BODY,
    IN_TABLE_TEXT,
    Attrs,
    Mode,
    ignore,
)
from hostobjects.parsing.open_elements import BUTTON_SCOPE, TABLE_SCOPE
from hostobjects.parsing.rules import body, forms  # noqa: F401 (cells and captions extend the body's rules)
from hostobjects.parsing.rules.tail import keep_whitespace
from hostobjects.parsing.tree import TABLE_STRUCTURE, Tree

_SECTIONS = "tbody tfoot thead"
_TABLE_CHILDREN = f"caption col colgroup {_SECTIONS}"
_TABLE_PARTS = f"{_TABLE_CHILDREN} tr td th"
_SECTION_CONTEXT = TABLE_SCOPE - {"table"} | set(_SECTIONS.split())
_ROW_CONTEXT = TABLE_SCOPE - {"table"} | {"tr"}


def _closes_first(mode: Mode, close: Callable[[Tree], bool], start_tags: str, end_tags: str) -> None:
    """These tags end the element that `mode` is for, if there is one, and are then processed again."""

    @mode.on_start(start_tags)
    def start(tree: Tree, name: str, attrs: Attrs) -> None:
        if close(tree):
            tree.mode.start(tree, name, attrs)

    @mode.on_end(end_tags)
    def end(tree: Tree, name: str) -> None:
        needs_no_match = name == "table" and mode is not IN_CELL
        if (needs_no_match or tree.open.in_scope(name, TABLE_SCOPE)) and close(tree):
            tree.mode.end(tree, name)


@IN_BODY.on_start("table")
def _open_table(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.document.mode != "quirks":
        tree.open.close("p", BUTTON_SCOPE)
    tree.insert(name, attrs)
    tree.frameset_ok = False
    tree.mode = IN_TABLE


def _close_table(tree: Tree) -> bool:
    if closed := tree.open.close("table", TABLE_SCOPE):
        tree.reset_mode()
    return closed


def _foster(rule: Callable[..., object], tree: Tree, *token: object) -> None:
    tree.foster_parenting = True
    rule(tree, *token)
    tree.foster_parenting = False


def _table_text(tree: Tree, data: str) -> None:
    current = tree.open.names[-1]
    if current in TABLE_STRUCTURE and not (tree.text_may_continue or data.strip(WHITESPACE)):
        add_text(tree.open.elements[-1], data, tree.watchers)
    elif current not in TABLE_STRUCTURE and current != "template":
        _foster(IN_BODY.text, tree, data)
    elif tree.text_may_continue:
        tree.table_text = [data]
        tree.interrupt(IN_TABLE_TEXT)
    else:
        _place_table_text(tree, data)


def _place_table_text(tree: Tree, data: str) -> None:
    data = data.replace("\0", "")
    if data.strip(WHITESPACE):
        _foster(IN_BODY.text, tree, data)
    elif data:
        tree.insert_text(data)


def _end_table_text(tree: Tree) -> None:
    tree.resume()
    _place_table_text(tree, "".join(tree.table_text))


IN_TABLE_TEXT.until_next_token(_end_table_text)
IN_TABLE_TEXT.text = lambda tree, data: tree.table_text.append(data)

IN_TABLE.text = _table_text
IN_TABLE.other_start = lambda tree, name, attrs: _foster(IN_BODY.start, tree, name, attrs)
IN_TABLE.other_end = lambda tree, name: _foster(IN_BODY.end, tree, name)
IN_TABLE.on_start("style script template")(IN_HEAD.start)
IN_TABLE.on_end("template")(IN_HEAD.end)
IN_TABLE.on_end(f"body html {_TABLE_PARTS}")(ignore)
IN_TABLE.on_end("table")(lambda tree, name: _close_table(tree))
_closes_first(IN_TABLE, _close_table, "table", "")


@IN_TABLE.on_start(f"caption colgroup {_SECTIONS}")
def _open_table_child(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.pop_until_current_in(TABLE_SCOPE)
    if name == "caption":
        tree.push_marker()
    tree.insert(name, attrs)
    tree.mode = IN_CAPTION if name == "caption" else IN_COLUMN_GROUP if name == "colgroup" else IN_TABLE_BODY


@IN_TABLE.on_start("col td th tr")
def _imply_table_child(tree: Tree, name: str, attrs: Attrs) -> None:
    _open_table_child(tree, "colgroup" if name == "col" else "tbody", {})
    tree.mode.start(tree, name, attrs)


@IN_TABLE.on_start("input")
def _input(tree: Tree, name: str, attrs: Attrs) -> None:
    if forms.is_hidden(attrs):
        forms.insert_listed(tree, name, attrs)
        tree.open.pop()
    else:
        IN_TABLE.other_start(tree, name, attrs)


@IN_TABLE.on_start("form")
def _form(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.form is None and not tree.in_template:
        tree.form = tree.insert(name, attrs)
        tree.open.pop()


def _close_caption(tree: Tree) -> bool:
    if closed := tree.open.close("caption", TABLE_SCOPE):
        tree.clear_to_marker()
        tree.mode = IN_TABLE
    return closed


IN_CAPTION.extend(IN_BODY)
IN_CAPTION.on_end(f"body html {_TABLE_PARTS}")(ignore)
IN_CAPTION.on_end("caption")(lambda tree, name: _close_caption(tree))
_closes_first(IN_CAPTION, _close_caption, _TABLE_PARTS, "table")


def _close_column_group(tree: Tree) -> bool:
    if closed := tree.open.names[-1] == "colgroup":
        tree.open.pop()
        tree.mode = IN_TABLE
    return closed


def _column_group_text(tree: Tree, data: str) -> None:
    rest = data.lstrip(WHITESPACE) if tree.open.names[-1] == "colgroup" else ""
    keep_whitespace(Tree.insert_text)(tree, data[: len(data) - len(rest)])
    if rest and _close_column_group(tree):
        IN_TABLE.text(tree, rest)


def _column_group_start(tree: Tree, name: str, attrs: Attrs) -> None:
    if _close_column_group(tree):
        IN_TABLE.start(tree, name, attrs)


def _column_group_end(tree: Tree, name: str) -> None:
    if _close_column_group(tree):
        IN_TABLE.end(tree, name)


IN_COLUMN_GROUP.text = _column_group_text
IN_COLUMN_GROUP.other_start, IN_COLUMN_GROUP.other_end = _column_group_start, _column_group_end
IN_COLUMN_GROUP.on_start("html")(IN_BODY.start)
IN_COLUMN_GROUP.on_start("col")(Tree.insert_void)
IN_COLUMN_GROUP.on_start("template")(IN_HEAD.start)
IN_COLUMN_GROUP.on_end("template")(IN_HEAD.end)
IN_COLUMN_GROUP.on_end("col")(ignore)
IN_COLUMN_GROUP.on_end("colgroup")(lambda tree, name: _close_column_group(tree))


def _close_section(tree: Tree, names: str = _SECTIONS) -> bool:
    if closed := any(tree.open.close(name, TABLE_SCOPE) for name in names.split()):
        tree.mode = IN_TABLE
    return closed


IN_TABLE_BODY.extend(IN_TABLE)
IN_TABLE_BODY.on_end(_SECTIONS)(_close_section)
_closes_first(IN_TABLE_BODY, _close_section, _TABLE_CHILDREN, "table")


@IN_TABLE_BODY.on_start("tr")
def _open_row(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.pop_until_current_in(_SECTION_CONTEXT)
    tree.insert(name, attrs)
    tree.mode = IN_ROW


@IN_TABLE_BODY.on_start("td th")
def _imply_row(tree: Tree, name: str, attrs: Attrs) -> None:
    _open_row(tree, "tr", {})
    _open_cell(tree, name, attrs)


def _close_row(tree: Tree, name: str = "tr") -> bool:
    if closed := tree.open.close(name, TABLE_SCOPE):
        tree.mode = IN_TABLE_BODY
    return closed


IN_ROW.extend(IN_TABLE)
IN_ROW.on_end("tr")(_close_row)
_closes_first(IN_ROW, _close_row, f"{_TABLE_CHILDREN} tr", f"table {_SECTIONS}")


@IN_ROW.on_start("td th")
def _open_cell(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.pop_until_current_in(_ROW_CONTEXT)
    tree.insert(name, attrs)
    tree.mode = IN_CELL
    tree.push_marker()


def _close_cell(tree: Tree, name: str) -> bool:
    if closed := tree.open.close(name, TABLE_SCOPE):
        tree.clear_to_marker()
        tree.mode = IN_ROW
    return closed


IN_CELL.extend(IN_BODY)
IN_CELL.on_end("body caption col colgroup html")(ignore)
IN_CELL.on_end("td th")(_close_cell)
_closes_first(
    IN_CELL, lambda tree: _close_cell(tree, "td") or _close_cell(tree, "th"), _TABLE_PARTS, f"table tr {_SECTIONS}"
)
