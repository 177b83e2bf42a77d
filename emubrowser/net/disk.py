"""The cache folder: where it is, what it holds, and keeping it within its size."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from emubrowser.replacing import replacing
from emubrowser.settings import Settings

RESPONSES = "responses"
_SUBFOLDERS = (RESPONSES, "bytecode")
"""Only these are ever emptied, since the user may name a folder that holds other things."""


@dataclass(frozen=True)
class CacheInfo:
    folder: Path | None
    files: int
    size: int
    limit: int


def cache_folder(settings: Settings) -> Path | None:
    """None if the cache is off, or if its folder cannot be made or others could write to it."""
    if not settings.cache or not hasattr(os, "getuid"):  # Windows does not tell whose the folder is.
        return None
    home = os.environ.get("XDG_CACHE_HOME", "")
    default = os.path.join(home if os.path.isabs(home) else "~/.cache", "emubrowser")
    folder = Path(os.path.expanduser(settings.cache_dir or default)).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
        # The engine trusts the bytecode that it finds here.
        if status.st_uid != os.getuid() or status.st_mode & 0o002:
            return None
        if status.st_mode & 0o020 and status.st_gid != os.getgid():
            return None
        for name in _SUBFOLDERS:
            (folder / name).mkdir(mode=0o700, exist_ok=True)
    except OSError:
        return None
    return folder


def cache_info(settings: Settings) -> CacheInfo:
    folder = cache_folder(settings)
    sizes = [size for _, size, _ in _files(folder)] if folder else []
    return CacheInfo(folder, len(sizes), sum(sizes), settings.cache_size)


def clear_cache(settings: Settings) -> CacheInfo:
    """Empty the cache, and tell what it held."""
    info = cache_info(settings)
    if info.folder is not None:
        for _, _, path in _files(info.folder):
            discard(path)
    return info


def trim(folder: Path, limit: int) -> None:
    """Remove the files used longest ago, leaving room so that the next trim is not due at once."""
    files = sorted(_files(folder))
    total = sum(size for _, size, _ in files)
    for _, size, path in files:
        if total <= limit * 0.9:
            break
        discard(path)
        total -= size


def write_private(path: str, *parts: bytes) -> None:
    """Replace `path` in one step, with a file that only the user can read."""
    with replacing(path, opener=open_private) as file:
        file.writelines(parts)


def open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def discard(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)


def _files(folder: Path) -> Iterator[tuple[float, int, str]]:
    """The time of last use, the size and the path of each cached file."""
    for name in _SUBFOLDERS:
        for directory, _, names in os.walk(folder / name):
            for path in (os.path.join(directory, name) for name in names):
                with contextlib.suppress(OSError):
                    status = os.lstat(path)
                    yield status.st_mtime, status.st_size, path
