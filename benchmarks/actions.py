"""CPU for actions and discovery on live pages of 100 to 10,000 rows: `python benchmarks/actions.py`."""

import gc
import time
from collections.abc import Callable
from functools import partial

import emubrowser

ROWS = 100, 1000, 10_000
CONTROLS = "<!doctype html><form onsubmit='return false'><input id=q name=q></form><p id=n>0</p>"
PAGER = "<button id=next onclick='n.textContent++'>Next</button>"
PLAIN_ROW = "<tr class=row id=r{0}><td><a href=/item/{0}>Item {0}</a><td>{0}"
SCRIPTED_ROW = "<tr onclick=\"location = '/item/{0}'\"><td>Item {0}<td>{0}"
LISTENER = "<script>onclick = ({ target }) => (target = target.closest('.%s')) && (location = target.id)</script>"

ACTIONS: dict[str, Callable[[emubrowser.Page], object]] = {
    "evaluate": lambda page: page.evaluate("1 + 1"),
    "click": lambda page: page.click("#next"),
    "fill": lambda page: page.fill("#q", "fund"),
    "press": lambda page: page.press("#q", "Enter"),
    "forms": lambda page: page.forms(),
    "has_next_page": lambda page: page.has_next_page(),
    "next_page": lambda page: page.next_page("#next"),
}
DISCOVERIES = {
    "no handlers": (PLAIN_ROW, "<script>1</script>"),
    "a listener that leads nowhere": (PLAIN_ROW, LISTENER % "none"),
    "a listener for every row": (PLAIN_ROW, LISTENER % "row"),
    "onclick on every row": (SCRIPTED_ROW, "<script>1</script>"),
}


def table(row: str, rows: int) -> str:
    return f"<table>{''.join(row.format(number) for number in range(rows))}</table>"


def milliseconds(steps: Callable[[], object]) -> float:
    started = time.process_time()
    steps()
    return (time.process_time() - started) * 1000


def action_cost(browser: emubrowser.Browser, action: Callable[[emubrowser.Page], object], rows: int) -> float:
    with browser.open_html(CONTROLS + table(PLAIN_ROW, rows) + PAGER, "http://127.0.0.1/") as page:
        return sorted(milliseconds(lambda: action(page)) for _ in range(7))[3]


def discovery_cost(browser: emubrowser.Browser, markup: str) -> float:
    page = browser.open_html(f"<!doctype html>{markup}", "http://127.0.0.1/")
    gc.collect()
    cost = milliseconds(lambda: page.discover_links(close=True))
    assert page.untried == 0
    return cost


def show(name: str, costs: list[float]) -> None:
    print(f"{name:<42}" + "".join(f"{cost:>10.2f}" for cost in costs), flush=True)


if __name__ == "__main__":
    print(f"{'ms of CPU, by rows':<42}" + "".join(f"{rows:>10}" for rows in ROWS))
    with emubrowser.Browser(timeout=300) as browser:
        discovery_cost(browser, table(SCRIPTED_ROW, 1))
        pages = [table(PLAIN_ROW, rows) + "<script>1</script>" for rows in ROWS]
        show("render, for comparison", [milliseconds(partial(browser.render_html, each)) for each in pages])
        for name, action in ACTIONS.items():
            show(name, [action_cost(browser, action, rows) for rows in ROWS])
        for name, (row, script) in DISCOVERIES.items():
            show(f"discovery: {name}", [discovery_cost(browser, table(row, rows) + script) for rows in ROWS])
