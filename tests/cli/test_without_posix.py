"""Windows, as far as it can be imitated here: no engine, and none of the POSIX modules and calls."""

import subprocess
import sys

import pytest

import emubrowser
from tests.net.conftest import _authority, ca_file, new_site, server_tls, site  # noqa: F401

# The standard library chooses its ways at import, and its Windows modules are not here, so it comes first.
AS_WINDOWS = """
import asyncio, ctypes, mmap, os, select, selectors, shutil, signal, socket, ssl, subprocess, sys, sysconfig
import tempfile, time, urllib.request, uuid, zoneinfo
sys.platform = "win32"
sys.modules.update(dict.fromkeys(["_quickjs", "fcntl", "resource", "pwd", "grp", "termios"]))
selectors.DefaultSelector = selectors.SelectSelector
for module, names in {
    os: "fork register_at_fork getuid geteuid getgid pread pwrite fchmod sched_getaffinity O_CLOEXEC O_NOFOLLOW",
    select: "poll epoll kqueue POLLIN POLLOUT",
    signal: "SIGKILL SIGPIPE SIGHUP SIGALRM setitimer pthread_kill",
    socket: "AF_UNIX MSG_DONTWAIT send_fds recv_fds",
    time: "tzset",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
import emubrowser
"""
PAGE = "<title>Tea</title><p>3.50<script>document.write('!')</script>"


def run(code, *arguments, **keywords):
    command = [sys.executable, "-c", AS_WINDOWS + code, *map(str, arguments)]
    return subprocess.run(command, input=PAGE, capture_output=True, text=True, timeout=120, **keywords)


def command(*arguments, **keywords):
    return run("from emubrowser.cli import main; main()", *arguments, **keywords)


def test_pages_are_converted_without_scripts(site, tmp_path):  # noqa: F811
    site.add("/frame", PAGE, content_type="text/html", cache_control="max-age=60")
    url = site.add("/", "<iframe src=/frame></iframe>", content_type="text/html", set_cookie="a=1")
    result = command("render", url, "--no-js", "--timezone", "Asia/Tokyo", "--cookie-jar", "jar", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "<title>Tea</title>" in result.stdout
    assert "\ta\t1\n" in (tmp_path / "jar").read_text()


def test_an_archive_is_replayed_into_a_file(site, tmp_path):  # noqa: F811
    url = site.add("/", PAGE, content_type="text/html")
    emubrowser.render(url, js=False, warc=tmp_path / "a.warc")
    result = command("render", url, "--no-js", "--replay", "a.warc", "-f", "text", "-o", "out", cwd=tmp_path)
    assert (result.stderr, (tmp_path / "out").read_text()) == ("", "3.50\n")


def test_struct_reads_stdin_and_files(tmp_path):
    (tmp_path / "page.html").write_text(PAGE)
    for page in "string", tmp_path / "page.html":
        result = command("struct", page)
        assert (result.returncode, result.stderr) == (0, "")
        assert "<title>Tea</title>" in result.stdout


@pytest.mark.parametrize(
    "words", ["render -", "render - --no-js --warc a.warc", "batch -", "crawl page.html", "serve", "cache info"]
)
def test_other_commands_say_what_they_need(words, tmp_path):
    result = command(*words.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "Linux or macOS" in result.stderr


def test_the_library_says_what_it_needs():
    result = run("""
print(emubrowser.render_html("<p>a<script></script>", js=False).text().strip())
for attempt in (
    lambda: emubrowser.render_html("<script>1</script>"),
    lambda: emubrowser.render_html("", isolate=True),
    lambda: list(emubrowser.Browser().render_many(["data:,a"])),
    lambda: list(emubrowser.Crawler(["http://site.example/"])),
):
    try:
        attempt()
    except emubrowser.EngineError as error:
        print("Linux or macOS" in str(error))
""")
    assert (result.stderr, result.stdout.split()) == ("", ["a", *["True"] * 4])
