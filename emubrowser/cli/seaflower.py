"""Ask a running Seaflower server for a page, and print its XML."""

from __future__ import annotations

import argparse

from emubrowser.cli import exit_status
from emubrowser.cli.serve_options import add_config_file, port_number
from emubrowser.cli.streams import write_stdout
from emubrowser.driving.steps import seconds_from
from emubrowser.serve.client import crawl
from emubrowser.serve.config import load_config


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL")
    add = parser.add_argument_group("server", conflict_handler="resolve").add_argument  # It takes -h from --help.
    add("-h", "--host", default="127.0.0.1", help="the server's host (default: %(default)s)")
    add("-p", "--port", type=port_number, help="its port (default: 4050, or what `emubrowser ctl` set)")
    add("-w", "--wait", metavar="SECONDS", help="run at least this many seconds of page time")
    add_config_file(parser)


def run(arguments: argparse.Namespace) -> int:
    port = arguments.port or load_config(arguments.config).seaflower_port
    wait = None if arguments.wait is None else seconds_from(arguments.wait)
    write_stdout(crawl(arguments.host, port, arguments.url, wait) + "\n")
    return exit_status.RENDERED
