"""`seaflower`, `struct`, `ctl`, and how `serve` starts."""

import gzip
import json
import socket
import subprocess
import sys
from functools import partial

import pytest

from emubrowser.cli.commands import run_command
from emubrowser.settings import Settings
from tests.net.loopback import Site
from tests.serve.running import ANY_PORTS, RunningServer
from tests.serve.test_seaflower import TIMER

WITHOUT = (
    "import sys; sys.modules.update(dict.fromkeys(sys.argv.pop(1).split())); from emubrowser.cli import main; main()"
)


def run_without(modules, *words, stdin=b""):
    return subprocess.run(
        [sys.executable, "-c", WITHOUT, modules, *words], input=stdin, capture_output=True, timeout=60
    )


@pytest.fixture
def command(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return lambda *words: (run_command([str(word) for word in words]), *capfd.readouterr())


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_seaflower_prints_the_xml(command, running, server):
    place = "-h", "localhost", "-p", running.ports["seaflower"]
    status, out, _ = command("seaflower", *place, "-w", 9, server.add("/timer", TIMER))
    assert status == 0 and out.startswith("<?xml") and "<p>late</p>" in out
    status, out, err = command("seaflower", *place, server.url("/missing"))
    assert (status, out) == (1, "") and "HTTP status 404" in err


def test_seaflower_tells_when_there_is_no_server(command, running, closed_port, funds):
    assert "is `emubrowser serve` running?" in command("seaflower", "-p", closed_port, funds)[2]
    assert "not a Seaflower server" in command("seaflower", "-p", running.ports["seastar"], funds)[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_struct_needs_neither_engine_nor_extra(encoding):
    markup = "<meta charset=gbk>好<span>新闻<div>text".encode(encoding)
    result = run_without("_quickjs fastapi uvicorn prometheus_client", "struct", "string", stdin=markup)
    assert result.stdout.decode().endswith("<body>好<span>新闻<div>text</div></span></body></html>\n"), result.stderr


def test_struct_fetches_without_the_engine(server, funds, command):
    assert '<table id="funds"/>' in run_without("_quickjs", "struct", funds).stdout.decode()
    assert "<a>新</a>" in run_without("_quickjs", "struct", server.add("/x", "<a>新</a>", "text/xml")).stdout.decode()
    assert command("struct", server.url("/missing"))[0] == 3


def test_missing_extra_says_how_to_install_it():
    result = run_without("fastapi", "serve", *ANY_PORTS)
    assert result.returncode == 2 and b"pip install 'emubrowser[serve]'" in result.stderr


def test_port_in_use_is_named(running):
    result = run_without("", "serve", *ANY_PORTS, f"--seastar-port={running.ports['seastar']}")
    assert result.returncode == 1
    assert result.stderr.decode().endswith("address already in use; see --host and --seastar-port\n")


def test_ctl_keeps_settings(command, tmp_path):
    for words in "set port 4051", "set seastarPort 6374", "set vxsmin 3", "proxy on ::1 3128":
        assert command("ctl", *words.split())[0] == 0
    listed = "port 4051\nseastarPort 6374\nhttpPort 8050\nvxsmin 3\ncaptureWaitTime 0\nproxy http://[::1]:3128\n"
    assert command("ctl", "list")[1] == listed
    command("ctl", "proxy", "off")
    assert command("ctl", "list")[1].endswith("proxy off\n")
    assert json.loads((tmp_path / "emubrowser" / "serve.json").read_text())["version"] == 1


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("set port 70000", "from 1 to 65535"),
        ("set vxsmin many", "whole number"),
        ("set rcj 1", "no counterpart"),
        ("proxy on a/b 1", "IP address"),
        ("proxy on a b", "not a port"),
        ("start", "ctl takes"),
    ],
)
def test_ctl_refuses_and_writes_nothing(command, tmp_path, words, complaint):
    status, _, err = command("ctl", *words.split())
    assert status == 2 and complaint in err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"version": 2}', '{"version": 1, "a": 1}', '{"version": 1, "warm": ""}']
)
def test_damaged_settings_are_named_and_left_alone(command, tmp_path, content):
    (path := tmp_path / "serve.json").write_text(content)
    status, _, err = command("ctl", "--config", path, "set", "port", 1)
    assert status == 2 and str(path) in err and path.read_text() == content


def test_server_follows_ctl(command, server, closed_port):
    for words in "set vxsmin 2", "set captureWaitTime 9", f"proxy on 127.0.0.1 {server.origin.rpartition(':')[2]}":
        command("ctl", *words.split())
    for name in "port", "seastarPort", "httpPort":
        command("ctl", "set", name, closed_port)
    assert command("ctl", "status")[0] == 3
    url = server.add("/timer", TIMER)
    with RunningServer() as running:
        assert running.metric("emubrowser_workers") == 2
        assert running.seaflower(f"GET {url}").xpath("string(//p)") == "late"
        assert running.seaflower(f"GET {url}", "WAIT-TIME: 0").xpath("string(//p)") == "early"
        assert server.requests == [f"GET {url}"] * 2  # As a proxy is asked.
        for name, port in zip(("port", "seastarPort", "httpPort"), running.ports.values(), strict=True):
            command("ctl", "set", name, port)
        status, out, _ = command("ctl", "status")
    assert status == 0 and out.count("is running") == 3


def test_struct_tells_of_a_page_that_was_cut_short(command, monkeypatch):
    monkeypatch.setattr("emubrowser.cli.struct.Settings", partial(Settings, max_bytes=1000))
    with Site() as site:
        url = site.add(
            "/", gzip.compress(b"<p>so far" + b" " * 9999), content_type="text/html", content_encoding="gzip"
        )
        status, output, message = command("struct", url)
        site.shutdown()
    assert status == 3 and "so far" in output and "--max-bytes" in message
