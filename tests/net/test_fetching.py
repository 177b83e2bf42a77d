import gzip
import os
import socket
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import brotli
import pytest
import zstandard
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from emubrowser.errors import UsageError
from emubrowser.net.addresses import user_url
from emubrowser.net.decoding import decode
from emubrowser.net.dialing import Dialer
from hostobjects.network import NetworkError, NetworkTimeout, Response

CHUNKED = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n"
CODINGS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=1)),
    ("zstd", zstandard.compress),
    ("gzip, zstd", lambda data: zstandard.compress(gzip.compress(data))),
]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" example.com ", "https://example.com/"),
        ("example.com:8080/a b?q", "https://example.com:8080/a%20b?q"),
        ("example.com/index.html", "https://example.com/index.html"),
        ("localhost:8000", "http://localhost:8000/"),
        ("192.168.1.1/admin", "http://192.168.1.1/admin"),
        ("[::1]:81", "http://[::1]:81/"),
        ("HTTP://Bücher.example\\a", "http://xn--bcher-kva.example/a"),
        ("/no such/#1.html", "file:///no%20such/%231.html"),
    ],
)
def test_what_a_user_types(typed, url):
    assert user_url(typed) == url


def test_a_file_name_is_not_taken_for_a_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "example.com").touch()
    for name in ("example.com", "missing.html", "saved/page"):
        assert user_url(name) == (tmp_path / name).as_uri()


@pytest.mark.parametrize(
    "typed", ["", "two words", "ftp://a.example/", "http://", "javascript:go()", "mailto:a@b.example"]
)
def test_what_is_no_url(typed):
    with pytest.raises(UsageError):
        user_url(typed)


def test_connections_are_kept_alive_through_redirects(site, tab):
    site.add("/b", "end")
    response = tab.visit(site.add("/a", "moved", status=302, location="/b") + "#part")
    assert (response.url, response.body, response.redirected) == (site.origin + "/b#part", b"end", True)
    assert len({seen.port for seen in site.seen}) == 1
    assert [(record.status, record.outcome) for record in tab.records] == [(302, "fetched"), (200, "fetched")]


def test_a_location_in_gbk_goes_back_as_the_same_bytes(site, tab):
    site.add("/%BB%F9%BD%F0", "fund")
    assert tab.visit(site.add("/", status=301, location="/基金".encode("gbk").decode("latin-1"))).body == b"fund"


@pytest.mark.parametrize(("status", "sent"), [(302, ("GET", b"")), (303, ("GET", b"")), (307, ("POST", b"a=1"))])
def test_a_redirected_post(site, tab, status, sent):
    tab.xhr(site.add("/a", status=status, location="/b"), method="POST", body=b"a=1")
    assert (site.seen[1].method, site.seen[1].body) == sent


def test_redirects_end_and_never_leave_the_web(site, tab):
    with pytest.raises(NetworkError, match="more than 20 redirects"):
        tab.visit(site.add("/loop", status=302, location="/loop"))
    with pytest.raises(NetworkError, match="redirects to a file: URL"):
        tab.visit(site.add("/file", status=302, location=f"file://{__file__}"))


def test_the_referrer_is_cut_to_its_origin_for_others(site, other, tab):
    for asked in (site, other):
        tab.load(asked.add("/a.js"), origin=site.origin, referrer=site.origin + "/page?q#top")
    assert site.seen[0].headers["referer"] == site.origin + "/page?q"
    assert other.seen[0].headers["referer"] == site.origin + "/"
    assert "Chrome/" in site.seen[0].headers["user-agent"]


@pytest.mark.parametrize(("coding", "compress"), CODINGS)
def test_compression(site, new_tab, coding, compress):
    tab, text = new_tab(max_bytes="4MB"), b"word " * 700_000
    assert tab.load(site.add("/a", compress(text), content_encoding=coding)).body == text
    assert 0 < tab.records[0].wire_bytes < len(text) / 100
    with pytest.raises(NetworkError, match="larger than 4 MB once decompressed; raise the limit with --max-bytes"):
        tab.load(site.add("/bomb", compress(bytes(20 << 20)), content_encoding=coding))
    assert tab.session.limit == "max_bytes"
    with pytest.raises(NetworkError, match="corrupt"):
        tab.load(site.add("/corrupt", b"\xff" * 40, content_encoding=coding))
    assert b"".join(decode((bytes([byte]) for byte in compress(b"slow")), coding, 100)) == b"slow"


def test_a_truncated_page_shows_but_a_truncated_script_fails(site, tab):
    url = site.add("/", lambda request: request.raw(CHUNKED))
    assert tab.visit(url).body == b"one"
    with pytest.raises(NetworkError, match="broke off"):
        tab.load(url)


