"""State that a feature keeps per document or page, made when the feature is first used."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

Owner = TypeVar("Owner")
State = TypeVar("State")


def attached(owner: Owner, make: Callable[[Owner], State]) -> State:
    """The owner's one `make(owner)`. It lives on the owner: a weak table would leak state that refers back to it."""
    state: State | None = getattr(owner, make.__name__, None)
    if state is None:
        setattr(owner, make.__name__, state := make(owner))
    return state
