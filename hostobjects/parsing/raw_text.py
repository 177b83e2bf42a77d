"""Find the end of an element whose content is not markup.

https://html.spec.whatwg.org/multipage/parsing.html#rcdata-state and the states after it
"""

from __future__ import annotations

import re
from functools import cache

from hostobjects.parsing.lexical import without_nul
from hostobjects.parsing.references import before_open_reference, resolve_in_text

_FLAGS = re.IGNORECASE | re.ASCII
_NAME_END = "[\t\n\f />]"
_SCRIPT = re.compile(f"<(?:!(?=--)|/script{_NAME_END})", _FLAGS)
_ESCAPED_SCRIPT = re.compile(f"-->|</?script{_NAME_END}", _FLAGS)
_DOUBLE_ESCAPED_SCRIPT = re.compile(f"-->|</script{_NAME_END}", _FLAGS)
_NEVER = re.compile(r"\A(?!)")
_OPEN_DELIMITER = re.compile(r"(?:</?[a-z]*|<!-?|--?)\Z", _FLAGS)
_LONGEST_DELIMITER = len("</textarea")


@cache
def _end_tag(name: str) -> re.Pattern[str]:
    return _SCRIPT if name == "script" else re.compile(f"</{name}{_NAME_END}", _FLAGS)


class RawText:
    def __init__(self, name: str, has_end_tag: bool = True) -> None:
        self._has_references = name in ("title", "textarea")
        self._delimiter = _end_tag(name) if has_end_tag else _NEVER

    def read(self, text: str, start: int, is_last: bool) -> tuple[str, int, bool]:
        """The content from `start` on, where it stops, and whether the end tag is there."""
        end, at_end_tag = self._find_end_tag(text, start)
        if not at_end_tag:
            undecided = None if is_last else _OPEN_DELIMITER.search(text, max(end, len(text) - _LONGEST_DELIMITER))
            end = undecided.start() if undecided else len(text)
            if self._has_references and not is_last and not undecided:
                end = before_open_reference(text, start, end)
        content = without_nul(text[start:end])
        return resolve_in_text(content) if self._has_references else content, end, at_end_tag

    def _find_end_tag(self, text: str, position: int) -> tuple[int, bool]:
        while found := self._delimiter.search(text, position):
            second = found[0][1]
            if second == "/" and self._delimiter is not _DOUBLE_ESCAPED_SCRIPT:
                return found.start(), True
            self._delimiter = (
                _SCRIPT if second == "-" else _ESCAPED_SCRIPT if second in "!/" else _DOUBLE_ESCAPED_SCRIPT
            )
            position = found.end()
        return position, False
