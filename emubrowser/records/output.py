"""Where records go. Each is one write, so a killed run leaves at worst a torn last one, which resuming drops."""

from __future__ import annotations

import json
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, Literal, NamedTuple, Self

from emubrowser.errors import EmuBrowserError, UsageError
from emubrowser.records.encoding import from_cell
from emubrowser.records.layout import Layout, Record
from emubrowser.replacing import replacing

Existing = Literal["refuse", "resume", "overwrite"]

INDEX_NAME = "pages.jsonl"
"""Holds the records of a folder of pages, unless they are given another place."""


class Earlier(NamedTuple):
    url: str
    has_failed: bool
    is_worth_retrying: bool


class Output:
    def __init__(self, layout: Layout, path: str | None, folder: str | None = None, existing: Existing = "refuse"):
        """With no path and no folder, or the path "-", records go to standard output."""
        self._layout, self._folder = layout, folder
        self._position = 0
        self.for_terminal: Callable[[str], str] = str
        """Makes a record harmless, if it goes to a terminal."""
        self.path = path or ("-" if folder is None else os.path.join(folder, INDEX_NAME))
        if self.path == "-" and sys.stdout is None:
            raise EmuBrowserError("cannot write to standard output: it is closed")
        with self._explained(UsageError):
            if folder is not None:
                os.makedirs(folder, exist_ok=True)
                if existing == "refuse" and any(name != INDEX_NAME for name in os.listdir(folder)):
                    raise _in_the_way(f"{folder} is not empty")
            self._descriptor = os.dup(sys.stdout.fileno()) if self.path == "-" else _open(self.path)
            self._is_terminal = os.isatty(self._descriptor)
            try:
                self._claim(existing)
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def append(self, record: Record) -> None:
        with self._explained():
            if record.file is not None and self._folder is not None:
                name, content = record.file
                with replacing(os.path.join(self._folder, name), sole=True) as file:
                    file.write(content)
            data = record.line if self._position else self._layout.header + record.line
            self._write(self.for_terminal(data.decode()).encode() if self._is_terminal else data)

    def position(self) -> int:
        return self._position

    def truncate(self, position: int) -> None:
        """Forget what was appended after `position` was taken."""
        if self._is_file and position < self._position:
            with self._explained():
                os.ftruncate(self._descriptor, position)
            self._position = position

    def review(self, keep: Callable[[Earlier], bool]) -> None:
        """Asks about each whole record of an earlier run. Only those kept stay."""
        dropped, end = set(), 0
        with self._explained(), open(self.path, "rb") as file:
            for start, data in self._whole_records(file):
                end = start + len(data)
                is_header = self._layout.is_csv and not start
                if not is_header and (data.isspace() or not keep(self._read(data))):
                    dropped.add(start)
            self.truncate(end)
            if not dropped:
                return
            file.seek(0)
            path = os.path.realpath(self.path)
            with replacing(path, sole=True) as copy:
                os.fchmod(copy.fileno(), stat.S_IMODE(os.fstat(self._descriptor).st_mode))
                copy.writelines(data for start, data in self._whole_records(file) if start not in dropped)
                copy.flush()
                os.fsync(copy.fileno())
            self.close()
            self._descriptor = _open(path)
            self._claim("resume")

    def close(self) -> None:
        descriptor, self._descriptor = self._descriptor, -1
        if descriptor >= 0:
            os.close(descriptor)

    def _claim(self, existing: Existing) -> None:
        status = os.fstat(self._descriptor)
        self._is_file = self.path != "-" and stat.S_ISREG(status.st_mode)
        self._position = status.st_size if self._is_file else 0
        if not self._is_file:
            if existing == "resume":
                raise UsageError("--resume needs the file of the earlier run; name it with -o")
            return
        import fcntl

        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"another run is writing {self.path}") from None
        if existing == "refuse" and self._position:
            raise _in_the_way(f"{self.path} exists")
        if existing == "overwrite":
            self.truncate(0)

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[os.write(self._descriptor, rest) :]
        except OSError:
            if self._is_file:
                with suppress(OSError):
                    os.ftruncate(self._descriptor, self._position)
            raise
        self._position += len(data)

    def _whole_records(self, file: BinaryIO) -> Iterator[tuple[int, bytes]]:
        """A CSV header counts as one."""
        opening = self._layout.header or b'{"url": '
        if not opening.startswith(file.read(len(opening))):
            raise self._foreign()
        file.seek(0)
        start, quotes = 0, 0
        lines: list[bytes] = []
        for line in file:
            lines.append(line)
            quotes += line.count(b'"') if self._layout.is_csv else 0
            if line.endswith(b"\n") and quotes % 2 == 0:
                data = b"".join(lines)
                yield start, data
                start, lines = start + len(data), []

    def _read(self, data: bytes) -> Earlier:
        columns = self._layout.columns
        try:
            row: dict[str, Any]
            if self._layout.is_csv:
                import csv

                csv.field_size_limit(max(len(data), csv.field_size_limit()))
                row = dict(zip(columns, map(from_cell, next(csv.reader([data.decode()]))), strict=True))
            else:
                row = json.loads(data)
            if list(row) != columns:
                raise self._foreign()
        except (ValueError, TypeError):
            raise self._foreign() from None
        has_lost_file = row.get("file") and not os.path.isfile(os.path.join(self._folder or "", row["file"]))
        return Earlier(row["url"], bool(row["error"]), row["may_pass"] in (True, "true") or bool(has_lost_file))

    def _foreign(self) -> UsageError:
        return UsageError(f"cannot resume {self.path}: it holds something other than records made with these options")

    @contextmanager
    def _explained(self, kind: type[EmuBrowserError] = EmuBrowserError) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            name = error.filename or ("standard output" if self.path == "-" else self.path)
            way_out = "" if kind is UsageError or self.path == "-" else "; once that is mended, go on with --resume"
            raise kind(f"cannot write {name}: {error.strerror}{way_out}") from None


def _open(path: str) -> int:
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)


def _in_the_way(fact: str) -> UsageError:
    return UsageError(f"{fact}; go on with --resume, or start again with --overwrite")
