"""A file that a command reads, where - means standard input."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from emubrowser.errors import UsageError


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    if path == "-" and sys.stdin is None:  # Its descriptor is something else's by now.
        raise UsageError("cannot read standard input: it is closed")
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            yield file
    except OSError as error:
        raise UsageError(f"cannot read {'standard input' if path == '-' else path}: {error.strerror}") from None
