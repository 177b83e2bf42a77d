"""Which of the names that scripts looked for in vain are browser APIs."""

from __future__ import annotations

from collections.abc import Iterable


def missing_apis(missing_globals: Iterable[str]) -> list[str]:
    return []
