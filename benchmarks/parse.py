"""CPU time of parsing and serializing, and how it grows on hostile input.

Usage: python benchmarks/parse.py [PAGE.html ...]
"""

import sys
import time
import timeit
from functools import partial
from pathlib import Path

from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.world import World
from hostobjects.parsing.fragments import parse_fragment
from hostobjects.parsing.html_parser import HTMLParser
from hostobjects.parsing.html_serializer import serialize_children

ROW = '<tr><td class="name"><a href="/item/{0}">Item {0}</a></td><td>{0} &amp; more</td></tr>\n'
HOSTILE = {
    "nested blocks": lambda n: "<p><button>" + "<div>" * n,
    "unmatched end tags": lambda n: "<x><div>" + "<span>" * n + "</x>" * n,
    "distinct formatting": lambda n: "".join(f"<b class={i}>" for i in range(n)) + "</i>" * n,
    "misnested anchors": lambda n: "<a>" + "<div>" * n + "</a>" * n,
    "foreign end tags": lambda n: "<svg><x><foreignObject><p><svg>" + "<g>" * n + "</x>" * n,
    "interrupted text": lambda n: "some text</x>" * n,
    "stray brackets": lambda n: "< " * n,
    "unfinished tag": lambda n: "<a " + "b= " * n + "c='",
    "escaped script": lambda n: "<script>" + "<!--<script>-->" * n,
    "foster parenting": lambda n: "<table>" + "a<br>" * n,
}


def parse(markup):
    document = HTMLDocument(World())
    HTMLParser(document, scripting=True).run_to_end(markup)
    return document


def write_before_long_page(count):
    parser = HTMLParser(HTMLDocument(World()), scripting=True)
    parser.feed("<script></script>class=a>some text</i>" * count)
    parser.end()
    while parser.run() is not None:
        parser.push_insertion_point()
        parser.write("<b>written</b><i ")
        parser.run()
        parser.pop_insertion_point()


def best_ms(work, rounds):
    return min(timeit.repeat(work, "gc.collect(); gc.enable()", time.process_time, rounds, number=1)) * 1000


def main():
    pages = {path: Path(path).read_text(encoding="utf-8") for path in sys.argv[1:]}
    for name, markup in (pages or {"table": "<table>" + "".join(map(ROW.format, range(3000)))}).items():
        document = parse(markup)
        print(f"{name}: {len(markup) // 1000} KB, {sum(1 for _ in document.descendants())} nodes")
        print(f"  parse {best_ms(partial(parse, markup), 20):.1f} ms")
        print(f"  serialize {best_ms(partial(serialize_children, document), 20):.1f} ms")

    context = new_element(HTMLDocument(World()), "div")
    for markup in ("plain text", "<a href='#'>link</a>"):
        thousand = best_ms(lambda markup=markup: [parse_fragment(context, markup) for _ in range(1000)], 5)
        print(f"fragment {markup!r}: {thousand:.1f} µs")

    growing = {name: lambda n, make=make: parse(make(n)) for name, make in HOSTILE.items()}
    for name, work in (growing | {"unfinished writes": write_before_long_page}).items():
        small, large = (best_ms(partial(work, size), 1) for size in (2000, 20000))
        print(f"{name}: {small:.0f} ms for 2,000, {large:.0f} ms for 20,000")


if __name__ == "__main__":
    main()
