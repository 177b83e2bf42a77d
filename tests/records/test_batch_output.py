"""What a batch writes, and where."""

import csv
import json
import os
import pty
import subprocess
import sys
import termios
from subprocess import PIPE

import pytest

from emubrowser.records.encoding import csv_line, from_cell

HTML = {"content_type": "text/html;charset=utf-8"}


def test_every_line_gets_one_record(batch, site, shop):
    [good] = shop(1)
    moved, gone = site.add("/moved", status=302, location="/0"), site.add("/gone", "Sorry", status=404, **HTML)
    busy = site.add("/busy", "<p>part<script>for (;;);</script>", **HTML)
    urls = [good, "# a comment", good, moved.removeprefix("http://"), gone, "no such thing", busy]
    assert batch(urls, "--timeout", 2) == 3
    assert batch.column("url") == [url for url in urls if url[0] != "#"]
    assert batch.column("status") == [200, 200, 200, 404, None, 200]
    first, _, redirected, missing, nonsense, cut_short = batch.records
    assert (first["title"], first["error"], redirected["final_url"]) == ("Item 0", None, good)
    assert "<title>Item 0</title>" in first["content"]
    assert first["wire_bytes"] > 0 and first["total_ms"] > 0 and first["cpu_ms"] > 0
    assert "404" in missing["error"] and "Sorry" in missing["content"]
    assert nonsense["error"] == "line 6: 'no such thing' is neither a URL nor a file"
    assert "--timeout" in cut_short["error"] and "part" in cut_short["content"]
    assert "6 pages" in batch.stderr and "3 failed" in batch.stderr


def test_a_list_on_stdin_gives_records_on_stdout(shop):
    command = [sys.executable, "-m", "emubrowser", "batch", "-", "--css", ".p", "-f", "text", "-q"]
    result = subprocess.run(command, input=shop(1)[0], capture_output=True, text=True)
    assert (result.returncode, json.loads(result.stdout)["content"], result.stderr) == (0, "0.50\n", "")


def test_fields_as_json_lines_and_csv(batch, site):
    url = site.add("/", "<title>=1+1</title><span class=p>-3.5</span><li>a<li>b,\n'c'", **HTML)
    fields = ["--field", 'price=//span[@class="p"]', "--field", "items[]=li", "--field", "absent=table"]
    assert batch([url], *fields, "--field", "count=count(//li)") == 0
    [record] = batch.records
    assert [record[name] for name in ("price", "items", "absent", "count")] == ["-3.5", ["a", "b, 'c'"], None, 2]
    assert "content" not in record
    assert batch([url], *fields, output="pages.csv") == 0
    [row] = csv.DictReader((batch.folder / "pages.csv").read_text().splitlines())
    assert (row["title"], row["price"], json.loads(row["items"])) == ("'=1+1", "-3.5", ["a", "b, 'c'"])


@pytest.mark.parametrize("text", ["=A1", "+cmd|x", "-2+3", "@SUM(1)", "\t=1", "'=1", "''@"])
def test_a_spreadsheet_runs_no_cell(text):
    [[cell]] = csv.reader([csv_line([text]).decode()])
    assert (cell, from_cell(cell)) == ("'" + text, text)


def test_a_file_for_each_page_and_a_lost_one_is_made_again(batch, shop):
    urls, flags = shop(3), ["--out-dir", "out", "-f", "text"]
    batch.output = batch.folder / "out" / "pages.jsonl"
    assert batch(urls, *flags, output=None) == 0
    files = [batch.folder / "out" / name for name in batch.column("file")]
    files[1].unlink()
    assert batch(urls, *flags, output=None) == 2
    assert batch(urls, *flags, "--resume", output=None) == 0
    assert [file.read_text() for file in files] == ["0.50\n", "1.50\n", "2.50\n"]
    assert batch.column("url") == urls


def test_steps_injected_scripts_and_fetched_json(batch, site):
    site.add("/data", '{"price": 3}', content_type="application/json")
    url = site.add("/", "<button onclick=\"document.title = given; fetch('/data')\">Go</button>", **HTML)
    assert batch([url], "--inject", "given = 'injected'", "--click", "button", "--fetched-json") == 0
    [record] = batch.records
    assert (record["title"], [each["data"] for each in record["json"]]) == ("injected", [{"price": 3}])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "pages.jsonl exists"),
        (["--resume"], "cannot resume"),
        (["--overwrite", "--cookies", "absent.txt"], "absent.txt"),
        (["--overwrite", "--wait-for", "p["], "CSS selector"),
        (["--overwrite", "--cookie-jar", "./pages.jsonl"], "-o and --cookie-jar both name"),
        (["--overwrite", "--warc", "urls.txt"], "--warc and URLS both name"),
        (["--overwrite", "--field", "url=a"], "already has 'url'"),
    ],
)
def test_an_existing_file_survives_a_refusal(batch, shop, flags, message):
    batch.output.write_text("precious\n")
    assert batch(shop(1), *flags) == 2
    assert message in batch.stderr and batch.stderr.count("\n") == 1
    assert batch.output.read_text() == "precious\n"


def test_overwrite_starts_again(batch, shop):
    batch.output.write_text("old\n")
    assert (batch(shop(1), "--overwrite"), batch.column("title")) == (0, ["Item 0"])


def on_a_terminal(batch, urls, stream, **keywords):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    with batch.start(urls, "-f", "text", **{"stdout": PIPE, "stderr": PIPE, stream: theirs}, **keywords) as process:
        process.wait(60)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    return shown


def test_a_terminal_gets_a_progress_bar(batch, shop):
    assert "0/2" in on_a_terminal(batch, shop(2), "stderr")


def test_a_page_does_not_steer_the_terminal(batch, site):
    url = site.add("/", "a\x9b2Jb", content_type="text/plain;charset=utf-8")
    assert "a\ufffd2Jb" in on_a_terminal(batch, [url], "stdout", output=None)


def test_blank_lines_that_an_editor_left_do_not_stop_a_resume(batch):
    urls = ["data:text/html,a", "data:text/html,b"]
    assert batch(urls[:1]) == 0
    batch.output.write_bytes(batch.output.read_bytes() + b"\r\n\n")
    assert batch(urls, "--resume") == 0
    assert batch.column("url") == urls
