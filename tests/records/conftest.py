import json
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.net.conftest import _authority, ca_file, new_site, other, server_tls, site  # noqa: F401


class Batch:
    """Runs the command in a folder of its own, with a cache of its own."""

    def __init__(self, folder):
        self.folder, self.output = folder, folder / "pages.jsonl"

    def start(self, urls, *flags, output="pages.jsonl", **keywords):
        (self.folder / "urls.txt").write_text("".join(f"{url}\n" for url in urls))
        command = [sys.executable, "-m", "emubrowser", "batch", "urls.txt", "--cache-dir", "cache", *map(str, flags)]
        command += ["-o", output] if output else []
        return subprocess.Popen(command, cwd=self.folder, **{"stdout": PIPE, "stderr": PIPE, "text": True} | keywords)

    def __call__(self, urls, *flags, **keywords):
        with self.start(urls, *flags, **keywords) as process:
            self.stdout, self.stderr = process.communicate(timeout=120)
        assert "Traceback" not in self.stderr
        return process.returncode

    @property
    def records(self):
        return sorted(map(json.loads, self.output.read_bytes().splitlines()), key=lambda record: record["line"])

    def column(self, name):
        return [record[name] for record in self.records]


@pytest.fixture
def batch(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return Batch(tmp_path)


@pytest.fixture
def shop(site):  # noqa: F811
    """Makes pages that one cacheable library gives the title "Item N"."""
    library = "function show(n) { document.title = 'Item ' + n }" + "/*" + "padding " * 2000 + "*/"
    site.add("/lib.js", library, content_type="text/javascript", cache_control="max-age=3600")
    markup = "<script src=/lib.js></script><script>show({0})</script><span class=p>{0}.50</span>"
    return lambda count: [site.add(f"/{n}", markup.format(n), content_type="text/html") for n in range(count)]
