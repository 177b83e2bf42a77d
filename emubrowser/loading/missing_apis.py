"""Name the browser APIs that scripts asked for and that we lack.

A missing global, or member of `navigator` or `crypto`, is noticed when it is looked up. Any other member is found
afterwards, in the source text at a TypeError, so a healthy page pays nothing.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from functools import cache

from emubrowser.report import ScriptFailure

ABSENT_APIS = os.path.join(os.path.dirname(__file__), "absent_apis.txt")
"""What Chromium has and we lack, as `Global` or `Interface.member`. docs/generate_support.py writes it."""
_MOST_ERRORS_EXAMINED = 20
_NEAR = 60


@cache
def _absent() -> tuple[frozenset[str], dict[str, str]]:
    """The names, and those members whose name alone tells that they are missing, which are marked with `!`."""
    with open(ABSENT_APIS, encoding="ascii") as file:
        lines = file.read().split()
    telling = {line[:-1].rpartition(".")[2]: line[:-1] for line in reversed(lines) if line.endswith("!")}
    return frozenset(line.rstrip("!") for line in lines), telling


def missing_apis(
    looked_up: Iterable[str], errors: list[ScriptFailure], sources: dict[str, Callable[[], str]]
) -> list[str]:
    found = [name for name in looked_up if name in _absent()[0]]
    suspects = [error for error in dict.fromkeys(errors) if error.message.startswith("TypeError") and error.line]
    for error in suspects[:_MOST_ERRORS_EXAMINED]:
        lines = sources[error.url]().split("\n") if error.url in sources else []
        line = lines[error.line - 1] if error.line <= len(lines) else ""
        near = line if len(line) < 4 * _NEAR else line[max(error.column - _NEAR, 0) : error.column + _NEAR]
        found += [_absent()[1][name] for name in re.findall(r"\.\s*(\w+)", near) if name in _absent()[1]]
    return list(dict.fromkeys(found))
