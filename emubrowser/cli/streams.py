"""Results go to stdout, in UTF-8, and messages to stderr. A page's text never steers a terminal."""

import sys

from emubrowser.errors import EmuBrowserError, LoadError

_TERMINAL_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - set(b"\t\n"), "\ufffd")


def read_stdin(max_bytes: int) -> bytes:
    from emubrowser.settings import describe_size

    if sys.stdin is None:
        raise LoadError("cannot read standard input: it is closed")
    pieces, size = [], 0
    # In pieces, because read(n) sets aside n bytes first.
    while piece := sys.stdin.buffer.read(1 << 20):
        pieces.append(piece)
        size += len(piece)
        if size > max_bytes:
            limit = describe_size(max_bytes)
            raise LoadError(f"standard input is larger than {limit}; raise the limit with --max-bytes")
    return b"".join(pieces)


def write_stdout(text: str) -> None:
    if sys.stdout is None:
        raise EmuBrowserError("cannot write to standard output: it is closed")
    if sys.stdout.isatty():
        text = defused(text)
    rest = memoryview(text.encode())
    try:
        while rest:  # Under PYTHONUNBUFFERED, a write that meets a full disk takes a part and raises nothing.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise EmuBrowserError(f"cannot write to standard output: {error.strerror}") from None


def write_stderr(text: str) -> None:
    """Defused even when it is no terminal, since logs are read in one."""
    from contextlib import suppress

    if sys.stderr is not None:
        with suppress(OSError):  # There is nowhere left to complain.
            print(defused(text), file=sys.stderr, flush=True)


def say(message: str) -> None:
    write_stderr(f"emubrowser: {' '.join(message.splitlines())}")


def defused(text: str) -> str:
    return text.replace("\r\n", "\n").translate(_TERMINAL_CONTROLS)
