"""An ordered set of declarations. https://drafts.csswg.org/cssom/#css-declaration-blocks"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from hostobjects.css.properties import (
    PHYSICAL,
    SHORTHANDS,
    canonical_name,
    is_reset_by_all,
    logical_group,
    shorthands_of,
)
from hostobjects.css.scanner import statements, trimmed
from hostobjects.css.shorthand_text import shorthand_text
from hostobjects.css.syntax import escape, identifier
from hostobjects.css.values import PENDING, Longhands, parse_value
from hostobjects.infra import ascii_lower

_IMPORTANT = re.compile(r"!\s*+(?:/\*[^*]*+\*/\s*+)*+important\Z", re.IGNORECASE)
_NAME_AND_VALUE = re.compile(r"((?:[^:\\]++|\\.)*+):(.*)", re.DOTALL)
_LOGICAL = frozenset(PHYSICAL)


class Block:
    """Longhands and custom properties, with their values as Chrome prints them."""

    __slots__ = ("important", "values")
    admits_important = True

    def __init__(self, values: dict[str, str] | None = None, important: Iterable[str] = ()) -> None:
        self.values = dict(values or ())
        self.important = set(important)

    def copy(self) -> Block:
        return Block(self.values, self.important)

    def name_of(self, name: str) -> str | None:
        return canonical_name(name)

    def parse(self, name: str, text: str, quirks: bool) -> Longhands:
        return parse_value(name, text, quirks)

    def read(self, declarations: Iterable[str], quirks: bool) -> Block:
        """Add declarations in their source order, and return the block."""
        values = self.values
        important: dict[str, str] = {}
        for declaration in declarations:
            if (parts := split_declaration(declaration)) is not None:
                name, text, is_important = parts
                target = important if is_important else values
                if is_important and not self.admits_important:
                    continue
                for each, value in self.parse(name, text, quirks):
                    if each == "all":
                        _drop_all(target)
                    target.pop(each, None)
                    target[each] = value
        for each, value in important.items():
            values.pop(each, None)
            values[each] = value
        self.important.update(important)
        return self

    def get(self, name: str) -> str:
        if "all" in self.values and is_reset_by_all(name):
            others = filter(is_reset_by_all, self.values) if name == "all" else SHORTHANDS.get(name, (name,))
            if self.values.keys().isdisjoint(set(others) - {"all"}):
                return self.values["all"] if name else ""
            if name == "all":
                return ""
        if name in SHORTHANDS and name not in self.values:
            return self._shorthand(name)
        value = self.values.get(name, "")
        return "" if value.startswith(PENDING) else value

    def is_important(self, name: str) -> bool:
        return self.important.issuperset(SHORTHANDS.get(name, (name,)))

    def set(self, longhands: Longhands, important: bool) -> bool:
        """Whether anything changed. https://drafts.csswg.org/cssom/#set-a-css-declaration"""
        values, changed = self.values, False
        for name, value in longhands:
            if name == "all":
                self.remove(name)
            old = values.get(name)
            if old is not None and not _LOGICAL.isdisjoint(values) and self._is_crossed([name], len(values)):
                del values[name]
            elif old == value and important == (name in self.important):
                continue
            values[name] = value
            changed = True
            if important:
                self.important.add(name)
            elif self.important:
                self.important.discard(name)
        return changed

    def remove(self, name: str) -> bool:
        if name == "all":
            names = list(filter(is_reset_by_all, self.values))
        else:
            names = [each for each in SHORTHANDS.get(name, (name,)) if each in self.values]
        for each in names:
            del self.values[each]
            self.important.discard(each)
        return bool(names)

    def text(self) -> str:
        """https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block"""
        values, candidates = self.values, shorthands_of()
        names = values.keys()
        pieces = []
        done: set[str] = set()
        for name, value in values.items():
            if name in done:
                continue
            printed = name
            for shorthand, longhands in candidates.get(name, ()):
                if names >= longhands and done.isdisjoint(longhands) and (whole := self._printable(shorthand)):
                    printed, value = shorthand, whole
                    done |= longhands
                    break
            else:
                done.add(name)
                if name[0] == "-":
                    printed = escape(name)
                if value[:1] == PENDING:
                    value = ""
            pieces.append(f"{printed}: {value} !important;" if name in self.important else f"{printed}: {value};")
        return " ".join(pieces)

    def _shorthand(self, name: str) -> str:
        longhands = SHORTHANDS[name]
        if not all(each in self.values for each in longhands):
            return ""
        if not (self.important.isdisjoint(longhands) or self.important.issuperset(longhands)):
            return ""
        return shorthand_text(name, tuple(map(self.values.__getitem__, longhands)))

    def _printable(self, shorthand: str) -> str:
        if not _LOGICAL.isdisjoint(self.values):
            longhands = SHORTHANDS[shorthand]
            if self._is_crossed(longhands, max(map(list(self.values).index, longhands))):
                return ""
        return self._shorthand(shorthand)

    def _is_crossed(self, names: Iterable[str], end: int) -> bool:
        """Whether, between the first of `names` and `end`, a logical property meets its physical counterpart."""
        order = list(self.values)
        start = min(map(order.index, names))
        rivals = {(logical_group(name), name not in _LOGICAL) for name in names if name[:2] != "--"}
        return any(each[:2] != "--" and (logical_group(each), each in _LOGICAL) in rivals for each in order[start:end])


def _drop_all(values: dict[str, str]) -> None:
    for name in list(filter(is_reset_by_all, values)):
        del values[name]


def split_declaration(text: str) -> tuple[str, str, bool] | None:
    """The name, the value, and whether it is important."""
    if (match := _NAME_AND_VALUE.match(text)) is None:
        return None
    name, value = identifier(trimmed(match[1])), trimmed(match[2])
    if name is None:
        return None
    bang = _IMPORTANT.search(value) if "!" in value else None
    return name if name[:2] == "--" else ascii_lower(name), value[: bang.start()] if bang else value, bang is not None


def declarations_in(text: str) -> list[str]:
    return [prelude for prelude, body in statements(text) if body is None]


@lru_cache(maxsize=2048)
def shared_block(text: str, quirks: bool) -> Block:
    """The block that a `style` attribute stands for. Copy it before changing it."""
    return Block().read(declarations_in(text), quirks)
