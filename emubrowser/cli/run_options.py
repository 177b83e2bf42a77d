"""The flags of a run over many pages: where its records go, what they hold, and who does the work."""

from __future__ import annotations

import argparse
import os
import signal
import sys

from emubrowser.cli.content import add_content_options
from emubrowser.cli.streams import defused, say
from emubrowser.content import Content
from emubrowser.errors import UsageError
from emubrowser.records.account import FAILURE_STREAK, Account
from emubrowser.records.fields import Field
from emubrowser.records.layout import Layout
from emubrowser.records.output import INDEX_NAME, Output
from emubrowser.settings import Settings, parse_size
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.local import LocalExecutor

_SUFFIXES = {"text": ".txt", "markdown": ".md", "links": ".tsv"}


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="write the records here: CSV if it ends in .csv, else JSON Lines")
    add("--out-dir", metavar="DIR", help=f"write a file for each page here, and the records to {INDEX_NAME}")
    add("--csv", action="store_true", help="write CSV, whatever the output is called")
    add_content_options(parser)
    parser.set_defaults(format=None)
    add(
        "--field",
        action="append",
        default=[],
        metavar="NAME=QUERY",
        help="record the text of the first match of this XPath or CSS, instead of the content; NAME[] for all matches",
    )
    add("--fetched-json", action="store_true", help="also record the JSON that each page fetched")
    existing = parser.add_mutually_exclusive_group()
    for name, text in ("resume", "complete an earlier run's output"), ("overwrite", "replace an existing output"):
        existing.add_argument(f"--{name}", dest="existing", action="store_const", const=name, help=text)
    add("--budget", metavar="SIZE", help="stop once this much has been downloaded, such as 500MB")
    add(
        "--failure-streak",
        type=int,
        default=FAILURE_STREAK,
        metavar="COUNT",
        help="stop after this many connection failures in a row, across hosts; 0 for never (default: %(default)s)",
    )
    add("--workers", type=int, metavar="COUNT", help="the most worker processes (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")
    add("-q", "--quiet", action="store_true", help="show no progress and no summary")


def coordinator_from(arguments: argparse.Namespace, settings: Settings) -> Coordinator:
    """Call it before opening files or starting threads, since it forks. From then on SIGTERM acts as Ctrl-C."""
    import threading

    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if arguments.scheduler is not None:
        from emubrowser.cluster import ClusterExecutor

        return Coordinator(settings, executor=ClusterExecutor(arguments.scheduler, settings, workers=arguments.workers))
    may_fork = threading.active_count() == 1
    return Coordinator(settings, executor=LocalExecutor(settings, workers=arguments.workers, may_fork=may_fork))


def layout_from(arguments: argparse.Namespace, settings: Settings, extra: tuple[str, ...]) -> Layout:
    is_content_named = any(getattr(arguments, name) is not None for name in ("format", "xpath", "css", "out_dir"))
    chosen = arguments.format or "xml"
    content = Content.from_arguments(argparse.Namespace(**vars(arguments) | {"format": chosen}))
    return Layout(
        content.of if is_content_named or not arguments.field else None,
        tuple(map(Field.parse, arguments.field)),
        extra,
        is_csv=arguments.csv or (arguments.output or "").lower().endswith(".csv"),
        file_suffix=None if arguments.out_dir is None else _SUFFIXES.get(chosen, f".{chosen}"),
        fetched_json=arguments.fetched_json,
        may_repeat=settings.only_reads,
    )


def output_from(arguments: argparse.Namespace, layout: Layout) -> Output:
    path = arguments.output
    if path is None and arguments.out_dir is not None and layout.is_csv:
        path = os.path.join(arguments.out_dir, "pages.csv")
    output = Output(layout, path, arguments.out_dir, arguments.existing or "refuse")
    output.for_terminal = defused
    return output


def wants_bar(arguments: argparse.Namespace, output: Output) -> bool:
    """Not among records on a terminal."""
    return not arguments.quiet and not (output.path == "-" and sys.stdout.isatty())


def resume_hint(arguments: argparse.Namespace) -> str:
    """The end of the message of a run that stopped early."""
    is_saved = arguments.out_dir is not None or arguments.output not in (None, "-")
    return "; go on with --resume" if is_saved else ""


def say_summary(account: Account, done_before: int, *details: str) -> None:
    say(account.summary() + (f"; {done_before:,} done before" if done_before > 0 else ""))
    for detail in details:
        say(detail)
    if account.first_error is not None:
        say(f"the first failure: {account.first_error}")


def account_from(arguments: argparse.Namespace) -> Account:
    if arguments.failure_streak < 0:
        raise UsageError("--failure-streak must be 0 or more")
    return Account(None if arguments.budget is None else parse_size(arguments.budget), arguments.failure_streak)
