"""CPU per call of the selector, style and geometry operations that scripts loop on: `python benchmarks/styles.py`."""

import time

import emubrowser

ROWS = 1000
MARKUP = (
    "<!doctype html><style id=sheet></style><ul id=list>" + "<li class=row><a href=#>link</a></li>" * ROWS + "</ul>"
)
LOOPS = {
    "set style.display": (20_000, "style.display = i & 1 ? 'none' : 'block'"),
    "set style.width to a new value": (20_000, "style.width = i + 'px'"),
    "read style.width": (20_000, "style.width"),
    f"querySelectorAll over {ROWS} rows": (50, "document.querySelectorAll('ul > .row:nth-child(odd) a')"),
    "insertRule": (2000, "sheet.sheet.insertRule(`.c${i} { color: red }`, i)"),
    "change a row, read its computed style": (ROWS, "rows[i].title = i, getComputedStyle(rows[i]).display"),
    "change a row, read its rectangle": (ROWS, "rows[i].title = i, rows[i].getBoundingClientRect()"),
}


def seconds(browser: emubrowser.Browser, count: int, statement: str) -> float:
    script = f"const style = list.style, rows = [...list.children]; for (let i = 0; i < {count}; i++) {statement}"
    started = time.process_time()
    browser.render_html(f"{MARKUP}<script>{script}</script>")
    return time.process_time() - started


if __name__ == "__main__":
    with emubrowser.Browser() as browser:
        for name, (count, statement) in LOOPS.items():
            busy, idle = (min(seconds(browser, times, statement) for _ in range(3)) for times in (count, 0))
            print(f"{name:<42}{(busy - idle) / count * 1e6:8.1f} µs")
