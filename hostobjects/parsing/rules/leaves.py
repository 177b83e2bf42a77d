"""A short cut for elements such as <b>text</b>, which are most of a page: they need not be opened and closed.

Each rule does what the start tag, the text and the end tag would do, or declines and does nothing.
"""

from __future__ import annotations

from hostobjects.parsing.building import add_text
from hostobjects.parsing.modes import IN_BODY, IN_CELL, IN_ROW, Attrs
from hostobjects.parsing.open_elements import HEADINGS
from hostobjects.parsing.tree import Tree


def _leaf(tree: Tree, name: str, attrs: Attrs, text: str) -> bool:
    if tree.formatting or tree.frameset_ok or (element := tree.append_plainly(name, attrs.copy())) is None:
        return False
    if text:
        add_text(element, text, ())
    if element.has_tree_steps:
        element.finished_parsing()
    return True


def _block(tree: Tree, name: str, attrs: Attrs, text: str) -> bool:
    return not tree.open.depths["p"] and tree.open.names[-1] not in HEADINGS and _leaf(tree, name, attrs, text)


def _item(tree: Tree, name: str, attrs: Attrs, text: str) -> bool:
    return not tree.open.depths["p"] and tree.open.names[-1] in ("ul", "ol", "dl") and _leaf(tree, name, attrs, text)


def _cell(tree: Tree, name: str, attrs: Attrs, text: str) -> bool:
    return tree.open.names[-1] == "tr" and _leaf(tree, name, attrs, text)


IN_BODY.leaf_rules = IN_CELL.leaf_rules = {
    **dict.fromkeys(["a", "b", "code", "em", "font", "i", "label", "small", "span", "strong", "sub", "sup"], _leaf),
    **dict.fromkeys(["div", "h1", "h2", "h3", "h4", "p"], _block),
    **dict.fromkeys(["dd", "dt", "li"], _item),
}
IN_ROW.leaf_rules = {"td": _cell, "th": _cell}
