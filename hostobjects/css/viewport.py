"""The size of the area in which a document is shown."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element


class Viewport(NamedTuple):
    width: int
    height: int


def viewport_of(document: Document) -> Viewport:
    """Departure: a frame is as large as its parent, except where its own attributes give a size in pixels."""
    sizes: dict[str, int] = {}
    while document.window is not None and (container := document.window.navigable.container) is not None:
        sizes = _pixel_sizes(container) | sizes
        document = container.node_document
    agent = document.world.agent
    width, height = (0, 0) if agent is None else (agent.device.width, agent.device.height)
    return Viewport(sizes.get("width", width), sizes.get("height", height))


def _pixel_sizes(container: Element) -> dict[str, int]:
    attrs = container.attrs
    text = f"width:{attrs.get('width')}px;height:{attrs.get('height')}px;{attrs.get('style')}"
    return {name: int(size) for name, size in re.findall(r"(?<![-\w])(width|height)\s*:\s*([0-9]{1,6})px", text)}
