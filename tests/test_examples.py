"""The programs in examples/ do what they say."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def lines_of(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout.splitlines()


def test_reading_a_table():
    assert lines_of("read_a_table.py") == ["红杉成长\t1.204", "白桦债券\t1.031"]


def test_turning_pages():
    assert lines_of("turn_pages.py") == ["1 红杉成长 白桦债券", "2 青松指数 银杏货币", "3 翠竹精选 黄杨稳健"]


def test_titles_of_many(server):
    server.add("/first.html", "<script>document.title = 'First'</script>")
    first, missing = lines_of("titles_of_many.py", server.url("/first.html"), "./missing.html")
    assert first == f"{server.url('/first.html')}\tFirst"
    assert "missing.html" in missing.split("\t")[1]


def test_outline_of_a_site(server):
    server.add("/top.html", "<title>Top</title><b onclick=\"location = 'below.html'\">More</b>")
    server.add("/below.html", "<title>Below</title>")
    assert lines_of("outline_of_a_site.py", server.url("/top.html")) == ["Top", "  Below"]
