"""Follow a site's links, those that only scripts know too, and write one record for each page."""

from __future__ import annotations

import argparse
import os
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

from emubrowser.cli import exit_status
from emubrowser.cli.crawl_files import read_login, read_roots, read_terms
from emubrowser.cli.options import add_options, add_settings, settings_from
from emubrowser.cli.output_file import check_files, check_output_file, write_output_file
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
from emubrowser.crawl.options import CrawlOptions
from emubrowser.errors import UsageError

if TYPE_CHECKING:
    from emubrowser.crawl.journal import CrawlEvent
    from emubrowser.crawl.recording import Recording
    from emubrowser.crawl.setup import Setup
    from emubrowser.crawl.state_file import StateFile
    from emubrowser.records.account import Account
    from emubrowser.workers.visit import Visit

_STATE_SUFFIX = ".crawl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s URL... [-o FILE] [options]"
    parser.epilog = (
        "Exit status: 0 every page rendered; 1 could not go on; 2 wrong usage; "
        "3 some page failed, a root or a search was left out, or the budget ran out."
    )
    add = parser.add_argument
    add("urls", metavar="URL", nargs="*", help="where to start")
    add("--roots", metavar="FILE", help="also start from each URL of this list, which is read as batch reads it")
    add("--url-column", metavar="NAME", help="the heading or number of the CSV column with the roots")
    add("--terms", dest="terms_file", metavar="FILE", help="submit each line of this file to the site's search form")
    add("--login", dest="login_file", metavar="FILE", help="log in with the steps in this JSON file")
    add("--report", metavar="FILE", help="write an HTML page with the link graph, statistics and faults")
    add("--state", metavar="FILE", help=f"keep the frontier here (default: the output's name and {_STATE_SUFFIX})")
    add_run_options(parser)
    add_options(parser, "crawling", CrawlOptions)
    add_steps(parser, "login-", "login steps, taken once")
    add_steps(parser, title="steps, taken in order on each page")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    from emubrowser.crawl.plan import COLUMNS
    from emubrowser.crawl.recording import Recording
    from emubrowser.crawl.state_file import StateFile
    from emubrowser.crawl.workforce import Workforce
    from emubrowser.workers.job import Job

    setup, account = _setup_from(arguments), account_from(arguments)
    layout = layout_from(arguments, setup.settings, COLUMNS)
    _check_paths(arguments)
    with coordinator_from(arguments, setup.settings) as coordinator, ExitStack() as files:
        # What is wrong must show before any earlier record is dropped.
        state = None if arguments.state is None else files.enter_context(closing(StateFile(arguments.state)))
        if arguments.existing is not None:
            coordinator.submit(Job(None, partial(_check_targets, setup.options.targets))).result()
        output = files.enter_context(output_from(arguments, layout))
        state = state or files.enter_context(closing(StateFile(_state_beside(output.path))))
        if arguments.existing != "resume":
            _start_afresh(state, may_erase=arguments.existing == "overwrite" or arguments.state is None)
        recording = Recording(setup, layout, output, state, Workforce(setup.settings, coordinator), account)
        recording.course.journal.keeps_graph = arguments.report is not None
        if arguments.existing == "resume":
            _check_format(state, arguments.format or "xml", output.path)
            recording.resume()
        state.note("output", "format", arguments.format or "xml")
        status = _crawl(arguments, recording, state, account, wants_bar(arguments, output))
        if arguments.report is not None:
            from emubrowser.crawl.report.page import report_of

            write_output_file(arguments.report, report_of(state, setup.roots).encode())
        return status


def _setup_from(arguments: argparse.Namespace) -> Setup:
    from emubrowser.crawl.setup import Setup

    given = {name: value for name, value in vars(arguments).items() if name in CrawlOptions.__dataclass_fields__}
    given["terms"] = [*given.get("terms", ()), *(read_terms(arguments.terms_file) if arguments.terms_file else ())]
    given["login"] = [*(read_login(arguments.login_file) if arguments.login_file else ()), *arguments.login_steps]
    listed = read_roots(arguments.roots, arguments.url_column) if arguments.roots else []
    return Setup.of([*arguments.urls, *listed], settings_from(arguments), given)


