"""emubrowser crawl: its records, its report, and going on after a kill."""

import csv
import json
import os
import random
import signal
import subprocess
import sys
import threading

import pytest
import turbohtml

from emubrowser import UsageError

COMMAND = [sys.executable, "-m", "emubrowser", "crawl"]


def crawl(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=120)


def records_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_crawl_that_is_killed_again_and_again_records_each_page_once(site, tmp_path):
    site.link(
        {
            f"/{n or ''}": " ".join(str(each % 150 or "") for each in (3 * n + 1, 3 * n + 2, 3 * n + 3))
            for n in range(150)
        }
    )
    output, chance, is_due = tmp_path / "out.jsonl", random.Random(5), threading.Event()
    for path, page in site.pages.items():
        site.pages[path] = lambda _, page=page: (len(site.seen) >= fatal and is_due.set()) or page
    for number in signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGKILL:
        fatal = len(site.seen) + chance.randrange(2, 35)
        is_due.clear()
        with subprocess.Popen([*COMMAND, site.root, "-o", output, "--resume", "-q"], start_new_session=True) as process:
            assert is_due.wait(60)
            os.killpg(process.pid, number)
        with output.open("a") as file:
            file.write('{"url": "torn')
    assert crawl(site.root, "-o", output, "--resume").returncode == 0
    assert sorted(record["title"] for record in records_in(output)) == sorted(site.pages)


def test_resuming_retries_only_what_may_pass_and_guards_the_output(site, other_site, tmp_path):
    site.link({"/": "gone flaky", "/flaky": "behind"})
    flaky, site.pages["/flaky"], site.pages["/gone"] = site.pages["/flaky"], (500, {}, ""), (410, {}, "")
    output = tmp_path / "out.csv"
    assert crawl(site.root, "-o", output).returncode == 3
    site.pages["/flaky"] = flaky
    assert "--resume" in crawl(site.root, "-o", output).stderr
    assert "it is a crawl of" in crawl(other_site.root, "-o", output, "--resume").stderr
    assert crawl(site.root, "-o", output, "--resume").returncode == 3
    with output.open(newline="") as file:
        rows = [(row["url"].removeprefix(site.origin), row["status"], row["depth"]) for row in csv.DictReader(file)]
    assert rows == [("/", "200", "0"), ("/gone", "410", "1"), ("/flaky", "200", "1"), ("/behind", "200", "2")]
    assert site.asked.count("/gone") == 1
    kept = output.read_bytes()
    for mistake in ("--report", output), ("--cookies", tmp_path / "absent"), ("--state", tmp_path):
        assert crawl(site.root, "-o", output, "--overwrite", *mistake).returncode == 2
    assert output.read_bytes() == kept
    output.write_text("")
    assert "has lost records" in crawl(site.root, "-o", output, "--resume").stderr


def test_a_folder_gets_pages_and_files_from_a_list_of_roots(site, tmp_path):
    site.pages = {"/": "<p>Text<img src=i.png>", "/i.png": (200, {"Content-Type": "image/png"}, b"\x89PNG\0")}
    (tmp_path / "roots.csv").write_text(f"name;url\nOurs;{site.root}\n")
    folder = tmp_path / "out"
    assert (
        crawl("--roots", tmp_path / "roots.csv", "--out-dir", folder, "-f", "text", "--links", "images").returncode == 0
    )
    files = [folder / record["file"] for record in records_in(folder / "pages.jsonl")]
    assert [(file.suffix, file.read_bytes()) for file in files] == [(".txt", b"Text\n"), (".png", b"\x89PNG\0")]


def test_the_report_is_one_page_in_which_a_sites_text_stays_text(site, tmp_path):
    attack = "&lt;/script>&lt;img src=x onerror=alert(1)>"
    site.link({"/": "a", "/a": "gone"})
    del site.pages["/gone"]
    site.pages["/"] = f"<title>{attack}</title><a href=a>a</a><a href=gone>{attack}</a><script>throw '<b>Oops'</script>"
    assert crawl(site.root, "--report", tmp_path / "report.html").returncode == 3
    page = turbohtml.parse((tmp_path / "report.html").read_text("utf-8"))
    assert not page.select("[src], link, [onerror], td b") and len(page.select("script")) == 2
    broken, failed = ([cell.text for cell in table.select("td")] for table in page.select("table"))
    assert broken[:3] == [
        site.origin + "/gone",
        "the server answered with HTTP status 404",
        attack.replace("&lt;", "<"),
    ]
    assert broken[3] == site.root + site.origin + "/a" and "<b>Oops" in failed[0]
    graph = json.loads(page.select_one("#data").text)
    assert [node[2] for node in graph["nodes"]] == [-1, 0, 0] and sum(map(len, graph["edges"])) == 3
    assert [line.split()[2] for line in page.select_one("pre").text.splitlines()][::4] == ["started", "stopped"]


def test_what_was_asked_for_and_left_out_is_said(site):
    site.pages = {"/": "", "/robots.txt": "User-agent: *\nDisallow: /no"}
    result = crawl(site.root, site.root + "no", "--term", "a", "-q")
    assert result.returncode == 3
    assert "/no was left out: forbidden by robots.txt" in result.stderr and "no search form" in result.stderr


@pytest.mark.parametrize(
    ("flag", "data", "message"),
    [
        ("--terms", "ok\n基金".encode("gbk"), "line 2: it is not valid text"),
        ("--terms", b"\n", "no search terms"),
        ("--terms", b"fund\t12\n", "line 1: it has several columns"),
        ("--roots", b"ftp://example.com/\n", "line 1: ftp: URLs are not supported"),
        ("--login", b'[{"fill": "#p=secret"', "line 1: it is not JSON"),
        ("--state", b"something else, and long enough", "does not hold a crawl"),
    ],
)
def test_a_bad_file_gets_one_line_and_stays_as_it_is(site, tmp_path, flag, data, message):
    (path := tmp_path / "file").write_bytes(data)
    result = crawl(site.root, flag, path)
    assert (result.returncode, result.stderr.count("\n"), path.read_bytes(), site.seen) == (2, 1, data, [])
    assert message in result.stderr and "secret" not in result.stderr


def test_an_earlier_output_is_neither_lost_nor_mixed_up(site, crawler, tmp_path):
    site.link({"/": "a b"})
    output = tmp_path / "out.jsonl"
    assert "the limit of 1 page is reached" in crawl(site.root, "-o", output, "--max-pages", "1").stderr
    before = output.read_bytes()
    assert "not a CSS selector" in crawl(site.root, "-o", output, "--overwrite", "--next", "[[").stderr
    assert "made with --format xml" in crawl(site.root, "-o", output, "--resume", "--format", "text").stderr
    with crawler(state_file=f"{output}.crawl") as stranger, pytest.raises(UsageError, match="--resume"):
        stranger.run()
    assert output.read_bytes() == before
    with crawler(state_file=tmp_path / "library.db", max_pages=1) as library:
        library.run()
    assert (
        "lost records"
        in crawl(site.root, "-o", tmp_path / "new", "--resume", "--state", tmp_path / "library.db").stderr
    )
