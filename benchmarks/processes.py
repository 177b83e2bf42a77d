"""What a process and its descendants use. Linux only, since it reads /proc."""

import os
from contextlib import suppress
from pathlib import Path


def process_tree(process):
    yield process
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(OSError):
            for child in children.read_text().split():
                yield from process_tree(int(child))


def cpu_seconds(root):
    """With that of the workers that have ended."""
    ticks = 0
    for process in process_tree(root):
        ticks += sum(map(int, Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    """Its proportional set size."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
    return 0


def tree_megabytes(root):
    return sum(map(megabytes, process_tree(root)))
