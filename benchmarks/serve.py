"""`emubrowser serve` under load. Linux only, since it reads /proc.

Usage: python -m benchmarks.serve parse [PAGE.html]     CPU time of one PARSE, over all the server's processes
       python -m benchmarks.serve throughput [PAGES [batch|Seaflower|HTTP]]    the same pages, each way
       python -m benchmarks.serve soak [REQUESTS]       50 clients, with hostile pages; checks every answer
"""

import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.processes import cpu_seconds, megabytes, tree_megabytes
from corpus.server import CorpusServer
from tests.serve.running import RunningServer

CLIENTS = 50
ROW = '<tr><td class="name"><a href="/fund/{0}.html" title="基金">红杉成长 {0}</a></td><td>1.{0} &amp; 更多</td></tr>\n'
LISTING = """<!DOCTYPE html><title>基金</title><h1></h1><table></table><script>
document.querySelector('h1').textContent = location.search.slice(1) + document.cookie + (localStorage.seen ?? '');
document.cookie = 'seen=1'; localStorage.seen = 1;
fetch('/rows').then(reply => reply.json()).then(rows => rows.forEach(row => {
  const line = document.querySelector('table').insertRow();
  for (const text of row) line.insertCell().textContent = text;
}));</script>"""
HOSTILE = {
    "loop": "for (;;);",
    "promises": "(function again() { Promise.resolve().then(again) })()",
    "memory": "for (const all = []; ; ) all.push(new Uint8Array(1e6).fill(1))",
    "nodes": "for (;;) document.documentElement.append(document.createElement('p'))",
    "pattern": "/(a+)+$/.test('a'.repeat(60) + '!')",
    "native": "let a = []; for (let i = 0; i < 60; i++) a = [a, a]; a.flat(99)",
    "reloads": "location.reload()",
}
HOSTILE_EVERY = 97
SOAK_FLAGS = ("--timeout=3", "--max-memory=128MB", "--max-nodes=100000")


def add_listing(site):
    site.add("/rows", str([[f"红杉 {row}", row] for row in range(100)]).replace("'", '"'), "application/json")
    return site.add("/listing", LISTING)


def is_listing(reply, number):
    return reply.status == 200 and f"<h1>{number}</h1>" in reply.text and reply.text.count("<tr>") == 100


def parse(path=None):
    rows = "".join(map(ROW.format, range(4000))).encode()[: 280 << 10]
    markup, rounds = Path(path).read_bytes() if path else b"<!DOCTYPE html><table>" + rows, 300
    with RunningServer() as server:
        server.parse(markup)
        before = cpu_seconds(server.process.pid)
        assert all(server.parse(markup).status == 200 for _ in range(rounds))
        each = (cpu_seconds(server.process.pid) - before) / rounds
    print(f"PARSE of {len(markup) >> 10} KB, {markup.count(b'<') // 2:,} elements: {each * 1000:.1f} ms of CPU")


def throughput(pages=1500, only=None):
    """On a busy machine, run one of each `only` at the same time, so that all meet the same load."""

    def measure(name, work):
        if only not in (None, name):
            return
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
        work()
        after, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic() - started
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        print(f"{name:<10} {cpu / len(urls) * 1000:5.2f} ms of CPU a page, {len(urls) / seconds:4.0f} pages a second")

    def batch():
        command = [sys.executable, "-m", "emubrowser", "batch", "-", "--quiet"]
        records = subprocess.run(command, input="\n".join(urls), capture_output=True, text=True, check=True).stdout
        assert records.count("<tr>") == 100 * len(urls)

    def serve(ask):
        with RunningServer() as server, ThreadPoolExecutor(CLIENTS) as clients:
            assert all(clients.map(lambda number: is_listing(ask(server, urls[number]), number), range(len(urls))))

    with CorpusServer() as site:
        listing = add_listing(site)
        urls = [f"{listing}?{number}" for number in range(int(pages))]
        print("Each includes starting and stopping.")
        measure("batch", batch)
        measure("Seaflower", lambda: serve(lambda server, url: server.seaflower(f"GET {url}")))
        measure("HTTP", lambda: serve(lambda server, url: server.render(url=url)))


def soak(requests=5000):
    def ask_hostile(number):
        name = list(HOSTILE)[number % len(HOSTILE)]
        url = site.url(f"/{name}")
        reply = server.seaflower(f"GET {url}") if number % 2 else server.render(url=url)
        told = reply.headers.get("page-limit") or (reply.status != 200 and reply.status)
        return f"hostile {name}: {told or 'ended by itself'}"

    def ask(number):
        if number % HOSTILE_EVERY == HOSTILE_EVERY - 1:
            return ask_hostile(number)
        url = f"{listing}?{number}"
        if number % 10 == 0:
            reply = server.parse(f"<h1>{number}</h1><table>" + "<tr><td>好" * 100)
        elif number % 10 == 1:
            with server.connect() as session:
                if (reply := session.ask(f"GET {url}", "CONTINUE", "NODATA")).status == 200:
                    reply = session.ask("EXEC getNodeByXPath('//h1').normalize()")
        else:
            reply = server.seaflower(f"GET {url}") if number % 2 else server.render(url=url)
        if reply.status == 200 and "page-limit" not in reply.headers:
            return "right" if is_listing(reply, number) else "WRONG"
        cause = reply.headers.get("page-limit") or (reply.first_line + reply.text).rpartition(": ")[2]
        return f"error {reply.status}: {cause}"

    outcomes, samples = Counter(), []
    with CorpusServer() as site, RunningServer(*SOAK_FLAGS) as server, ThreadPoolExecutor(CLIENTS) as clients:
        listing, root = add_listing(site), server.process.pid
        for name, script in HOSTILE.items():
            site.add(f"/{name}", f"<script>{script}</script>")
        for number, outcome in enumerate(clients.map(ask, range(int(requests)))):
            outcomes[outcome] += 1
            if number % 25 == 0:
                samples.append((megabytes(root), tree_megabytes(root)))
        lost = server.metric("emubrowser_workers_lost")
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:6} {outcome}")
    print(f"{lost:6.0f} workers lost\nMB (PSS), the median in each fifth of the run:")
    for name, series in zip(("server", "with workers"), zip(*samples, strict=True), strict=True):
        fifths = (series[len(series) * part // 5 : len(series) * (part + 1) // 5] for part in range(5))
        print(f"{name:>14}", *(f"{statistics.median(fifth):5.0f}" for fifth in fifths), f"  peak {max(series):.0f}")
    sys.exit("WRONG" in outcomes)


if __name__ == "__main__":
    {"parse": parse, "throughput": throughput, "soak": soak}[sys.argv[1]](*sys.argv[2:])
