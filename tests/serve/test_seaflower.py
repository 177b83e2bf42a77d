"""Seaflower's clients work unchanged."""

import os

import pytest

NEXT = "EXEC getNodeByXPath('/html/body/input[1]').onclick()"
TIMER = "<p>early</p><script>setTimeout(() => document.querySelector('p').textContent = 'late', 8000)</script>"


@pytest.mark.parametrize("request_text", ["GET {}\n\n", "get {}\r\nwait-time: 0\r\n\r\n", "WAIT-TIME:0\nGet  {} \n\n"])
def test_reply_has_the_published_form(running, funds, request_text):
    reply = running.exchange("seaflower", request_text.format(funds))
    assert reply.first_line == "SEAFLOWER/3.8 200 OK"
    assert list(reply.headers) == ["Crawl-Pid", "Current-Title", "Current-Location", "Content-Length"]
    assert (reply.headers["Current-Title"], reply.headers["Current-Location"]) == ("基金净值", funds)
    assert reply.xpath("//table[@id='funds']/tbody/tr/td[1]/text()") == ["红杉成长", "白桦债券"]
    worker = int(reply.headers["Crawl-Pid"])
    assert worker != running.process.pid and os.getpgid(worker) == os.getpgid(running.process.pid)


def test_session_turns_three_pages(running, funds):
    with running.connect() as session:
        pages = [session.ask(f"GET {funds}", "CONTINUE"), session.ask(NEXT, "continue"), session.ask(NEXT)]
        assert session.is_closed()
    assert [page.xpath("string(//td)") for page in pages] == ["红杉成长", "青松指数", "翠竹精选"]


def test_page_is_loaded_before_scripts_run_in_order(running, funds):
    reply = running.seaflower(NEXT, "EXEC document.title = '第' + page + '页' // a comment", f"GET {funds}", "NODATA")
    assert (reply.headers["Current-Title"], reply.headers["Content-Length"], reply.body) == ("第1页", "0", b"")


def test_navigation_by_a_script_is_followed(running, server):
    second = server.add("/second", "<title>second</title>")
    first = server.add("/first", "<a href=second>on</a>")
    reply = running.seaflower(f"GET {first}", "EXEC getNodeByXPath('//a').click()")
    assert (reply.headers["Current-Location"], reply.headers["Current-Title"]) == (second, "second")


def test_value_of_a_script_is_neither_called_nor_awaited(running, funds):
    reply = running.seaflower(f"GET {funds}", "EXEC () => show(1)", "EXEC new Promise(() => {})")
    assert reply.xpath("string(//td)") == "红杉成长"


def test_frames_are_included(running, server):
    server.add("/inner", "<a href=/deep>深</a>")
    url = server.add("/outer", "<iframe src=inner></iframe>")
    assert running.seaflower(f"GET {url}").xpath("//a/@href|//frame/@src|//iframe/@src") == ["inner", "/deep"]


@pytest.mark.parametrize(
    ("lines", "text"), [([], "early"), (["WAIT-TIME: 9"], "late"), (["WAIT-TIME: 9", "EXEC 0"], "late")]
)
def test_wait_time_runs_the_clock(running, server, lines, text):
    assert running.seaflower(f"GET {server.add('/timer', TIMER)}", *lines).xpath("string(//p)") == text


def test_title_cannot_add_a_header(running, server):
    script = r"document.title = 'a\r\nContent-Length: 0\n\nb\u0085c\u2028d\ve\ud800'"
    reply = running.seaflower(f"GET {server.add('/title', f'<script>{script}</script>')}")
    assert reply.headers["Current-Title"] == "a Content-Length: 0 b c d e\ufffd"
    assert reply.xpath("count(//script)") == 1


def test_session_keeps_cookies_and_storage_to_itself(running, server):
    store = server.add("/in", "<script>localStorage.a = sessionStorage.a = 1</script>", headers={"Set-Cookie": "a=1"})
    show = "<script>document.title = [document.cookie, localStorage.a, sessionStorage.a]</script>"
    look = f"GET {server.add('/look', show)}"
    with running.connect() as session:
        session.ask(f"GET {store}", "CONTINUE")
        assert running.seaflower(look).headers["Current-Title"] == ",,"
        assert running.seaflower(look, "CONTINUE").headers["Current-Title"] == ",,"
        assert session.ask(f"GET {server.add('/plain', '<p>')}", "CONTINUE").status == 200
        assert session.ask(look).headers["Current-Title"] == "a=1,1,1"


def test_session_survives_failures(running, server, funds):
    with running.connect() as session:
        assert session.ask(NEXT, "CONTINUE").status == 409
        assert session.ask(f"GET {server.url('/api/drop')}", "CONTINUE").status == 424
        thrown = session.ask(f"GET {funds}", r"EXEC throw Error('one\ntwo')", "CONTINUE")
        assert (thrown.status, thrown.headers) == (422, {}) and "one two" in thrown.first_line
        assert session.ask(f"GET {server.url('/api/drop')}", "CONTINUE").status == 424
        assert session.ask(NEXT, "CONTINUE").xpath("string(//td)") == "青松指数"
        assert session.ask("EXEC for (;;) document.body.append('')", "CONTINUE").status == 413
        assert session.ask(f"GET {funds}").xpath("string(//td)") == "红杉成长"


@pytest.mark.parametrize(("page_status", "status"), [(404, 404), (500, 424), (403, 424)])
def test_error_page_is_a_failure(running, server, page_status, status):
    reply = running.seaflower(f"GET {server.add('/error', '<p>sorry', status=page_status)}")
    assert (reply.status, reply.headers) == (status, {}) and f"HTTP status {page_status}" in reply.first_line


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"\n", 400, "needs GET or EXEC"),
        (b"CONTINUE\nNODATA\n\n", 400, "needs GET or EXEC"),
        (b"GET {url}\nWAIT-TIME: -1\nCONTINUE\n\n", 400, "line 2"),
        (b"GET {url}\nGET {url}\n\n", 400, "only one GET"),
        (b"GET {url}\n", 400, "empty line"),
        (b"GET {url}\nEXEC '\xba\xc3'\n\n", 400, "line 2 is not UTF-8"),
        (b"GET {url}\nEXEC " + b"x" * 300_000 + b"\n\n", 413, "256 KB"),
        (b"GET {url}\n" + b"NODATA\n" * 300 + b"\n", 413, "200 lines"),
        (b"POST / HTTP/1.1\r\nHost: a\r\n\r\nGET {url}\n\n", 400, "not HTTP"),
        (b"GET {url} HTTP/1.1\r\n\r\n", 400, "not HTTP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_request_loads_nothing(running, server, funds, data, status, words):
    reply = running.exchange("seaflower", data.replace(b"{url}", funds.encode()))
    assert reply.status == status and words in reply.first_line
    assert server.requests == []
