"""URL lists as people save them: one URL a line, or a column of a spreadsheet's export."""

from __future__ import annotations

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

import webencodings

from emubrowser.errors import UsageError

_DELIMITERS = "\t,;|"
_LINES_SAMPLED = 50
_LONGEST_LINE = 2 << 20
_PADDING = " \t\r\n\f\v\xa0\u3000\u200b\ufeff\x1a"
_URL = re.compile(
    r"(?i)(https?://([^/\s,;|]*@)?[-\w.:\[\]%]+|([-\w]+\.)+[^\W\d_][-\w]+(:\d+)?|[-\w.]+:\d+(?=/))([/?#].*)?"
)
_URL_HEADING = re.compile(
    r"(?i)((page|web|site)[-_ ]?)?(ur[li]|link|href|address|site|page|domain|loc|location)(es|s)?"
    r"|[\w ]{1,40}urls?"
)


class Entry(NamedTuple):
    line: int
    url: str
    problem: str | None = None
    """Why it is not worth trying."""


class _Table(NamedTuple):
    delimiter: str
    column: int
    lines_before: int


def read_entries(file: BinaryIO, column: str | None = None) -> Iterator[Entry]:
    """Everything but blank lines, comments and a header. `column` is a heading, or a number from 1."""
    lines = _lines(file)
    sample = list(itertools.islice(lines, _LINES_SAMPLED))
    table = _find_table(sample, column, str(getattr(file, "name", "")).lower().endswith(".csv"))
    lines = itertools.chain(sample, lines)
    if table is not None:
        yield from _cells(lines, table)
        return
    for number, line in enumerate(lines, 1):
        if not _is_ignored(line):
            yield _entry(number, re.split(r"\s#(?:\s|$)", line)[0])


def _lines(file: BinaryIO) -> Iterator[str]:
    pieces, _ = webencodings.iter_decode(iter(lambda: file.read(1 << 16), b""), "utf-8")
    rest = ""
    for piece in pieces:
        # A final carriage return waits for the next piece, which may begin with its line feed.
        *whole, rest = re.split(r"\r\n|\n|\r(?!\Z)", rest + piece)
        if "\0" in piece or len(rest) > _LONGEST_LINE:
            raise UsageError("the list of URLs is not text; save it as CSV or as plain text, in UTF-8")
        yield from whole
    if rest:
        yield rest.removesuffix("\r")


def _is_ignored(line: str) -> bool:
    text = line.strip(_PADDING + _DELIMITERS + '"')
    return not text or text.startswith("#")


def _entry(number: int, text: str) -> Entry:
    url = text.strip(_PADDING)
    if url[:1] + url[-1:] in ('""', "''", "<>"):
        url = url[1:-1].strip(_PADDING)
    if not url:
        return Entry(number, url, "it has no URL")
    if "\ufffd" in url:
        return Entry(number, url, "it is not valid text; save the list in UTF-8")
    if re.search(r"\t|\shttps?://", url):
        return Entry(number, url, "it holds more than a URL")
    return Entry(number, url)


def _cells(lines: Iterable[str], table: _Table) -> Iterator[Entry]:
    numbered = itertools.islice(enumerate(lines, 1), table.lines_before, None)
    for number, line in numbered:
        if _is_ignored(line) and not (table.column and _has_url(line) and not line.lstrip().startswith("# ")):
            continue
        # A quoted cell may go on over several lines.
        record = itertools.chain([line], (more for _, more in numbered))
        try:
            row = next(csv.reader(_ended(record), delimiter=table.delimiter, skipinitialspace=True))
        except csv.Error:
            raise UsageError(f"line {number} of the list of URLs has a quotation mark that is never closed") from None
        yield _entry(number, row[table.column] if table.column < len(row) else "")


def _ended(lines: Iterable[str]) -> Iterator[str]:
    """Left to itself, the reader would take all the rest of the file for one cell."""
    for line in lines:
        yield line + "\n"
    raise csv.Error


def _find_table(sample: list[str], column: str | None, is_called_csv: bool) -> _Table | None:
    """None for a plain list."""
    filled = [(index, line.strip(_PADDING[2:])) for index, line in enumerate(sample) if not _is_blank(line)]
    first = next((each for each in filled if not _is_ignored(each[1]) and _has_url(each[1])), None)
    above = [each for each in filled if first is None or each[0] < first[0]]
    # The nearest line is the header, unless one further up names the column: then rows without a URL lie between.
    above.sort(key=lambda each: first is not None and _names_urls(each[1], first[1]))
    for index, line in reversed(above):
        # With no delimiter in the header this is the tab, which unlike the others is never part of a URL.
        delimiter = max(_DELIMITERS, key=line.count)
        values = [] if first is None else _split(first[1], delimiter)
        is_comment = line.lstrip().startswith("# ")
        if not is_comment and (found := _column_under(_split(line, delimiter), values, column)) is not None:
            return _Table(delimiter, found, index + 1)
    if column is not None and not column.isdecimal():
        raise UsageError(f"the list of URLs has no column headed {column!r}")
    if first is None:
        return None
    line = first[1]
    rows = [row for _, row in filled if not _is_ignored(row)]
    has_columns = is_called_csv and any(all(len(_split(row, mark)) > 1 for row in rows) for mark in _DELIMITERS)
    if column is None and not has_columns and "\t" not in line.strip() and _is_url(re.split(r"\s#", line)[0]):
        return None
    for delimiter in _DELIMITERS:
        if len(cells := _split(line, delimiter)) > 1 and any(map(_is_url, cells)):
            return _Table(delimiter, _only_url(cells, cells) if column is None else max(0, int(column) - 1), 0)
    return None


def _names_urls(line: str, row: str) -> bool:
    delimiter = max(_DELIMITERS, key=line.count)
    headings = _split(line, delimiter)
    return sum(map(bool, headings)) > 1 and any(
        _URL_HEADING.fullmatch(heading) and _is_url(cell)
        for heading, cell in zip(headings, _split(row, delimiter), strict=False)
    )


def _column_under(headings: list[str], values: list[str], wanted: str | None) -> int | None:
    names = [heading.casefold() for heading in headings]
    if wanted is not None and not wanted.isdecimal():
        return names.index(wanted.casefold()) if wanted.casefold() in names else None
    named = [index for index, name in enumerate(names) if _URL_HEADING.fullmatch(name)]
    is_header = len(headings) > 1 and len(headings) == len(values)
    if not is_header and not named:
        return None
    if wanted is not None:
        return max(0, int(wanted) - 1)
    if "url" in names:
        return names.index("url")
    holding = [index for index in named if index < len(values) and _is_url(values[index])]
    if len(holding) == 1 or (len(named) == 1 and not any(map(_is_url, values))):
        return (holding or named)[0]
    return _only_url(values, headings) if is_header else None


def _only_url(values: list[str], headings: list[str]) -> int:
    found = [index for index, value in enumerate(values) if _is_url(value)]
    found = [index for index in found if "://" in values[index]] or found
    if len(found) != 1:
        choices = ", ".join(f"{index + 1} ({headings[index]})" for index in found or range(len(headings)))
        raise UsageError(f"the URLs could be in any of the columns {choices}; choose one with --url-column")
    return found[0]


def _is_blank(line: str) -> bool:
    return not line.strip(_PADDING + _DELIMITERS + '"')


def _has_url(line: str) -> bool:
    return any(_is_url(cell) for cell in re.split(f"[{_DELIMITERS}]| #", line))


def _is_url(text: str) -> bool:
    return _URL.fullmatch(text.strip(_PADDING + "\"'<>")) is not None


def _split(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip(_PADDING) for cell in row]
