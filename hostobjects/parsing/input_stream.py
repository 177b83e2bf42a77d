"""The HTML parser's input. https://html.spec.whatwg.org/multipage/parsing.html#the-input-stream

It is a sequence of pieces, so that `document.write` never copies the rest of the page.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

_LEAST_JOINED = 4096
_LONG_TOKEN = 256


@dataclass(slots=True)
class _Piece:
    text: str
    position: int
    line: int
    """The line that `position` is on."""


class InputStream:
    """The tokenizer reads `text` from `position`, and calls `advance` when that holds no whole token."""

    def __init__(self) -> None:
        self.text = ""
        self.position = 0
        self.closed = False
        self._line = self._last_fed_line = 1
        self._counted = 0
        # What follows `text`. None is an insertion point.
        self._later: deque[_Piece | None] = deque()
        self._insertion_points = 0
        self._held: list[str] = []
        """Written text that cannot end the unfinished token, which would else be scanned again for each write."""
        self._fed_return = self._wrote_return = False

    @property
    def at_last_piece(self) -> bool:
        return self.closed and not self._later

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted, self.position)
        self._counted = self.position
        return self._line

    def feed(self, text: str) -> None:
        if text:
            normal = _normalize_newlines(text, self._fed_return)
            self._fed_return = text[-1] == "\r"
            self._later.append(_Piece(normal, 0, self._last_fed_line))
            self._last_fed_line += normal.count("\n")

    def write(self, text: str) -> None:
        if not self._insertion_points:
            self.feed(text)
        elif text:
            self._held.append(_normalize_newlines(text, self._wrote_return))
            self._wrote_return = text[-1] == "\r"
            is_in_long_tag = len(self.text) - self.position > _LONG_TOKEN and self.text[self.position] == "<"
            if not is_in_long_tag or ">" in text:
                self._release()

    def _release(self) -> None:
        if self._held:
            self._later.insert(self._later.index(None), _Piece("".join(self._held), 0, self.line()))
            self._held.clear()

    def push_insertion_point(self) -> None:
        self._release()
        if self.position < len(self.text):
            self._later.appendleft(_Piece(self.text, self.position, self.line()))
            self._read(_Piece("", 0, self._line))
        self._later.appendleft(None)
        self._insertion_points += 1

    def pop_insertion_point(self) -> None:
        self._release()
        self._later.remove(None)
        self._insertion_points -= 1
        self._wrote_return = False

    def advance(self) -> bool:
        """Bring more text into view, unless an insertion point or the end comes first."""
        if not self._later or (piece := self._later[0]) is None:
            return False
        unread = self.text[self.position :]
        if not unread:
            self._read(piece)
            self._later.popleft()
            return True
        # An unfinished token is scanned again from its start. Doubling it each time keeps the total linear.
        wanted = max(_LEAST_JOINED, len(unread))
        line, parts = piece.line - unread.count("\n"), [unread]
        while wanted and self._later and (piece := self._later[0]) is not None:
            parts.append(part := piece.text[piece.position : piece.position + wanted])
            wanted -= len(part)
            piece.position += len(part)
            piece.line += part.count("\n")
            if piece.position == len(piece.text):
                self._later.popleft()
        self._read(_Piece("".join(parts), 0, line))
        return True

    def discard(self) -> None:
        self._held.clear()
        self._read(_Piece("", 0, self._line))
        self._later = deque([None] * self._insertion_points)

    def _read(self, piece: _Piece) -> None:
        self.text, self._line = piece.text, piece.line
        self.position = self._counted = piece.position


def _normalize_newlines(text: str, after_return: bool) -> str:
    if after_return:
        text = text.removeprefix("\n")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
