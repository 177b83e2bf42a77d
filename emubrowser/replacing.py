"""Replacing a file in one step, so that it holds either what it held before or all of the new content."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def replacing(path: str, *, opener: Callable[[str, int], int] | None = None, sole: bool = False) -> Iterator[BinaryIO]:
    """A file's `sole` writer always uses the same temporary name, and so takes over what a killed run left."""
    folder, name = os.path.split(path)
    temporary = os.path.join(folder, f".{name}.part" if sole else f".emubrowser-{os.urandom(6).hex()}")
    try:
        with open(temporary, "wb" if sole else "xb", opener=opener) as file:
            yield file
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
