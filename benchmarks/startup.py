"""CPU and peak memory of whole commands, from process start: `python benchmarks/startup.py [URL]`."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile

RUNS = 9


def report(name: str, *arguments: str) -> None:
    """Each run has an empty cache."""
    usages = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"XDG_CACHE_HOME": cache}
            process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{name} failed")
        usages.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    seconds, kilobytes = min(usages)
    print(f"{name:<24}{seconds * 1000:6.0f} ms{kilobytes / 1024:6.0f} MB")


if __name__ == "__main__":
    report("bare Python", "-c", "pass")
    report("import emubrowser", "-c", "import emubrowser")
    report("emubrowser --help", "-m", "emubrowser", "--help")
    report("emubrowser render", "-m", "emubrowser", "render", *(sys.argv[1:] or ["corpus/hello/index.html"]))
