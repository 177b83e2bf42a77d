"""The link graph, as the data that the report's script draws."""

from __future__ import annotations

from emubrowser.crawl.state_file import StateFile

MOST_NODES, _MOST_EDGES = 20_000, 60_000
_LONGEST_TITLE = 120


def graph_of(state: StateFile) -> dict[str, object]:
    """A node is [url, title, parent, depth, status, fault]. Its parent, the page that led to it, comes before it."""
    nodes: list[list[object]] = []
    by_url: dict[str | None, int] = {}
    by_key: dict[str, int] = {}
    columns = "key, link, url, title, referrer, depth, number, status, error, script_errors"
    for row in state.execute(f"SELECT {columns} FROM pages ORDER BY rowid LIMIT {MOST_NODES}"):
        key, link, url, title, referrer, depth, number, status, error, script_errors = row
        parent = by_key.get(link, -1) if number > 1 else by_url.get(referrer, 0 if referrer and nodes else -1)
        name = (title[:_LONGEST_TITLE] or url.split("/", 3)[3] or url) + (f" ({number})" if number > 1 else "")
        by_url.setdefault(url, len(nodes))
        by_key.setdefault(link, len(nodes))
        by_key.setdefault(key, len(nodes))
        nodes.append([url, name, parent, depth, status, 2 if error else 1 if script_errors else 0])

    edges, share = [], _MOST_EDGES // max(1, len(nodes))
    for source, (targets,) in enumerate(state.execute(f"SELECT targets FROM pages ORDER BY rowid LIMIT {MOST_NODES}")):
        # Where not all fit, a site's menus go first: they lead to the pages that were found first.
        found = {by_key[key] for key in (targets or "").split("\n") if key in by_key} - {source}
        edges.append(sorted(found)[-share:])
    return {"nodes": nodes, "edges": edges}
