"""Every link that a crawl knows, and the order in which the waiting ones go."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Any

from emubrowser.crawl.links import CrawlLink
from emubrowser.crawl.state_file import StateFile

_FIELDS = "url, text, kind, source, nofollow, key, depth, referrer, may_reach_private, priority, labels, term, attempts"
_INTO_LINKS = f"INTO links (visited, origin, status, turn, reason, {_FIELDS}) VALUES (?{', ?' * 17})"
_ROWS_AT_A_TIME = 1000


class Status(IntEnum):
    WAITING = 0
    ACTIVE = 1
    DONE = 2
    SKIPPED = 3


class Frontier:
    """Each origin has a queue, and the table `heads` orders their first links.

    So an origin that must wait is passed over in one step, however many links it has. A head may be better than its
    queue, when links have left that by another way, and is mended when it is met. Hold `state.lock` for every call.
    """

    def __init__(self, state: StateFile) -> None:
        self._state = state
        self._run = state.execute

    def lookup(self, key: str) -> tuple[Status, int, str | None] | None:
        """The status and depth of a known link, and the reason if it was skipped."""
        row: tuple[Status, int, str | None] | None = self._run(
            "SELECT status, depth, reason FROM links WHERE key = ?", (key,)
        ).fetchone()
        return row

    def was_visited(self, key: str) -> bool:
        return self._run("SELECT 1 FROM links WHERE key = ? AND visited", (key,)).fetchone() is not None

    def is_active(self, key: str) -> bool:
        return self._run("SELECT 1 FROM links WHERE key = ? AND status = 1", (key,)).fetchone() is not None

    def add(self, link: CrawlLink) -> None:
        """Put `link` last among those of its priority, wherever it was before."""
        self._state.counts["turn"] += 1
        turn = self._state.counts["turn"]
        self._put(link, Status.WAITING, turn=turn)
        self._offer_head(link.origin, link.priority, turn)

    def skip(self, link: CrawlLink, reason: str) -> None:
        self._put(link, Status.SKIPPED, reason=reason)

    def finish(self, link: CrawlLink) -> None:
        self._put(link, Status.DONE)

    def first(self, is_ready: Callable[[str], bool]) -> CrawlLink | None:
        """The best waiting link among the origins that are ready. It stays in the queue."""
        while True:
            heads = self._run("SELECT origin, priority, turn FROM heads ORDER BY priority, turn")
            head, rival = next((head for head in heads if is_ready(head[0])), None), heads.fetchone()
            heads.close()
            if head is None:
                return None
            row = self._run(
                f"SELECT priority, turn, {_FIELDS} FROM links WHERE origin = ? AND status = 0 "
                "ORDER BY priority, turn LIMIT 1",
                head[:1],
            ).fetchone()
            if row is None:
                self._run("DELETE FROM heads WHERE origin = ?", head[:1])
            elif rival is None or row[:2] <= rival[1:]:
                return _link(row[2:])
            else:
                self._run("UPDATE heads SET priority = ?, turn = ? WHERE origin = ?", (*row[:2], head[0]))

    def start(self, link: CrawlLink) -> bool:
        """Whether it has been visited before."""
        query = "UPDATE links SET status = 1 WHERE key = ? AND visited = ?"
        return not self._run(query, (link.key, False)).rowcount and bool(self._run(query, (link.key, True)).rowcount)

    def end(self, link: CrawlLink) -> None:
        """Finish a link that was started, unless it has been queued again meanwhile."""
        query = "UPDATE links SET status = 2, visited = 1 WHERE key = ? AND status = 1"
        self._state.counts["left"] -= self._run(query, (link.key,)).rowcount

    def repeat(self, key: str) -> None:
        """Queue a link as if it had never been visited."""
        if row := self._run(f"SELECT {_FIELDS} FROM links WHERE key = ?", (key,)).fetchone():
            self._run("UPDATE links SET visited = 0 WHERE key = ?", (key,))
            self.add(_link(row))

    def put_back_active(self) -> None:
        """Each goes to the place that it had."""
        for origin, priority, turn in self._run("SELECT origin, priority, turn FROM links WHERE status = 1").fetchall():
            self._offer_head(origin, priority, turn)
        self._run("UPDATE links SET status = 0 WHERE status = 1")

    def empty(self) -> None:
        self._run("DELETE FROM links WHERE status < 2 AND NOT visited")
        self._run("UPDATE links SET status = 2 WHERE status < 2")
        self._run("DELETE FROM heads")
        self._state.counts["left"] = 0

    def waiting(self) -> Iterator[CrawlLink]:
        """In order. Like `undone`, it takes the lock itself, so that a slow reader holds up nobody."""
        with self._state.lock:
            cursor = self._run(f"SELECT {_FIELDS} FROM links WHERE status = 0 ORDER BY priority, turn")
        while True:
            with self._state.lock:
                rows = cursor.fetchmany(_ROWS_AT_A_TIME)
            if not rows:
                return
            yield from map(_link, rows)

    def undone(self, reason: str | None) -> Iterator[CrawlLink]:
        """Those skipped for `reason`, or else all that wait or were skipped. They may be changed meanwhile."""
        condition = "reason = ?3" if reason else "status IN (0, 3) AND ?3 IS NULL"
        query = f"SELECT rowid, {_FIELDS} FROM links WHERE rowid > ?1 AND rowid <= ?2 AND {condition} ORDER BY rowid"
        with self._state.lock:
            position, (end,) = 0, self._run("SELECT max(rowid) FROM links").fetchone()
        while True:
            with self._state.lock:
                rows = self._run(f"{query} LIMIT {_ROWS_AT_A_TIME}", (position, end, reason)).fetchall()
            if not rows:
                return
            position = rows[-1][0]
            yield from (_link(row[1:]) for row in rows)

    def _put(self, link: CrawlLink, status: Status, turn: int = 0, reason: str | None = None) -> None:
        state = self._state
        row = link.origin, int(status), turn, reason, *_row(link)
        old_status, old_reason = Status.DONE, None
        if not self._run(f"INSERT OR IGNORE {_INTO_LINKS}", (status == Status.DONE, *row)).rowcount:
            query = "SELECT status, reason, visited FROM links WHERE key = ?"
            old_status, old_reason, visited = self._run(query, (link.key,)).fetchone()
            self._run(f"INSERT OR REPLACE {_INTO_LINKS}", (visited or status == Status.DONE, *row))
        state.counts["left"] += (status < Status.DONE) - (old_status < Status.DONE)
        if old_reason is not None:
            state.skipped[old_reason] -= 1
        if reason is not None:
            state.skipped[reason] += 1

    def _offer_head(self, origin: str, priority: float, turn: int) -> None:
        self._run(
            "INSERT INTO heads VALUES (?1, ?2, ?3) ON CONFLICT (origin) "
            "DO UPDATE SET priority = ?2, turn = ?3 WHERE (?2, ?3) < (priority, turn)",
            (origin, priority, turn),
        )


def _row(link: CrawlLink) -> tuple[object, ...]:
    """What repeats another column is left out."""
    return (
        None if link.url == link.key else link.url,
        link.text,
        link.kind,
        None if link.source == link.referrer else link.source,
        link.nofollow,
        link.key,
        link.depth,
        link.referrer,
        link.may_reach_private,
        link.priority,
        json.dumps(sorted(map(str, link.labels))) if link.labels else None,
        link.term,
        link.attempts,
    )


def _link(row: tuple[Any, ...]) -> CrawlLink:
    url, text, kind, source, nofollow, key, depth, referrer, private, priority, labels, term, attempts = row
    return CrawlLink(
        url or key,
        text,
        kind,
        source or referrer,
        bool(nofollow),
        key,
        depth,
        referrer,
        bool(private),
        priority,
        set(json.loads(labels)) if labels else set(),
        term,
        attempts,
    )
