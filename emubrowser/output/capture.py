"""A finished page as plain data."""

from __future__ import annotations

from typing import NamedTuple

FRAME_TAGS = ("frame", "iframe")


class LinkBase(NamedTuple):
    """What a document's relative URLs depend on."""

    url: str
    encoding: str


class Capture(NamedTuple):
    xml: str
    base: LinkBase
    frame_bases: dict[int, LinkBase]
    """For each frame that shows a document, by its position among the XML's elements named in FRAME_TAGS."""
    doctype: str
    """As HTML markup."""
    scripting: bool
    """Whether scripts were on, which makes the content of `noscript` hidden text instead of markup."""
    is_cut: bool = False
    """Whether the end of the page was left out, to keep the XML within its limit."""


def doctype_markup(name: str, public_id: str | None, system_id: str | None) -> str:
    """With the identifiers, since they decide whether the HTML is parsed in quirks mode."""
    words = ["<!DOCTYPE", name]
    if public_id or system_id:
        words.append("PUBLIC" if public_id else "SYSTEM")
    words += [f"'{each}'" if '"' in each else f'"{each}"' for each in (public_id, system_id) if each]
    # Only a script can put ">" in one, where it would end the doctype.
    return " ".join(word for word in words if word).replace(">", "&gt;") + ">"
