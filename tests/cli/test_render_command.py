import json
import os
import stat
from dataclasses import fields

import pytest

from emubrowser.cli.commands import run_command
from emubrowser.cli.options import ArgumentParser, add_settings, settings_from
from emubrowser.settings import Settings

PAGE = "<title>Shop</title><ul><li><a href=a>one\ntwo</a><li><a href=b>three</a></ul>"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = run_command([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def url(server):
    return server.add("/page", PAGE)


def assert_one_line(message, *words):
    assert message.startswith("emubrowser: ")
    assert message.count("\n") == 1
    assert all(word in message for word in words)


def test_a_file_is_printed_as_xml_after_its_scripts_ran(run):
    status, out, err = run("render", "corpus/hello/index.html")
    assert (status, err) == (0, "")
    assert out.startswith('<?xml version="1.0" encoding="UTF-8"?>\n<html>')
    assert "</script>Hello,world!</p>" in out


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--format", "text"], "* one two\n* three\n"),
        (["--format", "markdown"], "- [one two]({origin}/a)\n- [three]({origin}/b)\n"),
        (["--format", "links"], "{origin}/a\ta\tone two\n{origin}/b\ta\tthree\n"),
        (["--xpath", "//a/@href"], "a\nb\n"),
        (["--xpath", "//a/text()"], "one two\nthree\n"),
        (["--xpath", "string(//a)"], "one\ntwo\n"),
        (["--xpath", "count(//a)"], "2\n"),
        (["--xpath", "1 div 4"], "0.25\n"),
        (["--xpath", "number(//a)"], "NaN\n"),
        (["--xpath", "boolean(//a)"], "true\n"),
        (["--xpath", "//table"], ""),
        (["--xpath", "/", "--format", "text"], "* one two * three\n"),
        (["--css", "a"], '<a href="a">one&#10;two</a>\n<a href="b">three</a>\n'),
        (["--css", "a", "--format", "text"], "one two\nthree\n"),
        (["--css", "li + li", "--format", "links"], "{origin}/b\ta\tthree\n"),
        (["--css", "li + li a", "--format", "markdown"], "[three]({origin}/b)\n"),
        (["--xpath", "//a/text()", "--format", "json"], '["one\\ntwo", "three"]\n'),
    ],
)
def test_formats_and_queries(run, server, url, arguments, expected):
    assert run("render", url, *arguments) == (0, expected.format(origin=server.origin), "")


def test_json_format(run, url):
    assert json.loads(run("render", url, "--format", "json")[1])["title"] == "Shop"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--xpath", "//a["],
        ["--xpath", "nothing()"],
        ["--xpath", ""],
        ["--xpath", "re:test(1)"],
        ["--css", "a >"],
        ["--css", "a", "--xpath", "//a"],
        ["--format", "pdf"],
        ["--timeout", "0"],
        ["--max-bytes", "lots"],
        ["--no-such-flag"],
        ["--url", "http://site.example/"],
        ["-o", "no/such/folder/out.xml"],
        ["-o", "."],
    ],
)
def test_wrong_usage_is_refused_before_loading(run, server, url, arguments):
    status, out, err = run("render", url, *arguments)
    assert (status, out, server.requests) == (2, "", [])
    assert_one_line(err)


def test_a_mistyped_flags_value_is_not_repeated(run, url):
    message = run("render", url, "--atuh", "me:secret")[2]
    assert_one_line(message, "--atuh")
    assert "secret" not in message


def test_a_url_without_a_command_gets_a_hint(run):
    status, _, err = run("site.example")
    assert status == 2
    assert_one_line(err, "emubrowser render URL")


def test_what_cannot_be_loaded_gives_status_1(run, server, tmp_path):
    for page in str(tmp_path / "missing.html"), server.add("/a.pdf", b"%PDF-1.4", "application/pdf"):
        status, out, err = run("render", page)
        assert (status, out) == (1, "")
        assert_one_line(err, os.path.basename(page))