def test_malformed_header_lines_are_tolerated(site, tab):
    head = b"HTTP/1.1 200 OK\r\nnonsense\r\nBad Name: 1\r\nPadded : 2\r\nContent-Length: 2\r\n\r\nok"
    response = tab.visit(site.add("/", lambda request: request.raw(head)))
    assert (response.body, response.headers) == (b"ok", [("padded", "2"), ("content-length", "2")])


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (b"HTTP/1.1 200 OK\r\nContent-Type: application/pdf\r\n\r\n", "application/pdf"),
        (b"HTTP/1.1 200 OK\r\n\r\n\x89PNG\r\n\x1a\n", "binary"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", "larger than 64 MB"),
        (b"SSH-2.0-OpenSSH\r\n\r\n", "not valid HTTP"),
    ],
)
def test_what_is_no_page_is_abandoned_without_waiting_for_the_rest(site, tab, sent, cause):
    with pytest.raises(NetworkError, match=f"{site.origin}/: .*{cause}"):
        tab.visit(site.add("/", lambda request: request.raw(sent, then_hang=True)))


HEADER_NAMES = (
    "Location Set-Cookie Content-Type Content-Length Content-Encoding Transfer-Encoding Cache-Control Expires Date Age "
    "ETag Last-Modified Vary Retry-After"
)
FRAGMENTS = (
    'gzip br zstd chunked max-age= ;Domain= ;Expires= // http://[ 1 99999999999999999999 - , ; = " * % \xb2 \xff \0 \n'
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([100, 101, 200, 204, 206, 301, 304, 407, 503, 999]),
    st.lists(st.tuples(st.sampled_from(HEADER_NAMES.split()), st.lists(st.sampled_from(FRAGMENTS.split(" "))))),
    st.binary(max_size=20),
    st.sampled_from(["document", "script", "data"]),
)
def test_any_response_gives_a_result_or_one_clear_line(site, tab, status, headers, body, destination):
    tab.client.dialer.connect = lambda address, port, *rest: Dialer().connect("127.0.0.1", site.server_port, *rest)
    head = "".join(f"{name}: {''.join(parts)}\r\n" for name, parts in headers)
    sent = f"HTTP/1.1 {status} x\r\n{head}\r\n".encode("latin-1") + body
    try:
        outcome = tab.another().load(site.add("/", lambda request: request.raw(sent)), destination).status
    except NetworkError as error:
        outcome = str(error)
    assert isinstance(outcome, int) or (outcome.startswith("http") and outcome.isprintable())


def test_nosniff_keeps_other_types_from_running(site, tab):
    assert tab.load(site.add("/a", "1", content_type="text/html")).body == b"1"
    with pytest.raises(NetworkError, match="may not be used as a script"):
        tab.load(site.add("/b", "1", content_type="text/html", x_content_type_options="nosniff"))


def test_the_deadline_covers_the_whole_response(site, new_tab):
    url = site.add("/", lambda request: request.raw(CHUNKED, then_hang=True))
    with pytest.raises(NetworkTimeout, match="--timeout"):
        new_tab(0.2).load(url)
    tab = new_tab()
    with pytest.raises(NetworkTimeout):
        tab.xhr(url, timeout=0.05)
    assert tab.session.limit is None
    tab.session.deadline -= 9.5
    assert (tab.visit(url).body, tab.session.limit) == (b"one", "timeout")


@pytest.mark.parametrize("how", ["close", "cancel"])
def test_a_stream_arrives_in_pieces_until_it_is_called_off(site, tab, how):
    url, pieces = site.add("/", lambda request: request.raw(CHUNKED, then_hang=True)), []

    def progress(head, piece):
        pieces.append((head.status, piece))
        if piece and how == "close":
            tab.session.close()

    with pytest.raises(NetworkError, match="cancelled"):
        tab.session.fetch(tab.request(url, "data"), progress, lambda: how == "cancel" and len(pieces) == 2)
    assert pieces == [(200, b""), (200, b"one")]


def test_the_final_head_is_announced_before_the_body(site, tab):
    site.add("/b", "body")
    heads = []
    request = tab.request(site.add("/a", status=302, location="/b"), "data")
    tab.session.fetch(request, answered=lambda head: heads.append((head.header("content-length"), head.body)))
    assert heads == [("4", b"")]


def test_closing_a_page_ends_a_silent_tls_handshake(tab):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        fetch = pool.submit(tab.visit, f"https://127.0.0.1:{listener.getsockname()[1]}/")
        with listener.accept()[0] as peer:
            peer.recv(1)
            tab.session.close()
            assert "cancelled" in str(fetch.exception(5))


def test_a_request_flood_stops(site, new_tab):
    tab, url = new_tab(max_requests=2), site.add("/")
    tab.xhr(url), tab.xhr(url)
    for _ in range(5):
        with pytest.raises(NetworkError, match="--max-requests"):
            tab.xhr(url)
    assert (len(site.seen), len(tab.records), tab.session.limit) == (2, 3, "max_requests")


def test_an_unreachable_host_is_named_without_its_password(tab):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(NetworkError, match=r"^http://127.0.0.1:\d+/: cannot connect .* refused$") as caught:
            tab.visit(f"http://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/")
    assert "hunter2" not in repr((caught.value, tab.records))


