"""-o FILE: the file holds either what it held before or the whole result."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from itertools import combinations

from emubrowser.errors import EmuBrowserError, UsageError
from emubrowser.replacing import replacing


def check_files(arguments: argparse.Namespace, **inputs: str | None) -> None:
    """A file that a run writes can have no other use, except that the cookies may be saved where they came from."""
    given = vars(arguments).get
    written = {"-o": given("output"), "--warc": given("warc"), "--cookie-jar": given("cookie_jar")}
    read = {"--replay": given("replay"), "--cookies": given("cookies"), **inputs}
    uses = [(use, os.path.realpath(path)) for use, path in (written | read).items() if path and path != "-"]
    for (first, path), (second, other) in combinations(uses, 2):
        if path == other and first in written and (first, second) != ("--cookie-jar", "--cookies"):
            raise UsageError(f"{first} and {second} both name {written[first]}; give {first} another file")


def check_output_file(path: str) -> None:
    """Refuse now, before the page is loaded, what is sure to fail."""
    if os.path.isdir(path) or not os.path.basename(path):
        raise UsageError(f"cannot write {path!r}: it is a folder; give -o a file name")
    if os.path.exists(path):
        if not os.access(path, os.W_OK):
            raise UsageError(f"cannot write {path}: permission denied")
    elif not os.path.isdir(os.path.dirname(path) or "."):
        raise UsageError(f"cannot write {path}: its folder does not exist")


def write_output_file(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe must not be replaced.
            with open(path, "wb") as file:
                file.write(data)
        else:
            with replacing(os.path.realpath(path)) as copy:
                with suppress(FileNotFoundError):
                    os.chmod(copy.name, os.stat(path).st_mode)
                copy.write(data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise EmuBrowserError(f"cannot write {path}: {error.strerror}") from None
