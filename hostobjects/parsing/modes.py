"""The insertion modes, as tables that `rules` fills in.

https://html.spec.whatwg.org/multipage/parsing.html#the-insertion-mode
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from hostobjects.infra import WHITESPACE

if TYPE_CHECKING:
    from hostobjects.parsing.lexical import Doctype
    from hostobjects.parsing.tree import Tree

Attrs: TypeAlias = dict[str, str]
StartRule: TypeAlias = Callable[["Tree", str, Attrs], object]
TextRule: TypeAlias = Callable[["Tree", str], object]
EndRule: TypeAlias = TextRule


def ignore(*token: object) -> None:
    pass


class Mode:
    """A mode inserts comments and ignores all other tokens, except where it is given a rule."""

    def __init__(self) -> None:
        self.start_rules: dict[str, StartRule] = {}
        self.end_rules: dict[str, EndRule] = {}
        self.leaf_rules: dict[str, Callable[[Tree, str, Attrs, str], bool]] = {}
        self.other_start: StartRule = ignore
        self.other_end: EndRule = ignore
        self.text: TextRule = ignore
        self.comment: TextRule = lambda tree, data: tree.insert_comment(data)
        self.doctype: Callable[[Tree, Doctype], object] = ignore
        self.end_of_file: Callable[[Tree], object] = ignore
        """Switches to another mode if that has to see the end of the file too."""

    def start(self, tree: Tree, name: str, attrs: Attrs) -> None:
        self.start_rules.get(name, self.other_start)(tree, name, attrs)

    def end(self, tree: Tree, name: str) -> None:
        self.end_rules.get(name, self.other_end)(tree, name)

    def on_start(self, names: str) -> Callable[[StartRule], StartRule]:
        def register(rule: StartRule) -> StartRule:
            self.start_rules.update(dict.fromkeys(names.split(), rule))
            return rule

        return register

    def on_end(self, names: str) -> Callable[[EndRule], EndRule]:
        def register(rule: EndRule) -> EndRule:
            self.end_rules.update(dict.fromkeys(names.split(), rule))
            return rule

        return register

    def extend(self, base: Mode) -> None:
        """Start from the rules that `base` has by now."""
        self.start_rules, self.end_rules = dict(base.start_rules), dict(base.end_rules)
        self.other_start, self.other_end, self.text = base.other_start, base.other_end, base.text

    def otherwise(
        self, leave: Callable[[Tree], object], whitespace: TextRule | None = None, end_tags: str | None = None
    ) -> None:
        """For "anything else": `leave` switches mode, and the token is processed again.

        `whitespace` takes the white space that text begins with. With `end_tags`, all other end tags are ignored.
        """

        def start(tree: Tree, name: str, attrs: Attrs) -> None:
            leave(tree)
            tree.mode.start(tree, name, attrs)

        def end(tree: Tree, name: str) -> None:
            leave(tree)
            tree.mode.end(tree, name)

        def text(tree: Tree, data: str) -> None:
            rest = data if whitespace is None else data.lstrip(WHITESPACE)
            if whitespace is not None and len(rest) < len(data):
                whitespace(tree, data[: len(data) - len(rest)])
            if rest:
                leave(tree)
                tree.mode.text(tree, rest)

        self.other_start, self.text, self.end_of_file = start, text, leave
        if end_tags is None:
            self.other_end = end
        else:
            self.on_end(end_tags)(end)

    def until_next_token(self, leave: Callable[[Tree], object]) -> None:
        """Like `otherwise`, for comments and doctypes as well."""

        def comment(tree: Tree, data: str) -> None:
            leave(tree)
            tree.mode.comment(tree, data)

        self.otherwise(leave)
        self.comment = comment
        self.doctype = lambda tree, doctype: leave(tree)


INITIAL, BEFORE_HTML, BEFORE_HEAD, IN_HEAD, IN_HEAD_NOSCRIPT, AFTER_HEAD = (Mode() for _ in range(6))
IN_BODY, TEXT, IN_TEMPLATE = (Mode() for _ in range(3))
IN_TABLE, IN_TABLE_TEXT, IN_CAPTION, IN_COLUMN_GROUP, IN_TABLE_BODY, IN_ROW, IN_CELL = (Mode() for _ in range(7))
AFTER_BODY, IN_FRAMESET, AFTER_FRAMESET, AFTER_AFTER_BODY, AFTER_AFTER_FRAMESET = (Mode() for _ in range(5))

SKIP_NEWLINE = Mode()
"""Holds for one token after <pre>, <listing> and <textarea>."""
FOREIGN = Mode()
"""Sees every token first while an SVG or MathML element is open."""
