"""CPU for each page by process, locally and on a Dask cluster: `python -m benchmarks.cluster_cost`.

A short run is subtracted from each long one, which leaves start-up out.
"""

import resource
import subprocess
import sys
import tempfile

import psutil

from benchmarks.scripted_pages import KILOBYTES, LONG, SHORT, scripted_page
from corpus.server import CorpusServer
from tests.cluster.loopback_cluster import LoopbackCluster

SITES = 4
LINKS = f"""<script>
for (let n = location.search.slice(1) % {SITES}; n < {SHORT}; n += {SITES}) document.write(`<a href=?${{n}}>${{n}}</a>`)
</script>"""
"""Fifty, to pages that the run has anyway."""


def seconds_so_far(cluster: LoopbackCluster) -> dict[str, float]:
    command = resource.getrusage(resource.RUSAGE_CHILDREN)
    scheduler, *workers = (psutil.Process(process.pid).cpu_times() for process in cluster.processes.values())
    return {
        "command": command.ru_utime + command.ru_stime,
        "scheduler": scheduler.user + scheduler.system,
        "Dask workers": sum(times.user + times.system for times in workers),
        "their page processes": sum(times.children_user + times.children_system for times in workers),
    }


def seconds_for(cluster: LoopbackCluster, url: str, count: int, arguments: list[str]) -> dict[str, float]:
    urls = "".join(f"{url.replace('127.0.0.1', f's{n % SITES}.localhost')}?{n}\n" for n in range(count))
    before = seconds_so_far(cluster)
    command = [sys.executable, "-m", "emubrowser", *arguments, "--quiet"]
    assert subprocess.check_output(command, input=urls.encode()).count(b"\n") == count
    return {role: seconds - before[role] for role, seconds in seconds_so_far(cluster).items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LoopbackCluster(folder) as cluster, CorpusServer() as server:
        cluster.add_workers("one", "two")
        remote = ["--scheduler", cluster.address]
        for kilobytes in KILOBYTES:
            for name, arguments in {
                "local batch": ["batch", "-", "--workers", "2"],
                "cluster batch": ["batch", "-", *remote],
                "cluster crawl": ["crawl", "--roots", "-", "--state", f"{folder}/state", "--overwrite", *remote],
            }.items():
                url = server.add("/page", scripted_page(kilobytes) + LINKS * ("crawl" in name))
                short, long = (seconds_for(cluster, url, count, arguments) for count in (SHORT, LONG))
                costs = {role: (long[role] - short[role]) / (LONG - SHORT) * 1000 for role in long}
                shown = costs if "cluster" in name else {"command and its workers": costs["command"]}
                print(f"{kilobytes:>4} KB {name:<14}", ", ".join(f"{role} {ms:.2f} ms" for role, ms in shown.items()))
