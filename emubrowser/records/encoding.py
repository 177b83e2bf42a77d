"""A record as a line of JSON or CSV."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

_LINE_SEPARATORS = "\x85\u2028\u2029"
"""JSON allows them unescaped, but many readers of lines split at them."""
_FORMULA = r"'*(?:[=@\t\r]|[-+](?![\d.,]*%?\Z))"
"""What a spreadsheet would run. An apostrophe before it keeps it text."""


def json_line(row: dict[str, object]) -> bytes:
    text = json.dumps(row, ensure_ascii=False)
    for separator in _LINE_SEPARATORS:
        if separator in text:
            text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text.encode(errors="replace") + b"\n"


def csv_line(values: Iterable[object]) -> bytes:
    import csv
    import io

    buffer = io.StringIO()
    csv.writer(buffer).writerow(map(_to_cell, values))
    return buffer.getvalue().encode(errors="replace")


def from_cell(cell: str) -> str:
    return cell[1:] if re.match("'" + _FORMULA, cell) else cell


def _to_cell(value: object) -> object:
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "'" + value if isinstance(value, str) and re.match(_FORMULA, value) else value
