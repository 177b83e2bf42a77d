"""Which of the rules that match an element win. https://drafts.csswg.org/css-cascade-5/#cascade-sort"""

from __future__ import annotations

from typing import NamedTuple

from hostobjects.css.block import Block
from hostobjects.css.computed import with_absolute_urls
from hostobjects.css.properties import LONGHANDS, PHYSICAL, is_reset_by_all

INLINE_LAYER = 1 << 30


class Match(NamedTuple):
    """Sorts from the weakest to the strongest, for declarations that are not important."""

    context: int
    """Higher for outer trees."""
    layer: int
    specificity: int
    sheet: int
    order: int
    block: Block
    base_url: str


def _importance(match: Match) -> tuple[int, ...]:
    return -match.context, match.layer if match.layer == INLINE_LAYER else -match.layer, *match[2:5]


def merge(defaults: list[Match], authored: list[Match]) -> dict[str, str]:
    declared: dict[str, str] = {}
    defaults.sort()
    for match in defaults:
        _apply(match, False, declared, {})
    reverted = dict(declared) if authored else declared
    authored.sort()
    for match in authored:
        _apply(match, False, declared, reverted)
    important = sorted((match for match in authored if match.block.important), key=_importance)
    for match in important + [match for match in defaults if match.block.important]:
        _apply(match, True, declared, reverted)
    return declared


def _apply(match: Match, important: bool, declared: dict[str, str], reverted: dict[str, str]) -> None:
    block = match.block
    for name, value in block.values.items():
        if (name in block.important) != important or value == "revert-layer":
            continue
        if name == "all":
            for each in filter(is_reset_by_all, LONGHANDS):
                declared[each] = reverted.get(each, "unset") if value == "revert" else value
            continue
        name = PHYSICAL.get(name, name)
        if value == "revert":
            value = reverted.get(name, "unset")
        elif "url(" in value and name[:2] != "--":
            value = with_absolute_urls(value, match.base_url)
        declared[name] = value