@pytest.mark.parametrize(
    ("markup", "http_status", "arguments", "word"),
    [
        ("<p>shown", 404, [], "404"),
        ("<p>shown<script>while (true) {}</script>", 200, ["--timeout", "0.5"], "--timeout"),
        ("<p>shown", 200, ["--wait-for", "#never", "--timeout", "0.5"], "#never"),
    ],
)
def test_another_page_than_was_asked_for_is_printed_with_status_3(run, server, markup, http_status, arguments, word):
    status, out, err = run("render", server.add("/page", markup, status=http_status), "--format", "text", *arguments)
    assert (status, out) == (3, "shown\n")
    assert_one_line(err, word)


@pytest.mark.parametrize(
    ("script", "word"), [("<script>missing()</script>", "missing"), ("<script src=gone.js></script>", "gone.js")]
)
def test_a_fault_is_mentioned_only_if_it_left_the_page_empty(run, server, script, word):
    status, _, err = run("render", server.add("/shell", f"<div>Loading</div>{script}"))
    assert status == 0
    assert_one_line(err, word, "--explain")
    assert run("render", server.add("/full", f"<p>{'words ' * 20}</p>{script}"))[2] == ""


def test_explain_tells_what_happened_without_escape_sequences(run, server):
    url = server.add("/page", "<script>console.warn('\\x1b[2Jcareful')\nthrow new TypeError('broken')</script>")
    status, _, err = run("render", url, "--explain")
    assert status == 0
    for expected in "Ended: ", f"TypeError: broken ({url}:2", "warn: \ufffd[2Jcareful", f"GET {url}", "ms in all":
        assert expected in err


def test_an_output_file_is_replaced_through_a_link_and_keeps_its_mode(run, url, tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    assert run("render", url, "--xpath", "string(//title)", "-o", link) == (0, "", "")
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("Shop\n", 0o600)
    assert sorted(tmp_path.iterdir()) == [link, target]


def test_an_output_file_survives_a_failed_load(run, tmp_path):
    (tmp_path / "out").write_text("old")
    assert run("render", tmp_path / "missing.html", "-o", tmp_path / "out")[0] == 1
    assert run("render", tmp_path / "out", "-o", tmp_path / "out")[0] == 2
    assert (tmp_path / "out").read_text() == "old"


def parse_settings(*arguments):
    parser = ArgumentParser()
    add_settings(parser)
    return parser, settings_from(parser.parse_args(arguments))


def test_every_setting_has_a_flag_with_the_librarys_default():
    parser, settings = parse_settings()
    assert settings == Settings()
    assert {action.dest for action in parser._actions} >= {each.name for each in fields(Settings) if each.metadata}


def test_flags_are_parsed_by_their_settings_type():
    _, settings = parse_settings("--no-js", "--wait", "1.5", "--max-bytes", "1.5MB", "--block", "a", "--block", "b")
    assert settings == Settings(js=False, wait=1.5, max_bytes=1536 * 1024, block=("a", "b"))


@pytest.mark.parametrize("flags", ["--warc kept", "--replay kept -o kept", "--cookies kept -o kept"])
def test_a_file_with_another_use_is_not_written(run, url, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").write_text("# Mine\n")
    status, _, err = run("render", url, *flags.split())
    assert (status, (tmp_path / "kept").read_text()) == (2, "# Mine\n")
    assert_one_line(err, "another file")


@pytest.mark.parametrize(
    ("flags", "way_out"),
    [
        (["--cookies", "session=hunter2"], "--header 'Cookie:"),
        (["--cookie-jar", "."], "folder"),
        (["--css", "a::attr(href)"], "//a/@href"),
    ],
)
def test_habits_from_other_tools_are_refused_before_loading(run, server, url, flags, way_out):
    status, _, err = run("render", url, *flags)
    assert (status, server.requests, "hunter2" in err) == (2, [], False)
    assert_one_line(err, way_out)


def test_a_timeout_names_the_selector_that_was_awaited(run, server):
    url = server.add("/busy", "<script>setTimeout(() => { for (;;) {} }, 10000)</script>")
    status, _, err = run("render", url, "--wait-for", "#never", "--timeout", "3")
    assert status == 3
    assert_one_line(err, "#never", "--timeout")
