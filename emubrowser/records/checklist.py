"""The lines of a list that still need a record. It is kept on disk, so memory does not grow with the list."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator

from emubrowser.errors import EmuBrowserError
from emubrowser.records.output import Earlier
from emubrowser.records.url_list import Entry

_NEW, _RETRY, _DONE = range(3)


class Checklist:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(
            "PRAGMA journal_mode = OFF; CREATE TABLE entries (line INTEGER PRIMARY KEY, url, problem, state)"
        )
        try:
            self.left = self._database.executemany(f"INSERT INTO entries VALUES (?, ?, ?, {_NEW})", entries).rowcount
        except sqlite3.OperationalError as error:
            raise EmuBrowserError(f"cannot keep the list of URLs in the temporary folder: {error}") from None
        self.done = self.failed_before = 0

    def check_off(self, record: Earlier) -> bool:
        """For a record of an earlier run: whether it stays. Matching is by URL, so the list may have been edited."""
        url, has_failed, is_worth_retrying = record
        self._database.execute("CREATE INDEX IF NOT EXISTS by_url ON entries (url, state)")
        is_listed = self._database.execute(
            f"UPDATE entries SET state = ? WHERE line = (SELECT line FROM entries WHERE url = ? AND state = {_NEW})",
            (_RETRY if is_worth_retrying else _DONE, url),
        ).rowcount
        if is_listed and not is_worth_retrying:
            self.left -= 1
            self.done += 1
            self.failed_before += has_failed
        return not (is_listed and is_worth_retrying)

    def __iter__(self) -> Iterator[tuple[Entry, bool]]:
        """Each entry that is left, and whether it has failed before."""
        for *entry, state in self._database.execute(f"SELECT * FROM entries WHERE state != {_DONE} ORDER BY line"):
            yield Entry(*entry), state == _RETRY

    def close(self) -> None:
        self._database.close()
