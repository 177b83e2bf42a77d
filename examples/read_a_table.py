"""Print the rows of a table that a script fills: `python examples/read_a_table.py [URL]`."""

import sys
from pathlib import Path

import emubrowser

page = emubrowser.render(sys.argv[1] if sys.argv[1:] else Path(__file__).parent / "site" / "funds.html")
for row in page.xpath("//tr[td]"):
    print(*(page.text(cell) for cell in row), sep="\t")
