"""The files that tell a crawl its roots, its search terms and its login."""

from __future__ import annotations

import csv
import re

from emubrowser.cli.input_file import opened
from emubrowser.driving.steps import Step, steps_from
from emubrowser.errors import UsageError

_LINE_END = r"\r\n?|\n"
_PADDING = " \t\f\v\xa0\u3000\u200b\ufeff\x1a"


def read_roots(path: str, column: str | None) -> list[str]:
    from emubrowser.crawl.links import user_link
    from emubrowser.records.url_list import read_entries

    with opened(path) as file:
        entries = list(read_entries(file, column))
    if not entries:
        raise UsageError(f"{path} has no URLs")
    for entry in entries:
        try:
            if entry.problem is not None:
                raise UsageError(entry.problem)
            user_link(entry.url)
        except UsageError as error:
            raise UsageError(f"{path}, line {entry.line}: {error}") from None
    return [entry.url for entry in entries]


def read_terms(path: str) -> list[str]:
    """One a line. Outside a CSV file nothing else is special, since "#1" and a quoted phrase are terms too."""
    terms = []
    for number, line in enumerate(re.split(_LINE_END, _text_of(path)), 1):
        row = (
            next(csv.reader([line[: csv.field_size_limit()]]), [])
            if path.lower().endswith(".csv")
            else line.split("\t")
        )
        cells = [term for cell in row if (term := cell.strip(_PADDING))]
        if len(cells) > 1:
            raise UsageError(f"{path}, line {number}: it has several columns; give one term a line")
        terms += cells
    if not terms:
        raise UsageError(f"{path} has no search terms")
    return terms


def read_login(path: str) -> tuple[Step, ...]:
    """An error names the place and never quotes it, since the file holds a password."""
    import json

    try:
        steps = steps_from(json.loads(_text_of(path)))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: it is not JSON: {error.msg}") from None
    if not steps:
        raise UsageError(f"{path} has no steps")
    return steps


def _text_of(path: str) -> str:
    import webencodings

    with opened(path) as file:
        text: str = webencodings.decode(file.read(), "utf-8")[0]
    if fault := re.search("[\0\ufffd]", text):
        line = len(re.split(_LINE_END, text[: fault.start()]))
        raise UsageError(f"{path}, line {line}: it is not valid text; save the file as plain text, in UTF-8")
    return text
