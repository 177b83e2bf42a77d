"""Choose the subcommand, and turn whatever ends it into a message and an exit status."""

from importlib import import_module

from emubrowser.cli import exit_status
from emubrowser.cli.streams import say, write_stdout
from emubrowser.errors import EmuBrowserError, UsageError, require_posix
from emubrowser.version import VERSION

_COMMANDS = {
    "render": "print a page's DOM after its scripts have run",
    "batch": "render a list of URLs, and write a record for each",
    "crawl": "follow a site's links, and write a record for each page",
    "serve": "serve pages over Seaflower, Seastar and HTTP",
    "seaflower": "ask a running server for a page",
    "struct": "turn HTML into XML, without scripts",
    "ctl": "show or change the server's settings",
    "cache": "show or empty the cache",
}
_WITH_WORKERS = ("batch", "crawl", "serve")


def run_command(argv: list[str]) -> int:
    try:
        return _run(argv)
    except EmuBrowserError as error:
        say(str(error))
        return exit_status.WRONG_USAGE if isinstance(error, UsageError) else exit_status.FAILED
    except BrokenPipeError:
        return exit_status.BROKEN_PIPE
    except OSError as error:  # Such as a current folder that was deleted, or no descriptors left.
        say(f"{error.filename or 'the system refused a call'}: {error.strerror or error}")
        return exit_status.FAILED
    except KeyboardInterrupt:
        say("interrupted")
        return exit_status.INTERRUPTED


def _run(argv: list[str]) -> int:
    name = argv[0] if argv else "--help"
    if name in ("-h", "--help"):
        write_stdout(_overview())
        return exit_status.RENDERED if argv else exit_status.WRONG_USAGE
    if name == "--version":
        write_stdout(f"emubrowser {VERSION}\n")
        return exit_status.RENDERED
    if name not in _COMMANDS:
        raise UsageError(f"{name!r} is not a command; to render a page, use: emubrowser render URL")
    if name in _WITH_WORKERS:
        require_posix(name)
    from emubrowser.cli.options import ArgumentParser

    command = import_module(f"emubrowser.cli.{name}")
    parser = ArgumentParser(prog=f"emubrowser {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    try:
        arguments = parser.parse(argv[1:])
    except SystemExit:  # After --help.
        return exit_status.RENDERED
    return int(command.run(arguments))


def _overview() -> str:
    """Written without argparse, which alone takes as long to import as Python takes to start."""
    commands = "".join(f"  {name:<10} {summary}\n" for name, summary in _COMMANDS.items())
    return (
        "usage: emubrowser COMMAND [options]\n\n"
        "A headless browser emulator: runs a page's scripts and gives the resulting DOM as XML.\n\n"
        f"commands:\n{commands}\n"
        "options:\n"
        "  -h, --help show this help; after a command, show its options\n"
        "  --version  show the version\n"
    )
