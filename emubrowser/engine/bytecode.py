"""Scripts compiled once, by content hash: in memory, and on disk for later runs."""

from __future__ import annotations

import hashlib
import json
import os
import re
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from emubrowser.engine import capi

_FORMAT = f"1/{capi.VERSION}"
_MEMORY_BYTES = 48 << 20
# Below this size, compiling is cheaper than reading a file.
_SMALLEST_ON_DISK = 8 << 10
_READS_REGEXP_STATICS = re.compile(r"RegExp\s*(?:\[|\.\s*(?:\$|last[MP]|leftC|rightC|input))")


class Compiled(NamedTuple):
    bytecode: bytes
    imports: list[str]
    reads_regexp_statics: bool


Compiler = Callable[[str, str], tuple[bytes, list[str]]]
"""(source, file name) to (bytecode, import specifiers)."""


def reads_regexp_statics(source: str) -> bool:
    return _READS_REGEXP_STATICS.search(source) is not None


class BytecodeCache:
    """The engine trusts bytecode, so the folder must be private and each file carries a checksum."""

    def __init__(self, find_folder: Callable[[], Path | None]) -> None:
        self._find_folder = find_folder
        self._lock = threading.Lock()
        self._recent: OrderedDict[object, tuple[Compiled, int]] = OrderedDict()
        self._size = 0

    def get(self, content: object, url: str, kind: str, source: Callable[[], str], compile: Compiler) -> Compiled:
        """`content` identifies the source cheaply, so that a script seen before is neither decoded nor hashed."""
        if found := self._recall((content, url, kind)):
            return found
        text = source()
        # The hash stands in for the URL as the file name. No source can contain its own hash.
        digest = hashlib.sha256(f"{_FORMAT}/{kind}/{text}".encode(errors="surrogatepass")).hexdigest()
        on_disk = len(text) >= _SMALLEST_ON_DISK
        compiled = self._recall(digest) or (self._read(digest) if on_disk else None)
        if compiled is None:
            compiled = Compiled(*compile(text, digest), reads_regexp_statics(text))
            if on_disk:
                self._write(digest, compiled)
        named = compiled._replace(bytecode=capi.with_filename(compiled.bytecode, digest, url))
        # Inline scripts come back under other URLs, and files under the same one.
        if isinstance(content, str):
            self._remember(digest, compiled, len(compiled.bytecode))
        else:
            self._remember((content, url, kind), named, len(named.bytecode) + len(text) + len(url))
        return named

    def _recall(self, key: object) -> Compiled | None:
        with self._lock:
            if found := self._recent.get(key):
                self._recent.move_to_end(key)
            return found[0] if found else None

    def _remember(self, key: object, compiled: Compiled, size: int) -> None:
        with self._lock:
            if key not in self._recent:
                self._recent[key] = compiled, size
                self._size += size
            while self._size > _MEMORY_BYTES or len(self._recent) > 1024:
                self._size -= self._recent.popitem(last=False)[1][1]

    @cached_property
    def _folder(self) -> Path | None:
        return (folder := self._find_folder()) and folder / "bytecode"

    def _read(self, digest: str) -> Compiled | None:
        if self._folder is None:
            return None
        try:
            data = (self._folder / digest).read_bytes()
        except OSError:
            return None
        if not data[4:] or int.from_bytes(data[:4]) != zlib.crc32(memoryview(data)[4:]):
            return None
        facts, _, bytecode = data[4:].partition(b"\n")
        return Compiled(bytecode, *json.loads(facts))

    def _write(self, digest: str, compiled: Compiled) -> None:
        if self._folder is None:
            return
        data = json.dumps(compiled[1:]).encode() + b"\n" + compiled.bytecode
        draft = self._folder / f"{digest}.{os.getpid()}.{threading.get_ident()}"
        with suppress(OSError):  # a full disk only costs a later run a compilation
            self._folder.mkdir(mode=0o700, exist_ok=True)
            draft.write_bytes(zlib.crc32(data).to_bytes(4) + data)
            draft.replace(self._folder / digest)
