"""Overload gets a quick refusal, nothing waits for ever, and stopping loses no work."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.serve.running import PATIENCE, RunningServer
from tests.waiting import wait_until


@pytest.fixture(scope="module")
def small():
    with RunningServer("--max-queue=1", "--max-sessions=1", "--max-connections=4", "--max-body=1KB") as server:
        yield server


def test_full_queue_refuses_at_once(small, held, funds):
    with small.connect() as first:
        first.send(f"GET {held.url}\n\n")
        held.wait_until_asked()
        busy = small.render(html="")
        assert (busy.status, busy.headers["retry-after"]) == (503, "1")
        assert (small.seaflower(f"GET {funds}").status, small.parse("<p>").status) == (429, 503)
        assert small.http("/health").status == 200
        held.released.set()
        assert first.receive().xpath("string(//p)") == "at last"
    assert small.parse("<p>").status == 200


def test_sessions_are_counted_until_their_client_leaves(small, funds):
    with small.connect() as session:
        assert [session.ask(f"GET {funds}", "CONTINUE").status for _ in range(2)] == [200, 200]
        assert "sessions are already open" in small.seaflower(f"GET {funds}", "CONTINUE").first_line
        assert small.seaflower(f"GET {funds}").status == 200
    wait_until(lambda: small.metric("emubrowser_sessions") == 0)
    assert small.seaflower(f"GET {funds}", "CONTINUE").status == 200


def test_connections_are_counted(small):
    with ExitStack() as connections:
        for _ in range(4):
            assert connections.enter_context(small.connect()).ask("EXEC 0", "CONTINUE").status == 409
            connections.enter_context(small.connect("http"))
        assert "too many connections" in small.seaflower("EXEC 0").first_line
        assert small.http("/health").status == 503
    wait_until(lambda: small.http("/health").status == 200 and small.seaflower("EXEC 0").status == 409)


def test_silent_clients_are_dropped(funds):
    beginnings = [
        ("seaflower", f"GET {funds}\nCONTINUE\n\n", b"SEAFLOWER/3.8 408"),
        ("seaflower", "GET ", b"SEAFLOWER/3.8 408"),
        ("seastar", "PARSE 9\n\n<p>", b"SEASTAR/1.0 408"),
        ("http", "", b""),
        ("http", "GET /health HTTP/1.1\r\n", b""),
        ("http", "POST /render HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{", b"HTTP/1.1 408"),
    ]
    with RunningServer("--idle=2") as running, ExitStack() as stack:
        connections = []
        for protocol, data, _ in beginnings:
            connections.append(stack.enter_context(running.connect(protocol)))
            connections[-1].send(data)
        for connection, (*_, farewell) in zip(connections, beginnings, strict=True):
            assert farewell in connection.file.read()
        assert running.metric("emubrowser_sessions") == 0


def test_client_that_does_not_read_does_not_keep_the_server_from_stopping():
    markup = b"<" * (3 << 20)  # Its XML is more than the sockets can hold.
    with RunningServer("--idle=2") as running, running.connect("seastar") as star, running.connect("http") as http:
        star.send(b"PARSE %d\n\n%s" % (len(markup), markup))
        http.send(
            b"POST /render/html HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(markup), markup)
        )
        assert b" 200 " in star.file.readline() and b" 200 " in http.file.readline()
        running.process.terminate()
        assert running.process.wait(PATIENCE) == 0


def test_sigterm_finishes_the_work_in_hand(held, funds):
    with RunningServer() as running, running.connect() as idle, ThreadPoolExecutor() as clients:
        worker = int(idle.ask(f"GET {funds}", "CONTINUE").headers["Crawl-Pid"])
        replies = [
            clients.submit(running.seaflower, f"GET {held.url}", "CONTINUE"),
            clients.submit(running.exchange, "seastar", f"FETCH {held.url}\n\n"),
            clients.submit(running.render, url=held.url),
        ]
        for _ in replies:
            held.wait_until_asked()
        running.process.send_signal(signal.SIGTERM)
        assert idle.receive().first_line == "SEAFLOWER/3.8 429 the server is stopping"
        with pytest.raises(ConnectionRefusedError):
            running.connect()
        held.released.set()
        assert [reply.result().xpath("string(//p)") for reply in replies] == ["at last"] * 3
        assert running.process.wait(PATIENCE) == 0
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_session_whose_worker_died_says_so_and_starts_again(small, funds):
    wait_until(lambda: small.metric("emubrowser_sessions") == 0)
    with small.connect() as session:
        os.kill(int(session.ask(f"GET {funds}", "CONTINUE").headers["Crawl-Pid"]), signal.SIGKILL)
        lost = session.ask("EXEC show(1)", "CONTINUE")
        assert lost.status == 424 and "its worker died" in lost.first_line
        assert session.ask(f"GET {funds}").xpath("string(//td)") == "红杉成长"


def test_each_of_many_clients_gets_its_own_answer(running, server):
    url = server.add("/own", "<p></p><script>document.querySelector('p').append(location.search.slice(1))</script>")
    ways = [
        lambda number: running.seaflower(f"GET {url}?{number}"),
        lambda number: running.parse(f"<p>{number}"),
        lambda number: running.render(url=f"{url}?{number}"),
    ]
    with ThreadPoolExecutor(30) as clients:
        answers = clients.map(lambda number: ways[number % 3](number).xpath("string(//p)"), range(90))
    assert list(answers) == [str(number) for number in range(90)]
