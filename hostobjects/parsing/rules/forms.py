"""Forms and their controls. https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody"""

from __future__ import annotations

from typing import Any

from hostobjects.infra import ascii_lower
from hostobjects.parsing.modes import IN_BODY, SKIP_NEWLINE, Attrs
from hostobjects.parsing.open_elements import BUTTON_SCOPE
from hostobjects.parsing.rules.formatting import reconstruct
from hostobjects.parsing.tree import Tree


def insert_listed(tree: Tree, name: str, attrs: Attrs) -> None:
    """Insert a control or image. It belongs to the form that is being parsed, even if it ends up outside that."""
    form = tree.form
    if form is None or "form" in attrs or tree.in_template or form.root() is not tree.open.elements[-1].root():
        tree.insert(name, attrs)
    else:
        control: Any = tree.create(tree.place()[0], name, attrs)
        control.parser_form = form
        tree.insert_created(control, name)


def is_hidden(attrs: Attrs) -> bool:
    return ascii_lower(attrs.get("type", "")) == "hidden"


@IN_BODY.on_start("form")
def _open_form(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.form is None or tree.in_template:
        tree.open.close("p", BUTTON_SCOPE)
        form = tree.insert(name, attrs)
        if not tree.in_template:
            tree.form = form


@IN_BODY.on_end("form")
def _close_form(tree: Tree, name: str) -> None:
    stack = tree.open
    if tree.in_template:
        stack.close(name)
        return
    form, tree.form = tree.form, None
    if form is not None and stack.reaches(stack.depth_of.get(form, -1)):
        stack.close_implied()
        stack.remove(form)


@IN_BODY.on_start("fieldset")
def _open_fieldset(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.close("p", BUTTON_SCOPE)
    insert_listed(tree, name, attrs)


@IN_BODY.on_start("output")
def open_listed(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.formatting:
        reconstruct(tree)
    insert_listed(tree, name, attrs)


@IN_BODY.on_start("button")
def _open_button(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.open.close(name)
    open_listed(tree, name, attrs)
    tree.frameset_ok = False


@IN_BODY.on_start("input")
def _input(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.context_name == "select":
        return
    tree.open.close("select")
    tree.frameset_ok = tree.frameset_ok and is_hidden(attrs)
    open_listed(tree, name, attrs)
    tree.open.pop()


@IN_BODY.on_start("textarea")
def _open_textarea(tree: Tree, name: str, attrs: Attrs) -> None:
    insert_listed(tree, name, attrs)
    tree.frameset_ok = False
    tree.read_as_text(name)
    tree.interrupt(SKIP_NEWLINE)


@IN_BODY.on_start("select")
def _open_select(tree: Tree, name: str, attrs: Attrs) -> None:
    if tree.context_name != "select" and not tree.open.close(name):
        open_listed(tree, name, attrs)
        tree.frameset_ok = False


@IN_BODY.on_start("option optgroup")
def _open_option(tree: Tree, name: str, attrs: Attrs) -> None:
    stack = tree.open
    if stack.in_scope("select"):
        stack.close_implied(but="optgroup" if name == "option" else "")
    elif stack.names[-1] == "option":
        stack.pop()
    reconstruct(tree)
    tree.insert(name, attrs)
