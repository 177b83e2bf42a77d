"""On a worker, for the inspector: a page before and after its scripts, and a query tried on both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from emubrowser.content import Content
from emubrowser.output.capture import Capture
from emubrowser.snapshot import Snapshot
from hostobjects.infra import scalar_values

if TYPE_CHECKING:
    from emubrowser.output.tree import Element
    from emubrowser.workers.visit import Visit

_MOST_LINES = 5000
_MOST_MATCHES = 200
_WIDEST_LINE = 400


class _Line(NamedTuple):
    depth: int
    ancestry: int
    """A hash of the ancestors' names, so that a line is compared only with those in a place like its own."""
    text: str


def compare(visit: Visit) -> tuple[dict[str, Any], dict[str, Capture]]:
    """What the inspector shows, and the captures that it can query."""
    from emubrowser.loading.content import read_content
    from emubrowser.output.static import StaticPage

    response = visit.page.fetch(visit.job.url or "")
    raw = rendered = visit.page.render(response)
    with visit.turn():
        if (content := read_content(response)).kind == "html":
            static = StaticPage(content.text, rendered.capture.scripting)
            raw = replace(rendered, capture=static.capture(response.url, content.encoding))
        before, after = list(_outline(raw.tree)), list(_outline(rendered.tree))
        shown = {
            "url": rendered.url,
            "status": rendered.status,
            "title": rendered.title,
            "ended": scalar_values(rendered.report.ended),
            "report": scalar_values(rendered.report.explain()),
            "raw": _side(before, after),
            "rendered": _side(after, before),
        }
    return shown, {"raw": raw.capture, "rendered": rendered.capture}


def try_query(captures: dict[str, Capture], xpath: str | None, css: str | None, visit: Visit) -> dict[str, Any]:
    """The lines that `--xpath` or `--css` would print."""
    with visit.turn():
        content, found = Content.checked("xml", xpath, css), {}
        for side, capture in captures.items():
            lines = content.of(Snapshot(capture, capture.base.url)).split("\n")[:-1]
            found[side] = {"count": len(lines), "lines": [_shortened(line) for line in lines[:_MOST_MATCHES]]}
    return found


def _side(lines: list[_Line], others: list[_Line]) -> dict[str, Any]:
    """Marks the lines that the other side lacks. Counting, unlike a diff, takes linear time."""
    spare, marked = Counter(others), []
    for line in lines:
        spare[line] -= 1
        marked.append((line.depth, _shortened(line.text), spare[line] < 0))
    changed = [line for line in marked if line[2]]
    return {
        "all": {"count": len(marked), "lines": marked[:_MOST_LINES]},
        "changed": {"count": len(changed), "lines": changed[:_MOST_LINES]},
    }


def _outline(root: Element) -> Iterator[_Line]:
    """A line for each element, with the text that it starts with, and for each further piece of text."""
    stack: list[tuple[Element | str, int, int]] = [(root, 0, 0)]
    while stack:
        node, depth, ancestry = stack.pop()
        if isinstance(node, str):
            if text := " ".join(node.split()):
                yield _Line(depth, ancestry, text)
        elif isinstance(node.tag, str):
            attributes = "".join(f' {name!s}="{value!s}"' for name, value in node.items())
            yield _Line(depth, ancestry, " ".join(f"<{node.tag}{attributes}>{node.text or ''}".split()))
            inside = depth + 1, hash((ancestry, node.tag))
            for child in reversed(node):
                stack += [(child.tail or "", *inside), (child, *inside)]


def _shortened(text: str) -> str:
    return text if len(text) <= _WIDEST_LINE else text[:_WIDEST_LINE] + "…"
