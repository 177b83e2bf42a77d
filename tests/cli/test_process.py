"""What shows only in a process of its own: pipes, terminals, signals, locales and imports."""

import os
import pty
import resource
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from subprocess import PIPE

import pytest

COMMAND = [sys.executable, "-m", "emubrowser"]


def run(*arguments, **keywords):
    return subprocess.run([*COMMAND, *arguments], **{"stdout": PIPE, "stderr": PIPE, "timeout": 60, **keywords})


def imported_by(*arguments, markup=b""):
    lines = (
        run(*arguments, input=markup, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode().splitlines()
    )
    return {line.rpartition("|")[2].strip() for line in lines}


def test_version():
    assert run("--version").stdout.decode() == f"emubrowser {version('emubrowser')}\n"


def test_stdin_is_rendered_to_utf_8_whatever_the_locale():
    result = run(
        *["render", "-", "--url", "http://site.example/a/", "--format", "links"],
        input="<meta charset=gbk><a href=b>基金</a>".encode("gbk"),
        env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
    )
    assert (result.returncode, result.stdout.decode()) == (0, "http://site.example/a/b\ta\t基金\n")


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = run("render", "-", input=b"<p>a", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    result = run(
        *["render", "-", "--no-cache", "-o", tmp_path / "out"],
        input=b"words " * 1000,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (result.returncode, result.stderr.decode()) == (
        1,
        f"emubrowser: cannot write {tmp_path}/out: File too large\n",
    )
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_terminal_gets_no_escape_sequence(server):
    url = server.add("/text", "a\x1b[2Jb\x9b2Jc\r", "text/plain; charset=utf-8")
    controller, terminal = pty.openpty()
    run("render", url, "--format", "text", stdout=terminal)
    assert os.read(controller, 1000).decode() == "a\ufffd[2Jb\ufffd2Jc\r\n"
    os.close(controller)
    os.close(terminal)


def test_ctrl_c_stops_an_endless_script(server):
    script = "const request = new XMLHttpRequest(); request.open('GET', '/running', false); request.send(); for (;;) {}"
    url = server.add("/page", f"<script>{script}</script>")
    with subprocess.Popen(
        [*COMMAND, "render", url],
        stdout=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    ) as process:
        while "GET /running" not in server.requests and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20) == (b"", b"emubrowser: interrupted\n")
    assert process.returncode == 130


@pytest.mark.parametrize("arguments", [["--help"], ["render", "--help"]])
def test_help_imports_nothing_heavy(arguments):
    modules = imported_by(*arguments)
    assert "emubrowser.cli" in modules
    assert not modules & {"hostobjects", "httpx", "lxml", "turbohtml", "_quickjs"}


def test_no_js_never_starts_the_engine():
    modules = imported_by("render", "-", "--no-js", markup=b"<script>1</script>")
    assert "turbohtml" in modules
    assert not modules & {"_quickjs", "lxml"}


@pytest.mark.parametrize(
    ("words", "closed"), [("batch -", 0), ("batch corpus/hello/index.html", 1), ("render --help", 1)]
)
def test_a_closed_standard_stream_is_named(words, closed):
    result = run(*words.split(), preexec_fn=lambda: os.close(closed))
    assert result.returncode in (1, 2)
    assert result.stderr.decode().endswith(f"standard {('input', 'output')[closed]}: it is closed\n")


def test_unbuffered_output_that_is_cut_short_is_a_failure(tmp_path):
    with open(tmp_path / "out", "wb") as file:
        result = run(
            *["render", "-", "--no-cache"],
            input=b"words " * 1000,
            stdout=file,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (result.returncode, result.stderr) == (1, b"emubrowser: cannot write to standard output: File too large\n")


def test_a_deleted_current_folder_gives_one_line(tmp_path):
    result = run("render", "page.html", cwd=tmp_path, preexec_fn=tmp_path.rmdir)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
