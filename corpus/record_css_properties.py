"""Write hostobjects/css/properties.json by asking Chromium about every CSS property it has.

    python -m corpus.record_css_properties CHROMIUM

The argument is Chromium's executable itself, not a wrapper: the keywords to try are read from its string table.
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
TABLE = HERE.parent / "hostobjects" / "css" / "properties.json"


def keywords_in(program: bytes) -> list[str]:
    middle = program.index(b"\0space-around\0space-evenly\0")
    words = re.findall(rb"(?<=\0)-?[a-z][-a-z0-9]*(?=\0)", program[middle - 20_000 : middle + 20_000].lower())
    return sorted({word.decode() for word in words if not word.startswith(b"-internal")})


def main(program: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.set_content("<!DOCTYPE html><body>")
        probe = (HERE / "record_css_properties.js").read_text()
        table = json.loads(page.evaluate(probe, keywords_in(Path(program).read_bytes())))
    sections = []
    for title, entries in table.items():
        rows = ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in entries.items())
        sections.append(f' "{title}": {{\n{rows}\n }}')
    TABLE.write_text("{\n" + ",\n".join(sections) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1])
