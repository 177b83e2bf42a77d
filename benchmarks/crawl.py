"""What a crawl costs: `python benchmarks/crawl.py [cpu] [frontier] [kills]`. The sites are served on loopback."""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

COMMAND = [sys.executable, "-m", "emubrowser"]
TEXT = "<div class=entry><h2>A heading</h2><p>Some <em>words</em> about a thing, and some more.</p></div>" * 150
SCRIPT = """for (let row = 0; row < 50; row++)
  document.body.appendChild(document.createElement("p")).textContent = "Row " + row;"""


class Site(BaseHTTPRequestHandler):
    """/KIND/SIZE/NUMBER is one of SIZE pages. It has a menu of 30 links, and 20 of its own."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        status, content_type, body = 200, "text/html", ""
        match self.path.split("/")[1:]:
            case ["app.js"]:
                content_type, body = "text/javascript", SCRIPT
            case ["wide", _, number]:
                body = "".join(f"<a href={int(number) * 1000 + each}>Article {each}</a>" for each in range(1, 1001))
            case [kind, size, number]:
                targets = [*range(30), *((int(number) * 20 + each) % int(size) for each in range(20))]
                links = "".join(f"<li><a href={each}>Page {each}</a>" for each in targets)
                body = f"<title>{number}</title><ul>{links}</ul>{TEXT}"
                body += "<script src=/app.js></script>" * (kind == "scripted")
            case _:
                status = 404
        self.send_response_only(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store" if content_type == "text/html" else "max-age=600")
        self.end_headers()
        self.wfile.write(body.encode())


def start(*arguments):
    return subprocess.Popen([*COMMAND, *map(str, arguments), "-q", "--overwrite"])


def usage_of(process):
    """Of the command and its workers."""
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage


def cpu(origin, folder, rounds=3):
    """The two commands run side by side, so that a busy machine slows both alike."""
    for kind, size in ("static", 3000), ("scripted", 1000):
        urls = [f"{origin}/{kind}/{size}/{number}" for number in range(size)]
        (folder / "urls").write_text("\n".join(urls))
        sources, costs = {"batch": folder / "urls", "crawl": urls[0]}, {"batch": 0, "crawl": 0}
        for _ in range(rounds):
            processes = {
                name: start(name, source, "-o", folder / name, "--workers", 1) for name, source in sources.items()
            }
            for name, process in processes.items():
                usage = usage_of(process)
                assert (folder / name).read_bytes().count(b"\n") == size
                costs[name] += (usage.ru_utime + usage.ru_stime) * 1000 / size / rounds
        batch, crawl = costs.values()
        print(f"{size} {kind} pages: batch {batch:.2f} ms of CPU each, crawl {crawl:.2f} ms, {crawl / batch - 1:+.0%}")


def frontier(origin, folder):
    for pages in 100, 1000:
        usage = usage_of(
            start("crawl", f"{origin}/wide/0/0", "-o", folder / "out", "--max-pages", pages, "--field", "t=title")
        )
        print(
            f"a frontier of {pages * 1000:,} URLs: the largest process {usage.ru_maxrss / 1024:.0f} MB, "
            f"the file {(folder / 'out.crawl').stat().st_size >> 20} MB, {usage.ru_utime + usage.ru_stime:.1f} s of CPU"
        )


def kills(origin, folder, size=3000):
    output, chance, count = folder / "killed", random.Random(1), 0
    command = [*COMMAND, "crawl", f"{origin}/static/{size}/0", "-o", output, "--resume", "-q"]
    while True:
        length = output.stat().st_size if output.exists() else -1
        with subprocess.Popen(command, start_new_session=True) as process:
            # One kill in four falls in the start, where the last run's files are mended.
            while count % 4 and process.poll() is None and not (output.exists() and output.stat().st_size > length):
                time.sleep(0.01)
            try:
                assert process.wait(chance.uniform(0, 0.6)) == 0
                break
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                count += 1
    urls = [json.loads(line)["url"] for line in output.read_text().splitlines()]
    print(f"{size} pages, killed {count} times: {size - len(set(urls))} lost, {len(urls) - len(set(urls))} doubled")


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server, tempfile.TemporaryDirectory() as folder:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.environ["XDG_CACHE_HOME"] = folder
        for name in sys.argv[1:] or ["cpu", "frontier", "kills"]:
            {"cpu": cpu, "frontier": frontier, "kills": kills}[name](
                f"http://127.0.0.1:{server.server_port}", Path(folder)
            )
