"""CPU for each page of `batch`, by process, locally and on a Dask cluster: `python -m benchmarks.cluster_cost`.

A short run is subtracted from each long one, which leaves start-up out.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.scripted_pages import KILOBYTES, LONG, SHORT, scripted_page
from corpus.server import CorpusServer
from tests.cluster.loopback_cluster import LoopbackCluster

SITES = 50


def seconds_so_far(cluster: LoopbackCluster) -> dict[str, float]:
    command = resource.getrusage(resource.RUSAGE_CHILDREN)
    scheduler, *workers = (psutil.Process(process.pid).cpu_times() for process in cluster.processes.values())
    return {
        "command": command.ru_utime + command.ru_stime,
        "scheduler": scheduler.user + scheduler.system,
        "Dask workers": sum(times.user + times.system for times in workers),
        "their page processes": sum(times.children_user + times.children_system for times in workers),
    }


def seconds_for(cluster: LoopbackCluster, url: str, count: int, flags: list[str]) -> dict[str, float]:
    urls = Path(cluster.folder, "urls.txt")
    urls.write_text("".join(f"{url.replace('127.0.0.1', f's{n % SITES}.localhost')}?{n}\n" for n in range(count)))
    before = seconds_so_far(cluster)
    command = [sys.executable, "-m", "emubrowser", "batch", str(urls), "--quiet", *flags]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return {role: seconds - before[role] for role, seconds in seconds_so_far(cluster).items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LoopbackCluster(folder) as cluster, CorpusServer() as server:
        cluster.add_workers("one", "two")
        for kilobytes in KILOBYTES:
            url = server.add("/page", scripted_page(kilobytes))
            for name, flags in ("local", ["--workers", "2"]), ("cluster", ["--scheduler", cluster.address]):
                short, long = (seconds_for(cluster, url, count, flags) for count in (SHORT, LONG))
                costs = {role: (long[role] - short[role]) / (LONG - SHORT) * 1000 for role in long}
                shown = costs if name == "cluster" else {"command and its workers": costs["command"]}
                print(f"{kilobytes:>4} KB {name:<8}", ", ".join(f"{role} {ms:.2f} ms" for role, ms in shown.items()))
