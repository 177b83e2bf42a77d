"""The report's markup. Whatever came from a page is written as text."""

from __future__ import annotations

import base64
import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import islice

from emubrowser.crawl.policies import Danger
from emubrowser.crawl.report.graph import MOST_NODES, graph_of
from emubrowser.crawl.state_file import StateFile
from emubrowser.settings import describe_size
from hostobjects.infra import scalar_values

_MOST_ROWS, _MOST_EVENTS, _MOST_BARS, _MOST_REFERRERS = 1000, 10_000, 12, 3
_LONGEST_CELL = 400


class _Markup(str):
    """Text that has been escaped."""


def report_of(state: StateFile, roots: Sequence[str]) -> str:
    site = roots[0] + (f" and {len(roots) - 1:,} more" if len(roots) > 1 else "")
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("report.css", "graph.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    with state.lock:
        graph = json.dumps(graph_of(state), separators=(",", ":")).replace("<", "\\u003c")
        shown = f"The first {MOST_NODES:,} pages. " if state.counts["visited"] > MOST_NODES else ""
        tiles, sections = _tiles(state), [_statistics(state), *_faults(state), _event_log(state)]
    return scalar_values(f"""<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; \
script-src 'sha256-{digest}'"><meta name="referrer" content="no-referrer">
<title>Crawl of {escape(site)}</title><style>{style}</style>
<h1>Crawl of <span>{escape(site)}</span></h1>{tiles}
<section><h2>Link graph</h2>
<p class="legend"><i></i>page <i class="warned"></i>script error <i class="failed"></i>failed
<span>{shown}Point at a page for its links, and click to open it. Drag to move; Ctrl and the wheel zoom.</span>
<input type="search" id="find" placeholder="Find pages" aria-label="Find pages"></p>
<canvas id="graph" role="img" aria-label="Each page, joined to the page that led to it"></canvas>
<p id="pointed"></p></section>
{"".join(sections)}
<script type="application/json" id="data">{graph}</script><script>{script}</script></html>
""")


def _tiles(state: StateFile) -> str:
    counts = state.counts
    (with_errors,) = state.execute("SELECT count(script_errors) FROM pages").fetchone()
    figures = {
        "pages": f"{counts['visited']:,}",
        "failed": f"{counts['failed']:,}",
        "with script errors": f"{with_errors:,}",
        "links tested": f"{counts['tested']:,}",
        "left in the queue": f"{counts['left']:,}",
        "requests withheld by robots.txt": f"{counts['withheld']:,}",
        "on the wire": describe_size(counts["wire_bytes"]),
        "saved by the cache": describe_size(counts["saved_bytes"]),
    }
    return f"<dl>{''.join(f'<div><dt>{name}</dt><dd>{value}</dd></div>' for name, value in figures.items())}</dl>"


def _statistics(state: StateFile) -> str:
    depths = state.execute("SELECT min(depth, ?), count(*) FROM pages GROUP BY 1", (_MOST_BARS,))
    statuses = state.execute("SELECT status, count(*) FROM pages GROUP BY 1")
    charts = {
        "Pages by depth": [(f"{depth}{'+' * (depth == _MOST_BARS)}", count) for depth, count in depths],
        "Pages by HTTP status": [(str(status or "none"), count) for status, count in statuses],
        "Links not followed": (+state.skipped).most_common(),
    }
    return f'<div class="charts">{"".join(_bars(title, rows) for title, rows in charts.items())}</div>'


def _bars(title: str, rows: list[tuple[str, int]]) -> str:
    most = max((count for _, count in rows), default=1)
    bars = "".join(
        f'<span>{escape(name)}</span><b style="width:{100 * count / most:.1f}%"></b><span>{count:,}</span>'
        for name, count in rows
    )
    return f'<section><h2>{title}</h2><div class="bars">{bars or "None."}</div></section>'


def _faults(state: StateFile) -> list[str]:
    broken = state.execute(
        "SELECT link, url, error, text, referrer FROM pages WHERE error NOT NULL LIMIT ?", (_MOST_ROWS,)
    ).fetchall()
    referrers = {key: {referrer: None} if referrer else {} for key, *_, referrer in broken}
    for url, targets in state.execute("SELECT url, targets FROM pages WHERE targets NOT NULL") if broken else ():
        for key in referrers.keys() & targets.split("\n"):
            referrers[key][url] = None
    rows = [
        (_link(url), error.removeprefix(f"{url}: "), text, _links(referrers[key]))
        for key, url, error, text, _ in broken
    ]
    sections = [_table("Broken links", ("URL", "Fault", "Link text", "Found on"), rows, state.counts["failed"])]

    errors, examples = Counter[str](), dict[str, tuple[str, str]]()
    for url, messages in state.execute("SELECT url, script_errors FROM pages WHERE script_errors NOT NULL"):
        for message, placed in json.loads(messages).items():
            errors[message] += 1
            examples.setdefault(message, (placed, _link(url)))
    common = [(*examples[message], f"{count:,}") for message, count in errors.most_common(_MOST_ROWS)]
    sections.append(_table("Script errors", ("Error", "First on", "Pages"), common, len(errors)))

    if total := state.skipped[Danger.reason]:
        # These are not made links, since the reader may be logged in.
        query = "SELECT key, text, referrer FROM links WHERE reason = ? LIMIT ?"
        held = [
            (key, text, _link(referrer)) for key, text, referrer in state.execute(query, (Danger.reason, _MOST_ROWS))
        ]
        sections.append(
            _table("Links that look like logging out, deleting or buying", ("URL", "Text", "Found on"), held, total)
        )
    return sections


def _event_log(state: StateFile) -> str:
    events = """SELECT time, kind, url, detail FROM events UNION ALL SELECT time,
        CASE WHEN timed_out THEN 'timeout' WHEN error NOT NULL THEN 'error' ELSE 'visited' END, url, error FROM pages"""
    (total,) = state.execute(f"SELECT count(*) FROM ({events})").fetchone()
    latest = state.execute(f"{events} ORDER BY time DESC LIMIT {_MOST_EVENTS}").fetchall()
    lines = "\n".join(
        escape(f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(at))}  {kind:<10} {_short(url, detail)}")
        for at, kind, url, detail in reversed(latest)
    )
    return _section("Event log", total, len(latest), f'<pre class="scroll" tabindex="0">{lines}</pre>', "last")


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(
        f"<tr>{''.join(f'<td>{cell if isinstance(cell, _Markup) else escape(_short(cell))}</td>' for cell in row)}</tr>"
        for row in rows
    )
    table = f'<div class="scroll"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    return _section(title, total, len(rows), table if rows else "None.", "first")


def _section(title: str, total: int, shown: int, content: str, which: str) -> str:
    note = f"the {which} {shown:,} of {total:,}" if shown < total else f"{total:,}"
    return f"<section><h2>{title} <small>{note}</small></h2>{content}</section>"


def _link(url: str | None) -> _Markup:
    return _Markup(f'<a href="{escape(url)}">{escape(_short(url))}</a>' if url else "")


def _links(urls: Iterable[str]) -> _Markup:
    rest = iter(urls)
    shown = list(map(_link, islice(rest, _MOST_REFERRERS)))
    more = sum(1 for _ in rest)
    return _Markup("<br>".join([*shown, f"and {more:,} more"] if more else shown))


def _short(*parts: str | None) -> str:
    text = "  ".join(" ".join(part.split()) for part in parts if part)
    return text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "..."
