"""Whatever ends a run or spoils its files, no page is lost, doubled or wrong."""

import os
import random
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

PAGES = 60


def assert_complete(batch, urls):
    assert batch.column("url") == urls
    assert batch.column("title") == [f"Item {n}" for n in range(len(urls))]


def children(process):
    return [int(each) for path in Path(f"/proc/{process}/task").glob("*/children") for each in path.read_text().split()]


def wait_for_records(batch, process, count):
    while process.poll() is None and (not batch.output.exists() or batch.output.read_bytes().count(b"\n") < count):
        time.sleep(0.002)


@pytest.mark.parametrize("seed", range(2))
def test_a_run_that_is_killed_again_and_again_is_completed(batch, site, shop, seed):
    chance, urls, flags = random.Random(seed), shop(PAGES), ["--resume", "--warc", "run.warc"]
    ways = [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL), (os.killpg, signal.SIGINT)]
    for count, (kill, number) in zip(sorted(chance.sample(range(1, PAGES - 10), 3)), ways, strict=True):
        with batch.start(urls, *flags, start_new_session=True) as process:
            wait_for_records(batch, process, count)
            time.sleep(chance.random() / 100)
            with suppress(ProcessLookupError):
                kill(process.pid, number)
            # The pipes close only once every worker has gone too.
            assert "Traceback" not in process.communicate(timeout=60)[1]
    assert batch(urls, *flags) == 0
    assert_complete(batch, urls)
    assert batch(urls, "--overwrite", "--replay", "run.warc") == 0
    assert_complete(batch, urls)


def test_ctrl_c_says_how_to_go_on(batch, site, shop):
    urls = [*shop(1), site.add("/never", lambda request: request.raw(b"", then_hang=True))]
    with batch.start(urls, start_new_session=True) as process:
        wait_for_records(batch, process, 1)
        os.killpg(process.pid, signal.SIGINT)
        assert "interrupted; " in (message := process.communicate(timeout=60)[1]) and "--resume" in message
    assert process.returncode == 130


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("seed", range(2))
def test_workers_that_are_killed_are_replaced(batch, shop, seed):
    chance, urls, killed = random.Random(seed), shop(PAGES), 0
    with batch.start(urls) as process:
        for count in sorted(chance.sample(range(1, PAGES // 2), 3)):
            wait_for_records(batch, process, count)
            with suppress(OSError, IndexError):
                os.kill(chance.choice(children(children(process.pid)[0])), signal.SIGKILL)
                killed += 1
        process.communicate(timeout=120)
    assert killed and batch.column("url") == urls
    assert batch(urls, "--resume") == 0
    assert_complete(batch, urls)


@pytest.mark.parametrize("name", ["pages.jsonl", "pages.csv"])
def test_a_torn_record_is_made_again(batch, shop, name):
    urls, file = shop(3), batch.folder / name
    assert batch(urls, output=name) == 0
    file.write_bytes(file.read_bytes()[:-90])
    assert batch(urls, "--resume", output=name) == 0
    assert "1 page in" in batch.stderr
    assert [file.read_text().count(f"<title>Item {n}<") for n in range(3)] == [1, 1, 1]


def test_resume_retries_only_failures_that_may_pass(batch, site, shop):
    urls = [site.add("/0", status=503), site.add("/gone", status=404)]
    assert batch(urls, "--retries", 0) == 3
    shop(1)
    site.seen.clear()
    assert batch(urls, "--resume") == 3
    assert (batch.column("status"), [seen.path for seen in site.seen]) == ([200, 404], ["/0", "/lib.js"])


def test_two_runs_never_write_one_file(batch, site):
    arrived = threading.Event()
    urls = [site.add("/never", lambda request: (arrived.set(), request.raw(b"", then_hang=True)))]
    with batch.start(urls) as first:
        assert arrived.wait(60)
        assert batch(urls, "--resume") == 2
        first.kill()
    assert "another run is writing pages.jsonl" in batch.stderr


def test_a_streak_of_connection_failures_across_hosts_stops_the_run(batch):
    with socket.socket() as a, socket.socket() as b, socket.socket() as c:
        for deaf in a, b, c:
            deaf.bind(("127.0.0.1", 0))
        urls = [f"http://127.0.0.1:{deaf.getsockname()[1]}/{n}" for n in range(100) for deaf in (a, b, c)]
        assert batch(urls, "--failure-streak", 10, "--workers", 1, "--retries", 0) == 1
    assert "in a row got no connection" in batch.stderr
    assert 10 <= len(batch.records) < 50 and all(batch.column("may_pass"))


def files_up_to(size):
    """To a program, this is a full disk: a write is cut short, and the next one fails."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_full_disk_under_the_output_and_the_cache(batch, shop):
    urls = shop(20)
    assert batch(urls, **files_up_to(4000)) == 1
    assert "cannot write pages.jsonl" in batch.stderr and "--resume" in batch.stderr
    assert 0 < len(batch.records) < 20
    assert batch(urls, "--resume") == 0
    assert_complete(batch, urls)


def test_a_full_disk_under_the_archive(batch, shop):
    urls = shop(3)
    assert batch(urls, "--warc", "run.warc", **files_up_to(8000)) != 0
    assert "cannot write the archive run.warc" in batch.stderr
    assert batch(urls, "--warc", "run.warc", "--resume") == batch(urls, "--replay", "run.warc", "--overwrite") == 0
    assert_complete(batch, urls)


def test_a_corrupt_cache_means_a_refetch(batch, site, shop):
    chance, urls = random.Random(0), shop(2)
    assert batch(urls) == 0
    for cut in False, True:
        for file in (batch.folder / "cache").glob("*/*"):
            data = bytearray(file.read_bytes())
            data[place := chance.randrange(len(data))] ^= 1
            file.write_bytes(data[:place] if cut else data)
        site.seen.clear()
        assert batch(urls, "--overwrite") == 0
        assert_complete(batch, urls)
        assert "/lib.js" in [seen.path for seen in site.seen]


def test_a_worker_that_cannot_start_is_explained(batch, shop):
    assert batch(shop(40), env=os.environ | {"TMPDIR": "absent"}) == 1
    assert batch.stderr == "emubrowser: cannot start a worker: absent: No such file or directory\n"
