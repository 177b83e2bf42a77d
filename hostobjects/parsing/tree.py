"""The tree builder's state, and the places where it inserts.

https://html.spec.whatwg.org/multipage/parsing.html#creating-and-inserting-nodes
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hostobjects.dom import mutation
from hostobjects.dom.character_data import Comment
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import HTML, MATHML, SVG
from hostobjects.dom.node import DOCUMENT, Node
from hostobjects.infra import ascii_lower
from hostobjects.parsing import modes
from hostobjects.parsing.building import (
    MAX_DEPTH,
    add_text,
    append_element,
    create_for_token,
    insert_element,
    mark_script,
)
from hostobjects.parsing.modes import Attrs, Mode
from hostobjects.parsing.open_elements import OpenElements, name_set
from hostobjects.parsing.raw_text import RawText

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.dom.world import Watcher
    from hostobjects.parsing.rules.formatting import Formatting

TABLE_STRUCTURE = name_set("table tbody tfoot thead tr")
_LANGUAGES: dict[str | None, str] = {SVG: "svg", MATHML: "math"}
_MODE_INSIDE = {
    "td": modes.IN_CELL, "th": modes.IN_CELL, "tr": modes.IN_ROW, "tbody": modes.IN_TABLE_BODY,
    "thead": modes.IN_TABLE_BODY, "tfoot": modes.IN_TABLE_BODY, "caption": modes.IN_CAPTION,
    "colgroup": modes.IN_COLUMN_GROUP, "table": modes.IN_TABLE, "template": modes.IN_TEMPLATE, "head": modes.IN_HEAD,
    "body": modes.IN_BODY, "frameset": modes.IN_FRAMESET, "html": modes.AFTER_HEAD,
}  # fmt: skip


def stack_name(element: Element) -> str:
    if element.namespace == HTML:
        return element.local_name
    return f"{_LANGUAGES.get(element.namespace, 'other')} {ascii_lower(element.local_name)}"


class Tree:
    def __init__(self, document: Document, scripting: bool, context: Element | None = None) -> None:
        self.document = document
        self.scripting = scripting
        self.context = context
        """Set in the fragment case."""
        self.context_name = "" if context is None else stack_name(context)
        self.allows_shadow_roots = context is None
        self.watchers: Sequence[Watcher] = document.world.watchers
        """May be left empty while no script can reach the tree."""

        self.mode = self.mode_after_text = self.interrupted_mode = modes.INITIAL
        self.template_modes: list[Mode] = []
        self.open = OpenElements()
        self.formatting: list[Formatting] = []
        """The active formatting elements after the last marker."""
        self.outer_formatting: list[list[Formatting]] = []
        self.head: Element | None = None
        self.form: Element | None = None
        self.frameset_ok = True
        self.foster_parenting = False
        self.table_text: list[str] = []
        self.has_foreign = " " in self.context_name

        # What the tokenizer tells the rules.
        self.self_closing = False
        self.text_may_continue = False
        self.script_line = 1
        # What the rules tell the tokenizer.
        self.raw_text: RawText | None = None
        self.finished_script: Element | None = None

    @property
    def adjusted_current(self) -> tuple[Element, str]:
        if self.context is not None and len(self.open.names) == 1:
            return self.context, self.context_name
        return self.open.elements[-1], self.open.names[-1]

    @property
    def in_foreign_element(self) -> bool:
        return " " in self.adjusted_current[1]

    @property
    def in_template(self) -> bool:
        return bool(self.open.depths["template"])

    def push_marker(self) -> None:
        self.outer_formatting.append(self.formatting)
        self.formatting = []

    def clear_to_marker(self) -> None:
        self.formatting = self.outer_formatting.pop() if self.outer_formatting else []

    def reset_mode(self) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately"""
        depth = self.open.innermost(_MODE_INSIDE)
        name = self.open.names[depth]
        if depth == 0 and self.context is not None:
            name = "body" if self.context_name in ("td", "th", "head") else self.context_name
        if name == "template":
            self.mode = self.template_modes[-1]
        elif name == "html" and self.head is None:
            self.mode = modes.BEFORE_HEAD
        else:
            self.mode = _MODE_INSIDE.get(name, modes.IN_BODY)

    def place(self, depth: int = -1) -> tuple[Node, Node | None]:
        """The parent and the next sibling for a node inserted into the open element at `depth`.

        https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node
        """
        elements, names = self.open.elements, self.open.names
        if self.foster_parenting and names[depth] in TABLE_STRUCTURE:
            depth = max(0, self.open.innermost(("table", "template")))
            if names[depth] == "table":
                table = elements[depth]
                if table.parent_node is not None:
                    return table.parent_node, table
                depth -= 1
        return elements[depth].template_content or elements[depth], None

    def create(self, parent: Node, name: str, attrs: Attrs, namespace: str = HTML) -> Element:
        return create_for_token(parent.node_document, name, namespace, attrs, self.context is None)

    def insert(self, name: str, attrs: Attrs) -> Element:
        """Insert an HTML element and leave it open."""
        element = self.append_plainly(name, attrs)
        if element is None:
            return self.insert_created(self.create(self.place()[0], name, attrs), name)
        self.open.push(element, name)
        return element

    def append_plainly(self, name: str, attrs: Attrs) -> Element | None:
        """The usual case: a built-in element, at the end of the current node, while nothing watches the tree."""
        elements = self.open.elements
        parent = elements[-1]
        if (
            self.foster_parenting
            or parent.template_content is not None
            or len(elements) > MAX_DEPTH
            or self.watchers
            or "-" in name
            or "is" in attrs
        ):
            return None
        element = new_element(parent.node_document, name, HTML, attrs, True)
        append_element(parent, element)
        return element

    def insert_created(self, element: Element, name: str) -> Element:
        parent, before = self._place_within_depth()
        self.open.push(element, name)
        # A script can have made a table the root element, and a document has room for only one.
        if parent.node_type != DOCUMENT:
            insert_element(parent, element, before, self.context is None)
        return element

    def insert_void(self, name: str, attrs: Attrs) -> None:
        self.insert(name, attrs)
        self.open.pop()

    def insert_text(self, data: str) -> None:
        parent, before = self.place()
        if parent.node_type != DOCUMENT:
            add_text(parent, data, self.watchers, before)

    def insert_comment(self, data: str, parent: Node | None = None) -> None:
        parent = parent or self._place_within_depth()[0]
        mutation.insert(parent, Comment(parent.node_document, data))

    def _place_within_depth(self) -> tuple[Node, Node | None]:
        parent, before = self.place()
        if before is None and len(self.open.names) > MAX_DEPTH and parent.parent_node is not None:
            return parent.parent_node, None
        return parent, before

    def read_as_text(self, name: str) -> None:
        """The content of the element just opened is text, up to its end tag."""
        self.raw_text = RawText(name)
        self.mode_after_text, self.mode = self.mode, modes.TEXT

    def interrupt(self, mode: Mode) -> None:
        self.interrupted_mode, self.mode = self.mode, mode

    def resume(self) -> None:
        self.mode = self.interrupted_mode

    def mark_script(self, script: Element) -> None:
        mark_script(script, self.script_line, already_started=self.context is not None)

    def close_script(self) -> None:
        script = self.open.elements[-1]
        self.open.pop()
        if self.context is None:
            self.finished_script = script
