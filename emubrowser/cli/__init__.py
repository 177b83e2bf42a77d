"""The `emubrowser` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import gc
import os
import sys

# Imports take most of a short run, and leave no garbage worth looking for.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    """Run as a process of our own, which need not take its objects apart, or wait for a stuck page, before it ends."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    from emubrowser.cli.commands import run_command

    os._exit(run_command(sys.argv[1:]))
