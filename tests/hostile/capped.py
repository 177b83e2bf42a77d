"""A process that may use 1 GB, and renders one page after another with the library."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import emubrowser

CAP = 1 << 30


def cap_memory():
    """The strictest cap: it counts address space that is only reserved, too."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


class CappedProcess:
    def __init__(self):
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.hostile.capped"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(__file__).parents[2],
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def render(self, url, **options):
        print(json.dumps([url, options]), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, f"the process ended with status {self._process.wait()}"
        return json.loads(line)


def next_title(browser):
    page = browser.render_html("<script>document.title = ['next', 'page'].join(' ')</script>")
    return page.report.limit or page.title


def is_running_page_code(frame):
    return frame.f_globals["__name__"].startswith(("hostobjects.", "emubrowser.engine."))


def outcome(browser, url):
    started, cpu = time.monotonic(), time.process_time()
    try:
        snapshot = browser.render(url)
    except emubrowser.EmuBrowserError as error:
        return {"limit": str(error)}
    return {
        "seconds": time.monotonic() - started,
        "cpu": time.process_time() - cpu,
        "limit": snapshot.report.limit,
        "errors": [error.message for error in snapshot.report.errors[:3]],
        "start": snapshot.xml()[:200],
        "end": snapshot.xml()[-30:],
        "stuck": any(is_running_page_code(frame) for frame in sys._current_frames().values()),
    }


def main():
    cap_memory()
    with emubrowser.Browser(cache=False) as patient:
        next_title(patient)
        for url, options in map(json.loads, sys.stdin):
            with emubrowser.Browser(cache=False, **options) as browser:
                result = outcome(browser, url)
                result["next"] = next_title(patient if browser.settings.timeout < 30 else browser)
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
