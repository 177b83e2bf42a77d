"""CPU to render files, and to derive each format and query from the result: `python benchmarks/results.py FILE...`."""

from __future__ import annotations

import copy
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import lxml.etree
import lxml.html

import emubrowser
from emubrowser import Snapshot

RUNS = 7
DERIVED: dict[str, Callable[[Snapshot], object]] = {
    "html": Snapshot.html,
    "text": Snapshot.text,
    "markdown": Snapshot.markdown,
    "json": Snapshot.json,
    "links": lambda snapshot: snapshot.links,
    "xpath //a/@href": lambda snapshot: snapshot.xpath("//a/@href"),
    "css div a": lambda snapshot: snapshot.css("div a"),
}


def report(name: str, action: Callable[[], object]) -> None:
    costs = timeit.repeat(action, "gc.enable()", time.process_time, RUNS, number=1)
    print(f"  {name:<32}{min(costs) * 1000:8.1f} ms")


def measure(path: Path) -> None:
    markup = path.read_bytes()
    print(f"{path.name}, {len(markup) // 1024} KB")
    with emubrowser.Browser() as scripted, emubrowser.Browser(js=False) as plain:
        report("render", lambda: scripted.render(path).xml())
        report("render, js=False", lambda: plain.render_html(markup).xml())
        report("lxml's parse and serialization", lambda: lxml.etree.tostring(lxml.html.fromstring(markup)))
        snapshot = scripted.render(path)
    for name, derive in DERIVED.items():
        report(name, lambda derive=derive: derive(copy.copy(snapshot)))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(Path(argument))
