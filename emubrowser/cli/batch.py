"""Render a list of URLs on worker processes, and write one record for each."""

from __future__ import annotations

import argparse
import os
from contextlib import closing

from emubrowser.cli import exit_status
from emubrowser.cli.input_file import opened
from emubrowser.cli.options import add_settings, settings_from
from emubrowser.cli.output_file import check_files
from emubrowser.cli.progress import Progress
from emubrowser.cli.run_options import (
    account_from,
    add_run_options,
    coordinator_from,
    layout_from,
    output_from,
    resume_hint,
    say_summary,
    wants_bar,
)
from emubrowser.cli.steps import add_steps
from emubrowser.cli.streams import say
from emubrowser.errors import UsageError
from emubrowser.records.account import Account, counted
from emubrowser.records.batch import Batch
from emubrowser.records.checklist import Checklist
from emubrowser.records.url_list import read_entries
from emubrowser.workers.job import Job
from emubrowser.workers.origins import OriginGuard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s URLS [-o FILE] [options]"
    parser.epilog = (
        "Exit status: 0 every page rendered; 1 could not go on; 2 wrong usage; "
        "3 some page failed, or the budget ran out."
    )
    parser.add_argument("urls", metavar="URLS", help="a file with one URL a line, a CSV file, or - for stdin")
    parser.add_argument("--url-column", metavar="NAME", help="the heading or number of the CSV column with the URLs")
    add_run_options(parser)
    parser.add_argument(
        "--share-session", action="store_true", help="let pages share cookies and storage, on one worker"
    )
    add_steps(parser, title="steps, taken in order on each page")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    check_files(arguments, URLS=arguments.urls)
    settings, account = settings_from(arguments), account_from(arguments)
    layout = layout_from(arguments, settings, ("line",))
    batch = Batch(layout, arguments.steps, arguments.share_session or settings.cookie_jar is not None)
    with coordinator_from(arguments, settings) as coordinator, closing(_read_list(arguments)) as checklist:
        guard = OriginGuard(settings)
        for entry, _ in checklist if guard.is_needed else ():
            guard.check(entry.url)
        if arguments.existing is not None:  # A wrong setting must show before any earlier record is dropped.
            coordinator.submit(Job(None, _nothing, shares_session=batch.shares_session)).result()
        with output_from(arguments, layout) as output:
            if arguments.existing == "resume":
                output.review(checklist.check_off)
            shows_bar = wants_bar(arguments, output)
            try:
                with Progress(account, checklist.done + checklist.left, shows_bar, checklist.done) as progress:
                    for record in batch.records(checklist, coordinator, account):
                        output.append(record)
                        progress.update()
            except KeyboardInterrupt:
                _conclude(arguments, account, checklist, "interrupted")
                return exit_status.INTERRUPTED
    return _conclude(arguments, account, checklist, account.reason_to_stop if account.pages < checklist.left else None)


def _nothing(_: object) -> None:
    pass


def _read_list(arguments: argparse.Namespace) -> Checklist:
    if "://" in arguments.urls and not os.path.exists(arguments.urls):
        raise UsageError("batch takes a file of URLs; for one page, use: emubrowser render URL")
    with opened(arguments.urls) as file:
        return Checklist(read_entries(file, arguments.url_column))


def _conclude(arguments: argparse.Namespace, account: Account, checklist: Checklist, stopped: str | None) -> int:
    if not arguments.quiet:
        say_summary(account, checklist.done)
    if stopped is not None:
        say(f"{stopped}; {counted(checklist.left - account.pages, 'page')} left" + resume_hint(arguments))
        return exit_status.FAILED if account.is_cut_off else exit_status.NOT_AS_ASKED
    if checklist.failed_before and not arguments.quiet:
        say(f"{checklist.failed_before:,} of the earlier records are failures that a retry would not mend")
    return exit_status.NOT_AS_ASKED if account.failed or checklist.failed_before else exit_status.RENDERED