def test_certificates_are_verified(new_site, new_tab, server_tls, ca_file):
    site = new_site(server_tls)
    url = site.add("/", "safe")
    with pytest.raises(NetworkError, match="certificate is not trusted"):
        new_tab().visit(url)
    assert new_tab(ca_file=ca_file).visit(url).body == b"safe"
    with pytest.raises(NetworkError, match="mismatch"):
        new_tab(ca_file=ca_file).visit(site.named("wrong.example"))
    with pytest.raises(UsageError, match="no certificate"):
        new_tab(ca_file=__file__)


def test_http2_is_spoken_when_asked_for(new_tab, server_tls, ca_file):
    pytest.importorskip("h2")
    from h2 import config, connection, events

    def serve():
        peer = connection.H2Connection(config.H2Configuration(client_side=False))
        peer.initiate_connection()
        with server_tls.wrap_socket(listener.accept()[0], server_side=True) as sock:
            while data := sock.recv(65536):
                for event in peer.receive_data(data):
                    if isinstance(event, events.RequestReceived):
                        peer.send_headers(event.stream_id, [(":status", "200")])
                        peer.send_data(event.stream_id, b"stream %d" % event.stream_id, end_stream=True)
                sock.sendall(peer.data_to_send())

    server_tls.set_alpn_protocols(["h2"])
    tab = new_tab(http2=True, ca_file=ca_file)
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(serve)
        try:
            bodies = [tab.visit(f"https://127.0.0.1:{listener.getsockname()[1]}/").body for _ in range(2)]
        finally:
            tab.client.close()
    assert bodies == [b"stream 1", b"stream 3"]


def test_only_the_user_and_local_pages_read_files(tmp_path, tab):
    (path := tmp_path / "a b.js").write_text("1")
    assert tab.load(path.as_uri(), origin="file://").header("content-type") == "text/javascript"
    for origin in ("https://shop.example", "null"):
        with pytest.raises(NetworkError, match="only a local page"):
            tab.load(path.as_uri(), origin=origin)
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("missing", "no such file"), ("", "folder"), ("pipe", "not a regular file")]:
        with pytest.raises(NetworkError, match=cause):
            tab.visit((tmp_path / name).as_uri())


@pytest.mark.parametrize(
    ("url", "kind", "body"),
    [
        ("data:,a%20b#c", "text/plain;charset=US-ASCII", b"a b"),
        ("data:text/HTML; BASE64,YQ", "text/html", b"a"),
        ("data:;charset=gbk;base64,Y Q==", "text/plain;charset=gbk", b"a"),
    ],
)
def test_data_urls(tab, url, kind, body):
    response = tab.session.fetch_if_ready(tab.request(url, "data", "null"))
    assert (response.header("content-type"), response.body) == (kind, body)


def test_counters_load_as_empty_scripts(site, new_tab):
    site.add("/analytics.js", "count()"), site.add("/gtm.js", "tags()")
    counter = site.named("www.google-analytics.com") + "/analytics.js"
    tab = new_tab()
    response = tab.session.fetch_if_ready(tab.request(counter, origin=site.origin))
    assert (response.status, response.body, tab.records[0].outcome, site.seen) == (200, b"", "blocked", [])
    assert tab.load(site.named("www.googletagmanager.com") + "/gtm.js", origin=site.origin).body == b"tags()"
    for options in ({"allow": "google-analytics.com"}, {"block_trackers": False}):
        assert new_tab(**options).load(counter, origin=site.origin).body == b"count()"


def test_block_patterns(site, new_tab):
    tab = new_tab(block=["ads.example", "*/track?*"], allow=["/keep"])
    site.add("/", "x"), site.add("/keep", "x")
    urls = [site.named("eu.ads.example"), site.named("roads.example"), site.named("ads.example") + "/keep"]
    assert [tab.load(url).body for url in urls] == [b"", b"x", b"x"]
    with pytest.raises(NetworkError, match="--block"):
        tab.xhr(site.origin + "/track?id=1")


def test_the_hook_sees_blocks_and_answers(site, new_tab):
    def hook(request):
        if request.url.endswith("/mine"):
            return Response(request.url, body=b"made up")
        request.headers.append(("X-Hook", "1"))
        return not request.url.endswith("/no")

    tab = new_tab(on_request=hook)
    assert tab.visit(site.add("/", status=302, location="/mine")).body == b"made up"
    with pytest.raises(NetworkError, match="request hook"):
        tab.xhr(site.add("/no"))
    assert [(seen.path, seen.headers["x-hook"]) for seen in site.seen] == [("/", "1")]


def test_a_client_imports_nothing_heavy_until_it_needs_it():
    heavy = {"httpcore", "ssl", "websockets", "publicsuffixlist", "brotli", "zstandard", "warcio", "urllib.request"}
    program = (
        "import sys; from emubrowser.net.client import Client; from emubrowser.settings import Settings;"
        "Client(Settings()).session(print, 0).close(); print(*sys.modules)"
    )
    assert heavy.isdisjoint(subprocess.check_output([sys.executable, "-c", program], text=True).split())
