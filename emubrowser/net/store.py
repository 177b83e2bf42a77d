"""Where cached responses are kept: in memory, and in one file each that all processes share."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import sys
import threading
import time
import zlib
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from emubrowser.net import disk
from emubrowser.net.flight import Flight
from emubrowser.settings import Settings
from hostobjects.network import HeaderList

if sys.platform != "win32":  # There, nothing is kept on disk.
    import fcntl

_FORMAT = b"emubrowser response 1\n"
"""A file is this line, a CRC-32 of the rest, a line of JSON, and the body."""
_MEMORY_LIMIT = 24 << 20
_ENTRY_OVERHEAD = 2048
_TRIMS_PER_FILL = 10
_LONGEST_WAIT_FOR_DOWNLOAD = 10.0


@dataclass
class Entry:
    status: int
    reason: str
    headers: HeaderList
    wire_bytes: int
    fresh_until: float
    varies_on: list[str]
    variant: str
    """A digest of the request's values for `varies_on`."""
    owner: str | None
    """Whose credentials fetched it; None if it is the same for everyone."""
    from_private_address: bool
    body: bytes


class Store:
    """Any trouble with the disk is a miss."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._memory: OrderedDict[str, Entry] = OrderedDict()
        self._memory_size = 0

    @cached_property
    def _folder(self) -> Path | None:
        return disk.cache_folder(self._settings)

    def recall(self, key: str) -> Entry | None:
        with self._lock:
            entry = self._memory.get(key)
            if entry is not None:
                self._memory.move_to_end(key)
            return entry

    def remember(self, key: str, entry: Entry | None) -> None:
        with self._lock:
            if (old := self._memory.pop(key, None)) is not None:
                self._memory_size -= len(old.body) + _ENTRY_OVERHEAD
            if entry is not None and len(entry.body) < _MEMORY_LIMIT // 2:
                self._memory[key] = entry
                self._memory_size += len(entry.body) + _ENTRY_OVERHEAD
            while self._memory_size > _MEMORY_LIMIT:
                self._memory_size -= len(self._memory.popitem(last=False)[1].body) + _ENTRY_OVERHEAD

    def read(self, key: str) -> Entry | None:
        path = self._path(key)
        if path is None:
            return None
        try:
            with open(path, "rb") as file:
                start, description, body = file.read(len(_FORMAT) + 4), file.readline(), file.read()
            os.utime(path)
        except OSError:
            return None
        if start != _FORMAT + _checksum(key, description, body):
            return None
        entry = Entry(**json.loads(description), body=body)
        entry.headers = [(name, value) for name, value in entry.headers]
        return entry

    def write(self, key: str, entry: Entry) -> None:
        path, limit = self._path(key), self._settings.cache_size
        if path is None or len(entry.body) > limit // 2:
            return
        description = (
            json.dumps({name: value for name, value in vars(entry).items() if name != "body"}).encode() + b"\n"
        )
        with contextlib.suppress(OSError):
            disk.write_private(path, _FORMAT, _checksum(key, description, entry.body), description, entry.body)
            self._count_growth(len(description) + len(entry.body))

    def delete(self, key: str) -> None:
        self.remember(key, None)
        if (path := self._path(key)) is not None:
            disk.discard(path)

    @contextlib.contextmanager
    def sole_download(self, key: str, flight: Flight) -> Iterator[None]:
        """Claim the download of `key`, or wait until whoever has claimed it, in any process, is done.

        One who waited makes no claim, so that requests for something uncacheable do not form a queue.
        """
        path, descriptor, claimed = self._path(key), None, False
        if path is not None:
            with contextlib.suppress(OSError):
                descriptor = disk.open_private(path + ".lock", os.O_CREAT | os.O_RDWR)
        try:
            if descriptor is not None:
                claimed = _try_lock(descriptor, fcntl.LOCK_EX)
                patience = time.monotonic() + min(_LONGEST_WAIT_FOR_DOWNLOAD, flight.remaining() / 2)
                while not claimed and not _try_lock(descriptor, fcntl.LOCK_SH) and time.monotonic() < patience:
                    flight.sleep(0.005)
            yield
        finally:
            if claimed:
                disk.discard(f"{path}.lock")
            if descriptor is not None:
                os.close(descriptor)

    def _path(self, key: str) -> str | None:
        if self._folder is None:
            return None
        return f"{self._folder}/{disk.RESPONSES}/{hashlib.sha256(key.encode()).hexdigest()[:32]}"

    def _count_growth(self, size: int) -> None:
        """Trim once all processes together have written a tenth of the limit.

        The tally is the length of a file that gains a byte for each kilobyte: appending needs no lock.
        """
        assert self._folder is not None
        limit = self._settings.cache_size
        with open(self._folder / "growth-1", "ab", buffering=0, opener=disk.open_private) as tally:
            tally.write(bytes(size // 1024 + 1))
            if tally.tell() * 1024 > limit // _TRIMS_PER_FILL:
                tally.truncate(0)
                disk.trim(self._folder, limit)


def _checksum(key: str, description: bytes, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(key.encode() + description)).to_bytes(4)


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        pass  # A file system without locks: everyone downloads.
    return True
