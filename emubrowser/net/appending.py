"""Appending to a file that several processes share, any of which may be killed in the middle of a write.

Half a record would hide all that is added after it. So a write first puts a note of its start where it will end, and
covers the note last.
"""

from __future__ import annotations

import errno
import os
import struct

from emubrowser.net.disk import open_private

_NOTE = struct.Struct("<8sQ")
_UNFINISHED = b"\0torn:1\0"


def append_whole(path: str, data: bytes) -> None:
    import fcntl

    descriptor = open_private(path, os.O_RDWR | os.O_CREAT)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        start = whole_size(descriptor)
        os.ftruncate(descriptor, start)
        try:
            for piece, place in (_NOTE.pack(_UNFINISHED, start), start + len(data) - _NOTE.size), (data, start):
                if os.pwrite(descriptor, piece, place) < len(piece):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        except OSError:
            os.ftruncate(descriptor, start)
            raise
    finally:
        os.close(descriptor)


def whole_size(descriptor: int) -> int:
    """Where the last finished write ended. Leaves the file at its start."""
    size = os.fstat(descriptor).st_size
    os.lseek(descriptor, max(0, size - _NOTE.size), os.SEEK_SET)
    tail = os.read(descriptor, _NOTE.size)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return int(_NOTE.unpack(tail)[1]) if len(tail) == _NOTE.size and tail.startswith(_UNFINISHED) else size
