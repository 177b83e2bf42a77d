"""Turn HTML into XML, without scripts and without a server."""

from __future__ import annotations

import argparse
from contextlib import closing

from emubrowser.cli import exit_status
from emubrowser.cli.streams import read_stdin, say, write_stdout
from emubrowser.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For more options, use: emubrowser render --no-js"
    parser.add_argument("page", metavar="string|URL", help="the word 'string' for HTML on stdin, a URL, or a file")


def run(arguments: argparse.Namespace) -> int:
    from emubrowser.loading.resources import Resources
    from emubrowser.net.addresses import user_url
    from emubrowser.net.client import Client
    from emubrowser.page import Page
    from emubrowser.serve.structure import WITHOUT_SCRIPTS, structure

    settings = Settings(**WITHOUT_SCRIPTS)
    markup = _as_text(read_stdin(settings.max_bytes)) if arguments.page == "string" else None
    with closing(Resources(Client(settings))) as resources, Page(resources) as page:
        response = page.fetch(user_url(arguments.page)) if markup is None else page.given(markup, "about:blank")
        snapshot = structure(page, response)
    write_stdout(snapshot.xml() + "\n")
    if snapshot.report.limit is not None:
        say(snapshot.report.ended)
        return exit_status.NOT_AS_ASKED
    if snapshot.status >= 400:
        say(f"the server answered with HTTP status {snapshot.status}")
        return exit_status.NOT_AS_ASKED
    return exit_status.RENDERED


def _as_text(markup: bytes) -> str | bytes:
    """UTF-8 whatever its `<meta>` says, as for PARSE. What cannot be UTF-8 is read as a browser would read it."""
    try:
        return markup.decode()
    except UnicodeDecodeError:
        return markup
