import itertools
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hostobjects.network import NetworkError

WORKER = """
import sys, time
from emubrowser.net.client import Client
from emubrowser.settings import Settings
from hostobjects.network import Request
client = Client(Settings(cache=False, per_host=1, delay=float(sys.argv[3])), throttle_file=sys.argv[2])
client.session(print, time.monotonic() + 20).fetch(Request(sys.argv[1] + "/ready", "data"))
sys.stdin.read()
for _ in range(3):
    client.session(print, time.monotonic() + 20).fetch(Request(sys.argv[1], "document", mode="navigate"))
"""


def in_turn(*routes):
    remaining = iter(routes)
    return lambda request: next(remaining)(request)


def counting(peaks):
    """A slow route that notes how many requests it holds at once."""
    held = []

    def route(request):
        held.append(request)
        time.sleep(0.03)
        peaks.append(len(held))
        held.remove(request)
        request.reply()

    return route


def busy(request):
    request.reply(status=503)


def test_failures_that_may_pass_are_retried(site, new_tab):
    url = site.add("/", in_turn(lambda request: request.raw(b""), busy, lambda request: request.reply("at last")))
    assert new_tab(retries=2).visit(url).body == b"at last"


def test_retry_after_is_honoured_unless_it_passes_the_deadline(site, new_tab):
    assert new_tab(retries=1).visit(site.add("/", status=429, retry_after=1)).status == 429
    assert site.seen[1].time - site.seen[0].time >= 1
    assert new_tab(retries=1).visit(site.add("/", status=429, retry_after=3600)).status == 429
    assert len(site.seen) == 3


def test_a_post_is_never_repeated(site, new_tab):
    assert new_tab(retries=2, body="a=1").visit(site.add("/", busy)).status == 503
    with pytest.raises(NetworkError, match="closed the connection"):
        new_tab(retries=2, body="a=1").visit(site.add("/", lambda request: request.raw(b"")))
    assert len(site.seen) == 2


def test_a_kept_connection_that_the_server_drops_is_replaced(site, tab):
    url = site.add("/", in_turn(lambda r: r.reply("1"), lambda r: r.raw(b""), lambda r: r.reply("2")))
    assert [tab.xhr(url).body for _ in range(2)] == [b"1", b"2"]


def test_threads_keep_the_per_host_limit(site, new_tab):
    tab, url = new_tab(per_host=2), site.add("/", counting(peaks := []))
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(tab.xhr, [url] * 6))
    assert max(peaks) == 2


def test_waiting_for_its_turn_does_not_cost_a_page_its_deadline(site, new_tab):
    tab, url = new_tab(delay=0.6), site.add("/")
    started = time.monotonic()
    tab.visit(url)
    assert tab.another(seconds=0.4).visit(url).status == 200
    assert site.seen[1].time - started >= 0.6


@pytest.mark.parametrize("delay", [0, 0.15])
def test_processes_keep_the_limits_together(site, tmp_path, delay):
    site.add("/", counting(peaks := []))
    command = [sys.executable, "-c", WORKER, site.origin, tmp_path / "throttle", str(delay)]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) for _ in range(2)]
    while len(site.seen) < 2 and all(worker.poll() is None for worker in workers):
        time.sleep(0.01)
    started = time.monotonic()
    for worker in workers:
        worker.stdin.close()
    assert [worker.wait() for worker in workers] == [0, 0]
    assert peaks == [1] * 6
    assert all(seen.time >= earliest for seen, earliest in zip(site.seen[2:], itertools.count(started, delay)))
