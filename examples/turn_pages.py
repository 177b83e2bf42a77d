"""Click through a pager that only scripts drive, until it shows nothing new."""

from pathlib import Path

import emubrowser

with emubrowser.Browser() as browser, browser.open(Path(__file__).parent / "site" / "funds.html") as page:
    for number, snapshot in enumerate(page.paginate("input[type=button]"), 1):
        print(number, *snapshot.xpath("//td[1]/text()"))
