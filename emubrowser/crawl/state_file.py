"""The SQLite file that holds a crawl. Whatever happened between two commits is undone as one by a kill."""

from __future__ import annotations

import json
import os
import sqlite3
import threading
from collections import Counter
from collections.abc import Sequence
from typing import Any

from emubrowser.errors import EmuBrowserError, UsageError
from hostobjects.infra import scalar_values

_APPLICATION_ID = int.from_bytes(b"emuc")
FORMAT_VERSION = 1
_PRIVATE = 0o600
"""URLs can hold tokens."""
_TABLES = ("links", "heads", "pages", "events", "notes")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE links (
    key TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, status INTEGER NOT NULL, priority REAL, turn INTEGER,
    reason TEXT, visited INTEGER, url TEXT, text TEXT, kind TEXT, source TEXT, nofollow INTEGER, depth INTEGER,
    referrer TEXT, may_reach_private INTEGER, labels TEXT, term TEXT, attempts INTEGER
);
CREATE INDEX waiting ON links (origin, priority, turn) WHERE status = 0;
CREATE INDEX active ON links (status) WHERE status = 1;
CREATE TABLE heads (origin TEXT PRIMARY KEY, priority REAL, turn INTEGER) WITHOUT ROWID;
CREATE INDEX head_order ON heads (priority, turn);
CREATE TABLE pages (
    key TEXT NOT NULL, link TEXT, time REAL, url TEXT, referrer TEXT, text TEXT, depth INTEGER, number INTEGER,
    status INTEGER, title TEXT, error TEXT, may_pass INTEGER, timed_out INTEGER, script_errors TEXT, targets TEXT
);
CREATE INDEX page_keys ON pages (key);
CREATE TABLE events (time REAL, kind TEXT, url TEXT, detail TEXT);
CREATE TABLE notes (topic TEXT, name TEXT, json TEXT, PRIMARY KEY (topic, name)) WITHOUT ROWID;
CREATE TABLE summary (json TEXT);
INSERT INTO summary VALUES ('[{{}}, {{}}]');
COMMIT;
"""


class StateFile:
    """With no path, it is a temporary file that SQLite removes. Hold `lock` for every use."""

    def __init__(self, path: str | None) -> None:
        self.lock = threading.RLock()
        self._is_closed = False
        self.name = path or "the crawl's temporary file"
        try:
            # Closing any descriptor of a file would release the lock of a crawl that has it open in this process.
            if path is not None and not os.path.isfile(path):
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, _PRIVATE))
            if path is not None and os.path.isfile(path) and not os.path.getsize(path):
                os.chmod(path, _PRIVATE)
            name = os.path.abspath(path) if path else ""
            self._connection = sqlite3.connect(name, timeout=1, check_same_thread=False)
        except OSError as error:
            raise UsageError(f"cannot keep the crawl in {path}: {error.strerror}") from None
        except sqlite3.Error as error:
            raise self._explained(error) from None
        try:
            self._prepare()
        except BaseException:
            self._connection.close()
            raise
        self.counts: Counter[str]
        self.skipped: Counter[str]
        """How many URLs were left out, by reason."""
        self.roll_back()

    def execute(self, statement: str, parameters: Sequence[object] = ()) -> sqlite3.Cursor:
        try:
            return self._connection.execute(statement, parameters)
        except UnicodeEncodeError:  # A script's strings may hold half of a surrogate pair.
            mended = [scalar_values(each) if isinstance(each, str) else each for each in parameters]
            return self.execute(statement, mended)
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def note(self, topic: str, name: str, value: object) -> None:
        self.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (topic, name, json.dumps(value)))

    def notes(self, topic: str) -> dict[str, Any]:
        rows = self.execute("SELECT name, json FROM notes WHERE topic = ?", (topic,))
        return {name: json.loads(text) for name, text in rows}

    def commit(self) -> None:
        self.execute("UPDATE summary SET json = ?", (json.dumps([self.counts, self.skipped]),))
        self.execute("COMMIT")

    def roll_back(self) -> None:
        self._connection.rollback()
        saved = json.loads(self.execute("SELECT json FROM summary").fetchone()[0])
        self.counts, self.skipped = Counter(saved[0]), Counter(saved[1])

    def erase(self) -> None:
        for table in _TABLES:
            self.execute(f"DELETE FROM {table}")
        self.counts, self.skipped = Counter(), Counter()

    def close(self) -> None:
        self._is_closed = True
        self._connection.close()

    def _prepare(self) -> None:
        self.execute("PRAGMA locking_mode = EXCLUSIVE")
        is_new = self.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
        if not is_new and self.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise UsageError(f"{self.name} does not hold a crawl; name another file")
        if not is_new and (version := self.execute("PRAGMA user_version").fetchone()[0]) != FORMAT_VERSION:
            raise UsageError(
                f"{self.name} has format {version}, and this emubrowser reads format {FORMAT_VERSION}; "
                "finish the crawl with the version that began it, or start anew"
            )
        # A commit then survives the process, though not the machine, and costs no wait for the disk.
        self.execute("PRAGMA journal_mode = WAL")
        self.execute("PRAGMA synchronous = NORMAL")
        self.execute("PRAGMA cache_size = -16000")
        if is_new:
            for statement in _SCHEMA.split(";"):
                self.execute(statement)

    def _explained(self, error: sqlite3.Error) -> EmuBrowserError:
        code = getattr(error, "sqlite_errorname", "")
        if self._is_closed:
            return UsageError("the crawler is closed; ask it before close(), or inside the with block")
        if code.startswith("SQLITE_BUSY"):
            return UsageError(f"another crawl is using {self.name}; wait for it, or name another file")
        if code == "SQLITE_NOTADB":
            return UsageError(f"{self.name} does not hold a crawl; name another file")
        return EmuBrowserError(f"cannot keep the crawl in {self.name}: {error}")
