import itertools
import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from emubrowser.errors import EmuBrowserError, UsageError, WorkerError
from emubrowser.settings import Settings
from emubrowser.workers.job import Job
from tests.cluster.loopback_cluster import LoopbackCluster
from tests.waiting import wait_until

pytest.importorskip("distributed")

import distributed
import psutil

from emubrowser.cluster import ClusterExecutor, machine
from emubrowser.workers.coordinator import Coordinator


def connect(cluster, patience=120, **options):
    settings = Settings(**options)
    return Coordinator(settings, executor=ClusterExecutor(cluster.address, settings, patience=patience))


def located(url, **options):
    """Gives the page's title and its machine's name."""
    return Job(url, lambda visit: (visit.render().title, os.environ["MACHINE"]), **options)


def results(coordinator, jobs):
    return [future.result(120) for future in list(map(coordinator.submit, jobs))]


def run_while_a_worker_is_killed(cluster, sites, tmp_path, *arguments):
    """Both sites have a page in flight at that moment, and so both workers."""
    output = tmp_path / "records.jsonl"
    sites.first_held = 8
    sites.gate.clear()
    command = [sys.executable, "-m", "emubrowser", *arguments, "--scheduler", cluster.address, "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        try:
            held = lambda: {site for site, path, _ in sites.requests if int(path[1:]) >= 8}  # noqa: E731
            wait_until(lambda: len(held()) == 2 or run.poll() is not None)
            cluster.kill("one")
            sites.gate.set()
            _, complaints = run.communicate(timeout=120)
        finally:
            run.kill()
    assert run.returncode == 0, complaints
    assert "lost the Dask worker" in complaints
    assert "Traceback" not in complaints
    records = sorted((record["url"], record["title"]) for record in map(json.loads, output.read_text().splitlines()))
    assert records == sorted((sites.url(site, n), f"{site} {n}") for site in "ab" for n in range(1, 32))
    assert len(sites.requests) > len(records)


def test_a_batch_has_one_record_for_each_url_though_a_worker_is_killed(cluster, sites, tmp_path):
    (tmp_path / "urls.txt").write_text("\n".join(sites.url(site, n) for n in range(1, 32) for site in "ab"))
    run_while_a_worker_is_killed(cluster, sites, tmp_path, "batch", tmp_path / "urls.txt")


def test_a_crawl_has_one_record_for_each_url_though_a_worker_is_killed(cluster, sites, tmp_path):
    run_while_a_worker_is_killed(cluster, sites, tmp_path, "crawl", sites.url("a", 1), sites.url("b", 1))


def test_each_site_stays_on_one_machine_and_within_its_limit(cluster, sites):
    with connect(cluster, per_host=2) as coordinator:
        pages = results(coordinator, (located(sites.url(site, n)) for n in range(12) for site in "abcd"))
    homes = {(title.split()[0], machine) for title, machine in pages}
    assert sorted(machine for _, machine in homes) == ["one", "one", "two", "two"]
    assert max(sites.most_active.values()) <= 2


def test_a_high_limit_spreads_one_site_over_machines_that_keep_it_together(cluster, sites):
    sites.gate.clear()
    with connect(cluster, per_host=12) as coordinator:
        futures = [coordinator.submit(located(sites.url("a", n))) for n in range(40)]
        wait_until(lambda: sites.active["a"] >= 12)
        sites.gate.set()
        assert {future.result(120)[1] for future in futures} == {"one", "two"}
    assert sites.most_active["a"] == 12


def test_cookies_reach_every_machine_and_a_login_only_the_first_origin(cluster, sites, tmp_path):
    (tmp_path / "cookies.txt").write_text(
        "".join(f"{site}.localhost\tFALSE\t/\tFALSE\t0\tat\t{site}\n" for site in "ab")
    )
    with connect(cluster, auth="me:secret", cookies=tmp_path / "cookies.txt") as coordinator:
        pages = results(coordinator, (located(sites.url(site, 1)) for site in "ab"))
    assert {machine for _, machine in pages} == {"one", "two"}
    sent = {site: (headers["Cookie"], "Authorization" in headers) for site, _, headers in sites.requests}
    assert sent == {"a": ("at=a", True), "b": ("at=b", False)}


def test_hostile_pages_fail_alone_and_the_dask_workers_live_on(cluster, sites, caplog):
    with connect(cluster) as coordinator:
        crash = coordinator.submit(Job(sites.url("a", 0), lambda visit: os.kill(os.getpid(), signal.SIGKILL)))
        endless = coordinator.submit(Job(None, markup="<script>for (;;) {}</script>", settings=Settings(timeout=0.3)))
        pages = results(coordinator, (located(sites.url(site, 1)) for site in "ab"))
        assert [title for title, _ in pages] == ["a 1", "b 1"]
        assert isinstance(crash.exception(120), WorkerError)
        assert endless.result(120).report.limit == "timeout"
    assert "lost" not in caplog.text
    assert not any(psutil.Process(process.pid).children() for process in cluster.processes.values())


def test_a_lost_machine_repeats_only_what_is_safe_and_a_new_one_takes_over(cluster, sites):
    with connect(cluster) as coordinator:
        page = coordinator.open(Job(sites.url("a", 1))).result(120)
        title, home = page.call(lambda visit: (visit.page.evaluate("document.title"), os.environ["MACHINE"])).result(
            120
        )
        assert title == "a 1"
        sites.gate.clear()
        post = coordinator.submit(located(sites.url("a", 2), settings=Settings(body="buy")))
        get = coordinator.submit(located(sites.url("a", 3)))
        wait_until(lambda: sites.active["a"] == 2)
        orphans = psutil.Process(cluster.processes[home].pid).children(recursive=True)
        cluster.kill("one")
        cluster.kill("two")
        assert "was lost" in str(post.exception(120))
        assert "was lost" in str(page.call(bool).exception(120))
        sites.gate.set()
        cluster.add_workers("one")
        assert get.result(120) == ("a 3", "one")
    assert sorted(path for _, path, _ in sites.requests) == ["/1", "/2", "/3", "/3"]
    wait_until(lambda: all(map(has_ended, orphans)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_machine_that_falls_silent_is_replaced_and_the_delay_holds(cluster, sites):
    with connect(cluster, patience=5, delay=0.5) as coordinator:
        [(_, home)] = results(coordinator, [located(sites.url("a", 0))])
        cluster.processes[home].send_signal(signal.SIGSTOP)
        try:
            pages = results(coordinator, (located(sites.url("a", n)) for n in range(1, 4)))
        finally:
            cluster.kill(home)
    assert [title for title, machine in pages if machine != home] == ["a 1", "a 2", "a 3"]
    # Half, since a loaded server notes a request late, which shortens the next gap.
    assert min(later - earlier for earlier, later in itertools.pairwise(sites.times["a"])) > 0.25


def test_the_scheduler_does_not_take_a_run_for_idleness(cluster, sites):
    sites.gate.clear()
    with connect(cluster, timeout=120) as coordinator, distributed.Client(cluster.address) as client:

        def activity():  # What its idle timeout goes by.
            return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.transition_counter)

        page = coordinator.submit(located(sites.url("a", 1)))
        wait_until(lambda: sites.requests)
        before = activity()
        wait_until(lambda: activity() > before + 10, seconds=60)
        sites.gate.set()
        assert page.result(120)[0] == "a 1"


def test_a_worker_with_another_python_is_refused(cluster, monkeypatch):
    python, *rest = machine._MUST_MATCH
    monkeypatch.setattr(machine, "_MUST_MATCH", [(*python[:2], "cpython-27"), *rest])
    with pytest.raises(EmuBrowserError, match=r"it has Python cpython-3\d+, and this is cpython-27"):
        connect(cluster)


def test_a_cluster_without_workers_or_without_a_scheduler_says_what_to_start(tmp_path):
    with LoopbackCluster(tmp_path) as empty, pytest.raises(EmuBrowserError, match="start one with: dask worker"):
        connect(empty, patience=6)
    with socket.socket() as unheard, pytest.raises(EmuBrowserError, match="start one with: dask scheduler"):
        unheard.bind(("127.0.0.1", 0))
        ClusterExecutor(f"127.0.0.1:{unheard.getsockname()[1]}", Settings(), patience=0.6)


@pytest.mark.parametrize(
    ("address", "options", "cause"),
    [
        ("", {}, "must be like"),
        ("http://127.0.0.1:8787", {}, "must be like"),
        ("127.0.0.1:1", {"warc": "run.warc"}, "--warc"),
        ("127.0.0.1:1", {"cookies": "absent.txt"}, "cannot read the cookie file absent.txt"),
        ("127.0.0.1:1", {"ca_file": "absent.pem"}, "cannot read ca_file absent.pem"),
    ],
)
def test_what_cannot_work_is_refused_before_connecting(address, options, cause):
    with pytest.raises(UsageError, match=cause):
        ClusterExecutor(address, Settings(**options))


def test_a_port_that_accepts_and_says_nothing_is_not_waited_on_for_ever():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(EmuBrowserError, match="no Dask scheduler answers"):
            ClusterExecutor(address, Settings(), patience=1)
