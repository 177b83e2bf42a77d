"""Load a page, run its scripts until it has settled, and print its DOM."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TYPE_CHECKING

import emubrowser
from emubrowser.cli import exit_status
from emubrowser.cli.content import Content, add_content_options
from emubrowser.cli.options import add_settings, settings_from
from emubrowser.cli.output_file import check_output_file, write_output_file
from emubrowser.cli.streams import say, write_stderr, write_stdout
from emubrowser.errors import LoadError, UsageError
from emubrowser.settings import Settings, describe_size

if TYPE_CHECKING:
    from emubrowser.snapshot import Snapshot

_LONGEST_PLACEHOLDER = 40
"""Characters. An empty shell often says "Loading..." or the like."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s URL [options]"
    parser.epilog = (
        "Exit status: 0 rendered; 1 could not load or write; 2 wrong usage; "
        "3 printed, but an HTTP error page or cut short by a limit."
    )
    parser.add_argument("page", metavar="URL", help="a URL (example.com means https), a file, or - for HTML on stdin")
    add_content_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="write to this file instead of stdout")
    parser.add_argument("--url", metavar="URL", help="the address that HTML on stdin is taken to come from")
    parser.add_argument("--explain", action="store_true", help="tell on stderr what happened while the page ran")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    settings = settings_from(arguments)
    content = Content.from_arguments(arguments)
    _check_paths(arguments)
    with emubrowser.Browser(settings) as browser:
        if arguments.page == "-":
            snapshot = browser.render_html(_read_stdin(settings), url=arguments.url)
        else:
            snapshot = browser.render(arguments.page)
    if arguments.output == "-":
        write_stdout(content.of(snapshot))
    else:
        write_output_file(arguments.output, content.of(snapshot).encode())
    if arguments.explain:
        write_stderr(snapshot.report.explain())
    return _conclude(snapshot, arguments.explain)


def _check_paths(arguments: argparse.Namespace) -> None:
    if arguments.url is not None and arguments.page != "-":
        raise UsageError("--url is only for HTML on stdin: emubrowser render - --url URL")
    if arguments.output != "-":
        check_output_file(arguments.output)
        if os.path.isfile(arguments.page) and os.path.realpath(arguments.page) == os.path.realpath(arguments.output):
            raise UsageError(f"{arguments.output} is the page itself; give -o another file")


def _read_stdin(settings: Settings) -> bytes:
    if sys.stdin is None:
        raise LoadError("cannot read standard input: it is closed")
    pieces, size = [], 0
    # In pieces, because read(n) sets aside n bytes first.
    while piece := sys.stdin.buffer.read(1 << 20):
        pieces.append(piece)
        size += len(piece)
        if size > settings.max_bytes:
            limit = describe_size(settings.max_bytes)
            raise LoadError(f"standard input is larger than {limit}; raise the limit with --max-bytes")
    return b"".join(pieces)


def _conclude(snapshot: Snapshot, explained: bool) -> int:
    """Say, in one line, why this may not be the page that was wanted."""
    report = snapshot.report
    faults = []
    if snapshot.status >= 400:
        faults.append(f"the server answered with HTTP status {snapshot.status}")
    if report.limit is not None:
        faults.append(report.ended)
    if faults:
        say("; ".join(faults))
        return exit_status.NOT_AS_ASKED
    if not explained and (cause := report.first_fault()) and len(snapshot.text()) <= _LONGEST_PLACEHOLDER:
        say(f"the page shows little or no text, and {cause}; --explain tells more")
    return exit_status.RENDERED
