"""Show or empty the cache of responses and bytecode."""

from __future__ import annotations

import argparse

from emubrowser.cli import exit_status
from emubrowser.cli.streams import write_stdout
from emubrowser.errors import EmuBrowserError, require_posix
from emubrowser.net.disk import cache_info, clear_cache
from emubrowser.settings import Settings, describe_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("info", "clear"))
    parser.add_argument("--cache-dir", metavar="DIR", help="the cache, if it is not in the user's cache folder")


def run(arguments: argparse.Namespace) -> int:
    require_posix("the cache on disk")
    settings = Settings(cache_dir=arguments.cache_dir)
    info = clear_cache(settings) if arguments.action == "clear" else cache_info(settings)
    if info.folder is None:
        raise EmuBrowserError("the cache folder cannot be made, or others can write to it; name one with --cache-dir")
    held = f"{info.files:,} files, {describe_size(info.size)}"
    if arguments.action == "clear":
        write_stdout(f"{info.folder}: removed {held}\n")
    else:
        write_stdout(
            f"{info.folder}: {held} (the limit is {describe_size(info.limit)}, unless --cache-size is given)\n"
        )
    return exit_status.RENDERED
