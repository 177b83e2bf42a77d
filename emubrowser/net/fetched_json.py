"""The JSON that a page's scripts fetched, which is often cleaner than what they made of it."""

from __future__ import annotations

from typing import Any, NamedTuple


class FetchedJSON(NamedTuple):
    url: str
    method: str
    status: int
    body: bytes

    @property
    def data(self) -> Any:
        """The parsed body. Raises ValueError if the server's JSON is malformed."""
        import json

        return json.loads(self.body)
