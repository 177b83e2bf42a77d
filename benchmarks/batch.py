"""A batch's memory over 10,000 pages, and how well its waits overlap: `python -m benchmarks.batch [URLS]`.

With a file of URLs, only the memory is measured, over those pages. It needs Linux.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.processes import tree_megabytes
from corpus.server import CorpusServer

LIBRARY = """
async function show(url) {
  const rows = await (await fetch(url)).json();
  document.body.innerHTML = `<table>${rows.map(row => `<tr><td>${row}<td><a href=${row}>more</a>`).join("")}</table>`;
}"""
LATENCY_MS, PER_HOST = 100, 6


def records(urls: list[str], *flags: str) -> Iterator[int]:
    """Gives the command's process once for each record."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "urls").write_text("\n".join(urls))
        command = [sys.executable, "-m", "emubrowser", "batch", f"{folder}/urls", "--cache-dir", folder, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            for _ in process.stdout or ():
                yield process.pid


def report_memory(urls: list[str]) -> None:
    samples = [
        tree_megabytes(process)
        for count, process in enumerate(records(urls, "--workers", "1"), 1)
        if count % 20 == 0 and count < len(urls) - 100
    ]
    early, late = mean(samples[45:55]), mean(samples[-10:])
    print(
        f"one worker and its parent: {early:.0f} MB at page 1,000, {late:.0f} MB at the end, {max(samples):.0f} at most"
    )


def pages(server: CorpusServer, count: int, latency: int) -> list[str]:
    """Each makes two requests, beside one for a library that they share."""
    server.add("/lib.js", LIBRARY, "text/javascript", headers={"Cache-Control": "max-age=3600"})
    server.add("/rows", str(list(range(30))), "application/json")
    url = server.add("/page", "<body><script src=/lib.js></script><script>show('/rows' + location.search)</script>")
    return [f"{url}?delay={latency}&n={number}" for number in range(count)]


def seconds(urls: list[str]) -> float:
    started = time.monotonic()
    sum(1 for _ in records(urls, "-q"))
    return time.monotonic() - started


if __name__ == "__main__":
    if len(sys.argv) > 1:
        report_memory(Path(sys.argv[1]).read_text().split())
    else:
        with CorpusServer() as server:
            quick, slow = seconds(pages(server, 200, 0)), seconds(pages(server, 200, LATENCY_MS))
            waits = 2 * 200 * LATENCY_MS / 1000 / PER_HOST
            print(
                f"200 pages: {quick:.1f} s, or {slow:.1f} s with {LATENCY_MS} ms of latency, which needs {waits:.1f} s"
            )
            report_memory(pages(server, 10_000, 0))
