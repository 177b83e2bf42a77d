"""An HTML parser that pauses at scripts and takes what they write.

https://html.spec.whatwg.org/multipage/parsing.html
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.parsing import rules  # noqa: F401 (fills in the modes)
from hostobjects.parsing.building import mark_script
from hostobjects.parsing.input_stream import InputStream
from hostobjects.parsing.modes import IN_HEAD
from hostobjects.parsing.raw_text import RawText
from hostobjects.parsing.tokenizer import tokenize
from hostobjects.parsing.tree import Tree

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element


class HTMLParser:
    """`rewrite` is applied to all text that is fed or written. With a `context`, see `fragments`."""

    def __init__(
        self,
        document: Document,
        scripting: bool,
        rewrite: Callable[[str], str] | None = None,
        context: Element | None = None,
    ) -> None:
        self.tree = Tree(document, scripting, context)
        self.finished = self._is_in_token = False
        self._stream = InputStream()
        self._rewrite = rewrite or str

    def feed(self, text: str) -> None:
        """Add to the end of the input."""
        self._stream.feed(self._rewrite(text))

    def write(self, text: str) -> None:
        """Add just before the innermost insertion point, or at the end if there is none."""
        self._stream.write(self._rewrite(text))

    def end(self) -> None:
        """No more input will be fed."""
        self._stream.closed = True

    def push_insertion_point(self) -> None:
        """Just before the next input character. `run` stops there until it is popped."""
        self._stream.push_insertion_point()

    def pop_insertion_point(self) -> None:
        self._stream.pop_insertion_point()

    def run(self) -> Element | None:
        """Parse up to the end of a script and return it, or as far as the input allows and return None."""
        # Inserting an element can run scripts too. What those write is read once the insertion is over.
        if self.finished or self._is_in_token:
            return None
        self._is_in_token = True
        try:
            tokenize(self._stream, self.tree)
        finally:
            self._is_in_token = False
        script, self.tree.finished_script = self.tree.finished_script, None
        if self.finished:
            return None
        if script is None and self._stream.at_last_piece:
            self.finished = True
            self._reach_end_of_file()
        return script

    def _reach_end_of_file(self) -> None:
        tree, mode = self.tree, None
        while mode is not tree.mode or tree.in_template:
            if mode is tree.mode:
                IN_HEAD.end(tree, "template")
            mode = tree.mode
            mode.end_of_file(tree)
        tree.open.pop_to_depth(0)

    def run_to_end(self, markup: str) -> None:
        """Parse all of `markup`, whose scripts never run."""
        self.feed(markup)
        self.end()
        while (script := self.run()) is not None:
            mark_script(script, self.tree.script_line, already_started=script.is_connected)

    def abort(self) -> None:
        self._stream.discard()
        self.finished = True

    def start_plain_text(self) -> None:
        """https://html.spec.whatwg.org/multipage/document-lifecycle.html#read-text"""
        self.feed("<pre>\n")
        self.run()
        self.tree.document.mode = "no-quirks"
        self.tree.raw_text = RawText("plaintext", has_end_tag=False)
