"""What a live page tells about itself, as plain data."""

from __future__ import annotations

from typing import Literal, NamedTuple

FormKind = Literal["search", "login", "payment", "post", "other"]
ScriptLinkKind = Literal["javascript", "location", "open", "route", "menu"]


class FrameInfo(NamedTuple):
    number: int
    """Its place in `Page.frames`. The page itself is 0."""
    name: str
    url: str
    parent: int | None


FrameChoice = FrameInfo | int | str | None
"""A frame, its number or its name. None means the page and then, if nothing there matches, each of its frames."""


class Form(NamedTuple):
    kind: FormKind
    """Only "search" is safe to submit unasked. A search form that posts is "post"."""
    method: str
    action: str
    """Absolute."""
    target: str
    """The XPath of the form, or of a search box that is in none."""
    field: str | None
    """The XPath of the box that a term would go in."""
    field_name: str
    frame: int


class ScriptLink(NamedTuple):
    text: str
    kind: ScriptLinkKind
    url: str
    """Absolute."""
    source: str
    """The URL of the document, a page or a frame, that has the link."""
