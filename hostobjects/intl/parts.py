"""Formatted text as typed parts, and the services' common shape."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import ClassVar

from hostobjects.intl.locales import Request, ResolvedLocale

Part = tuple[str, str]
"""A type and its text."""
Records = list[dict[str, str]]


class Service:
    """One of Intl's constructors. An instance never changes, so pages share it."""

    OPTIONS: ClassVar[str]
    """The names of the options, between spaces, in the order in which they are read."""

    def __init__(self, request: Request) -> None:
        self.locale = ResolvedLocale(request)
        self.resolved: dict[str, object] = {}

    def resolved_options(self) -> dict[str, object]:
        present = {name: value for name, value in self.resolved.items() if value is not None}
        return {"locale": str(self.locale.tag), **present}


def text_of(parts: Iterable[Part]) -> str:
    return "".join([text for _, text in parts])


def records_of(parts: Iterable[Part], **shared: str) -> Records:
    """The parts as `formatToParts` gives them: neighbouring literals are one."""
    records = []
    for kind, run in groupby((part for part in parts if part[1]), key=lambda part: part[0]):
        texts = [text for _, text in run]
        if kind == "literal":
            texts = ["".join(texts)]
        records += [{"type": kind, "value": text, **shared} for text in texts]
    return records


@lru_cache(maxsize=1024)
def _template(template: str, kind: str) -> tuple[Part | int, ...]:
    pieces: list[Part | int] = []
    for index, piece in enumerate(re.split(r"\{([01])\}", template)):
        if index % 2:
            pieces.append(int(piece))
        elif kind != "literal" and (core := piece.strip()):
            before, _, after = piece.partition(core)
            pieces += ("literal", before), (kind, core), ("literal", after)
        else:
            pieces.append(("literal", piece))
    return tuple(pieces)


def fill(template: str, *arguments: list[Part], kind: str = "literal") -> list[Part]:
    """Replace "{0}" and "{1}". The template's own text, but for the spaces around it, is of type `kind`."""
    parts: list[Part] = []
    for piece in _template(template, kind):
        parts += arguments[piece] if isinstance(piece, int) else [piece]
    return parts


def range_records(
    before: list[Part], start: list[Part], between: list[Part], end: list[Part], after: list[Part]
) -> Records:
    sections = zip(
        (before, start, between, end, after), ("shared", "startRange", "shared", "endRange", "shared"), strict=True
    )
    return [record for parts, source in sections for record in records_of(parts, source=source)]


class RangeFormat(Service):
    """A service that formats one value, or a range of two."""

    def parts(self, value: str) -> list[Part]:
        raise NotImplementedError

    def format_range_to_parts(self, start: str, end: str) -> Records:
        raise NotImplementedError

    def format(self, value: str) -> str:
        return text_of(self.parts(value))

    def format_to_parts(self, value: str) -> Records:
        return records_of(self.parts(value))

    def format_range(self, start: str, end: str) -> str:
        return "".join(record["value"] for record in self.format_range_to_parts(start, end))
