"""The size of an image whose element declares none. It is fetched only when a script asks."""

from __future__ import annotations

from io import BytesIO
from typing import TYPE_CHECKING

from hostobjects import urls
from hostobjects.network import NetworkError, Request

if TYPE_CHECKING:
    from hostobjects.window.window import Window

_MOST_FETCHES = 30


class ImageSizes:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._known: dict[str, tuple[int, int]] = {}

    def size_of(self, url: str) -> tuple[int, int]:
        """Zero if it is not known. Departure: only what the page itself could read is fetched."""
        is_readable = url.startswith(("data:", "blob:")) or urls.origin_of(url) == self._window.origin
        if is_readable and url not in self._known and len(self._known) < _MOST_FETCHES:
            self._known[url] = self._measure(url)
        return self._known.get(url, (0, 0))

    def _measure(self, url: str) -> tuple[int, int]:
        import imagesize

        try:
            response = self._window.agent.fetch_now(self._window, Request(url, "data", headers=[("accept", "image/*")]))
        except NetworkError:
            return 0, 0
        width, height = imagesize.get(BytesIO(response.body))
        return max(0, int(width)), max(0, int(height))
