"""A page that can change nothing outside itself, so that its handlers may be tried."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from hostobjects.window.storage import StorageArea


class Departure(NamedTuple):
    """Where the page would have gone."""

    kind: Literal["location", "open", "route"]
    url: str
    by_script: bool
    """Otherwise it was the ordinary effect of a link or a submit button."""


class Sandbox:
    """While an agent has one, no request is sent, cookies cannot be set and storage is a copy."""

    def __init__(self) -> None:
        self.departures: list[Departure] | None = None
        """Once this is a list, navigations are added to it instead of happening."""
        self._storage: dict[tuple[str, str], StorageArea] = {}

    def copy_of(self, area: StorageArea, origin: str, kind: str) -> StorageArea:
        if (origin, kind) not in self._storage:
            self._storage[origin, kind] = copy(area)
        return self._storage[origin, kind]