def _check_targets(targets: list[str], visit: Visit) -> None:
    """On a worker, whose start checks the settings."""
    if targets:
        visit.page.load(visit.page.given("", "about:blank"))
    for target in targets:
        visit.page.has_next_page(target)


def _check_paths(arguments: argparse.Namespace) -> None:
    if arguments.report is not None:
        check_output_file(arguments.report)
    inputs = {"--roots": arguments.roots, "--terms": arguments.terms_file, "--login": arguments.login_file}
    written = {"--report": arguments.report, "--state": arguments.state}
    check_files(arguments, **inputs, **written)
    others = [arguments.report, arguments.state, *inputs.values(), *map(vars(arguments).get, ("cookies", "replay"))]
    paths = [os.path.realpath(path) for path in others if path]
    for flag, path in written.items():
        if path and paths.count(os.path.realpath(path)) > 1:
            raise UsageError(f"{path} has another use; give {flag} a file of its own")


def _state_beside(output: str) -> str | None:
    is_file = output != "-" and os.path.isfile(output) and not output.startswith("/dev/")
    return output + _STATE_SUFFIX if is_file else None


def _start_afresh(state: StateFile, may_erase: bool) -> None:
    if state.counts["visited"] and not may_erase:
        raise UsageError(f"{state.name} holds a crawl; go on with --resume, or start again with --overwrite")
    state.erase()
    state.commit()


def _check_format(state: StateFile, format: str, path: str) -> None:
    """The columns are the same whatever the content's format."""
    if (earlier := state.notes("output").get("format", format)) != format and state.counts["visited"]:
        raise UsageError(f"cannot resume {path}: it was made with --format {earlier}")


def _crawl(
    arguments: argparse.Namespace, recording: Recording, state: StateFile, account: Account, shows_bar: bool
) -> int:
    from emubrowser.crawl.course import DUPLICATE
    from emubrowser.crawl.links import ROOT, SEARCH

    missed: list[str] = []

    def listen(event: CrawlEvent) -> None:
        if (
            event.kind == "skipped"
            and event.link is not None
            and event.link.kind in (ROOT, SEARCH)
            and event.detail != DUPLICATE
        ):
            missed.append(f"{event.link.url} was left out: {event.detail}")
        elif event.kind == "error" and event.link is None:
            missed.append(event.detail)
        elif event.kind == "slowed" and event.detail.startswith("robots") and not arguments.quiet:
            say(f"{event.link and event.link.origin}: {event.detail}")

    recording.course.journal.listeners.append(listen)
    try:
        with Progress(account, None, shows_bar, state.counts["visited"]) as progress:
            recording.on_record = lambda: progress.update(state.counts["visited"] + state.counts["left"])
            recording.run()
    except KeyboardInterrupt:
        recording.course.recover()
        _summarize(arguments, state, account, "interrupted")
        return exit_status.INTERRUPTED
    _summarize(arguments, state, account, recording.course.limit_met)
    for message in list(dict.fromkeys(missed))[:3]:
        say(message)
    if account.is_cut_off:
        return exit_status.FAILED
    is_short = missed or state.counts["failed"] or (state.counts["left"] and account.reason_to_stop)
    return exit_status.NOT_AS_ASKED if is_short else exit_status.RENDERED


def _summarize(arguments: argparse.Namespace, state: StateFile, account: Account, stopped: str | None) -> None:
    if not arguments.quiet:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in (+state.skipped).most_common())
        details = [f"links not followed ({reasons})"] if reasons else []
        say_summary(account, state.counts["visited"] - account.pages, *details)
    if stopped is not None and not (arguments.quiet and "limit" in stopped):
        say(f"{stopped}; {state.counts['left']:,} links are left" + resume_hint(arguments))
