"""Load a page, run its scripts until it has settled, and print its DOM."""

from __future__ import annotations

import argparse
import os
from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING

import emubrowser
from emubrowser.cli import exit_status
from emubrowser.cli.content import add_content_options
from emubrowser.cli.options import add_settings, settings_from
from emubrowser.cli.output_file import check_files, check_output_file, write_output_file
from emubrowser.cli.steps import add_steps
from emubrowser.cli.streams import read_stdin, say, write_stderr, write_stdout
from emubrowser.content import Content
from emubrowser.driving.steps import MOST_PAGES
from emubrowser.errors import UsageError

if TYPE_CHECKING:
    from emubrowser.browser import Browser
    from emubrowser.snapshot import Snapshot

_LONGEST_PLACEHOLDER = 40
"""Characters. An empty shell often says "Loading..." or the like."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s URL [options]"
    parser.epilog = (
        "Exit status: 0 rendered; 1 could not load, act or write; 2 wrong usage; "
        "3 printed, but an HTTP error page or cut short by a limit."
    )
    parser.add_argument("page", metavar="URL", help="a URL (example.com means https), a file, or - for HTML on stdin")
    add_content_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="write to this file instead of stdout")
    parser.add_argument("--url", metavar="URL", help="the address that HTML on stdin is taken to come from")
    parser.add_argument("--explain", action="store_true", help="tell on stderr what happened while the page ran")
    add_steps(parser)
    paging = parser.add_argument_group("turning pages, after the steps")
    paging.add_argument("--next", metavar="TARGET", help="click this, or 'auto', and print each page that is new")
    paging.add_argument("--max-pages", type=int, metavar="N", help=f"print at most this many (default: {MOST_PAGES})")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    settings = settings_from(arguments)
    content = Content.from_arguments(arguments)
    _check_usage(arguments)
    texts = []
    try:
        with emubrowser.Browser(settings) as browser, closing(_snapshots(browser, arguments)) as snapshots:
            for snapshot in snapshots:
                if arguments.output == "-":
                    write_stdout(content.of(snapshot))
                else:
                    texts.append(content.of(snapshot))
                last = snapshot
    finally:
        if texts:  # the pages that were turned before a failure, too
            write_output_file(arguments.output, "".join(texts).encode())
    if arguments.explain:
        write_stderr(last.report.explain())
    return _conclude(last, arguments.explain)


def _snapshots(browser: Browser, arguments: argparse.Namespace) -> Generator[Snapshot]:
    markup = read_stdin(browser.settings.max_bytes) if arguments.page == "-" else None
    if arguments.next is None:
        if markup is None:
            yield browser.render(arguments.page, steps=arguments.steps)
        else:
            yield browser.render_html(markup, arguments.url, steps=arguments.steps)
        return
    target = None if arguments.next == "auto" else arguments.next
    with browser.open(arguments.page) if markup is None else browser.open_html(markup, arguments.url) as page:
        page.perform(arguments.steps)
        page.has_next_page(target)  # refuses a bad target before anything is printed
        for number, snapshot in enumerate(page.paginate(target, arguments.max_pages or MOST_PAGES), 1):
            if number == MOST_PAGES and arguments.max_pages is None and page.has_next_page(target):
                snapshot.report.limit = "max_pages"
                snapshot.report.ended = f"stopped after {MOST_PAGES} pages; raise the limit with --max-pages"
            yield snapshot


def _check_usage(arguments: argparse.Namespace) -> None:
    if arguments.max_pages is not None and arguments.max_pages < 1:
        raise UsageError("--max-pages must be 1 or more")
    if arguments.url is not None and arguments.page != "-":
        raise UsageError("--url is only for HTML on stdin: emubrowser render - --url URL")
    if arguments.output != "-":
        check_output_file(arguments.output)
        if os.path.isfile(arguments.page) and os.path.realpath(arguments.page) == os.path.realpath(arguments.output):
            raise UsageError(f"{arguments.output} is the page itself; give -o another file")
    check_files(arguments, URL=arguments.page if os.path.isfile(arguments.page) else None)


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
