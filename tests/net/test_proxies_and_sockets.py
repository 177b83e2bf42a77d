import contextlib
import queue
import select
import socket
import socketserver
import threading

import pytest
from websockets.sync.server import serve

from emubrowser.errors import UsageError
from hostobjects.network import NetworkError


def relay(client, port):
    """Whatever host was asked for, the other end is on loopback."""
    with socket.create_connection(("127.0.0.1", port)) as server, contextlib.suppress(OSError):
        while True:
            for source in select.select([client, server], [], [])[0]:
                if not (data := source.recv(65536)):
                    return
                (server if source is client else client).sendall(data)


def allow_tunnel(proxy, host, port):
    def route(request):
        request.raw(b"HTTP/1.1 200 OK\r\n\r\n")
        relay(request.connection, port)

    proxy.add(f"{host}:{port}", route)


class SocksHandler(socketserver.StreamRequestHandler):
    def handle(self):
        read = self.rfile.read
        read(read(2)[1])
        self.wfile.write(b"\x05\x02")
        user = read(read(2)[1])
        password = read(read(1)[0])
        self.wfile.write(b"\x01\x00")
        self.server.seen.append((user, password, read(read(5)[4])))
        port = int.from_bytes(read(2))
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        relay(self.connection, port)


@pytest.fixture
def socks():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), SocksHandler) as server:
        server.daemon_threads, server.seen = True, []
        server.url = f"socks5://me:p%40ss@127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def echo_port():
    def echo(connection):
        connection.send(f"{connection.request.headers['origin']} {connection.request.headers.get('cookie')}")
        with contextlib.suppress(Exception):
            for message in connection:
                connection.send(message)

    with serve(echo, "127.0.0.1", 0, select_subprotocol=lambda _, offered: next(iter(offered), None)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.socket.getsockname()[1]


class Listener:
    def __init__(self):
        self.events = queue.SimpleQueue()
        self.opened = self.received = self.events.put

    def closed(self, *how):
        self.events.put(how)

    def take(self, count):
        return [self.events.get(timeout=5) for _ in range(count)]


def test_plain_requests_are_forwarded(site, new_tab):
    site.add("http://shop.example:80/a", "relayed")
    tab = new_tab(proxy=site.origin.replace("//", "//me:pw@"))
    assert tab.visit("http://shop.example/a").body == b"relayed"
    assert site.seen[0].headers["proxy-authorization"] == "Basic bWU6cHc="
    with pytest.raises(NetworkError, match="private address"):
        tab.load(site.origin, origin="http://shop.example")


@pytest.mark.parametrize("secure_proxy", [False, True])
def test_tls_is_tunnelled(new_site, new_tab, server_tls, ca_file, secure_proxy):
    proxy, shop = new_site(server_tls if secure_proxy else None), new_site(server_tls)
    shop.add("/", "safe")
    allow_tunnel(proxy, "shop.example", shop.server_port)
    tab = new_tab(proxy=proxy.origin.replace("//", "//me:hunter2@"), ca_file=ca_file)
    assert [tab.visit(shop.named("shop.example")).body for _ in range(2)] == [b"safe"] * 2
    assert len(proxy.seen) == 1
    assert "proxy-authorization" not in shop.seen[0].headers
    with pytest.raises(NetworkError, match=r"proxy .* refused the connection \(404") as caught:
        tab.visit(shop.named("elsewhere.example"))
    assert "hunter2" not in str(caught.value)


def test_a_proxy_is_given_an_ipv6_address_in_brackets(site, new_site, new_tab, server_tls, ca_file):
    shop, tab = new_site(server_tls), new_tab(proxy=site.origin, ca_file=ca_file)
    site.add("http://[::1]:8000/", "forwarded"), shop.add("/", "tunnelled")
    allow_tunnel(site, "[::1]", shop.server_port)
    assert [tab.visit(url).body for url in ("http://[::1]:8000/", shop.named("[::1]"))] == [b"forwarded", b"tunnelled"]


def test_a_socks_proxy_gets_the_name_and_the_login(site, socks, new_tab):
    site.add("/", "relayed")
    assert new_tab(proxy=socks.url).visit(site.named("shop.example")).body == b"relayed"
    assert socks.seen == [(b"me", b"p@ss", b"shop.example")]


def test_the_environment_names_a_proxy(site, other, new_tab, monkeypatch):
    monkeypatch.setenv("http_proxy", other.origin)
    monkeypatch.setenv("NO_PROXY", ".direct.example")
    site.add("/", "direct"), other.add(site.named("shop.example") + "/", "relayed")
    hosts = ("shop.example", "www.direct.example", "127.0.0.1")
    assert [new_tab().visit(site.named(host)).body for host in hosts] == [b"relayed", b"direct", b"direct"]
    assert new_tab(proxy="").visit(site.named("shop.example")).body == b"direct"


def test_a_bad_proxy_is_refused_without_quoting_it(new_tab):
    with pytest.raises(UsageError, match="proxy must be") as caught:
        new_tab(proxy="ftp://me:hunter2@proxy.example")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(("code", "reason", "echoed"), [(3000, "done", 3000), (None, "", 1005), (None, "why", 1000)])
def test_a_websocket_converses_and_closes(tab, echo_port, code, reason, echoed):
    listener, origin = Listener(), "http://127.0.0.1"
    tab.session.write_cookie(origin, "id=1", None)
    connection = tab.session.open_socket(f"ws://127.0.0.1:{echo_port}/", ["chat"], origin, listener)
    connection.send("text"), connection.send(b"bytes")
    assert listener.take(4) == ["chat", f"{origin} id=1", "text", b"bytes"]
    connection.close(code, reason)
    assert listener.take(1) == [(echoed, reason, True)]


@pytest.mark.parametrize("route", ["direct", "http", "socks"])
def test_a_websocket_takes_the_proxy_and_ends_with_its_page(site, socks, new_tab, echo_port, route):
    allow_tunnel(site, "shop.example", echo_port)
    tab, listener = new_tab(proxy={"direct": None, "http": site.origin, "socks": socks.url}[route]), Listener()
    tab.session.open_socket(f"ws://shop.example:{echo_port}/", [], "http://shop.example", listener)
    assert listener.take(2) == ["", "http://shop.example None"]
    assert (len(site.seen), len(socks.seen)) == (route == "http", route == "socks")
    tab.session.close()
    assert listener.take(1) == [(1006, "", False)]


def test_a_public_page_opens_no_socket_to_a_private_address(tab, echo_port):
    tab.session.open_socket(f"ws://127.0.0.1:{echo_port}/", [], "http://shop.example", listener := Listener())
    assert listener.take(1) == [(1006, "", False)]
    assert "private address" in tab.records[0].reason


def test_a_websocket_follows_no_redirect(site, other, new_tab, echo_port):
    allow_tunnel(other, "shop.example", site.server_port), allow_tunnel(other, "127.0.0.1", echo_port)
    site.add("/", status=302, location=f"ws://127.0.0.1:{echo_port}/")
    tab = new_tab(proxy=other.origin)
    tab.session.open_socket(f"ws://shop.example:{site.server_port}/", [], "http://shop.example", listener := Listener())
    assert listener.take(1) == [(1006, "", False)]
    assert "status 302" in tab.records[0].reason


@pytest.mark.parametrize("host", ["router.example", "intranet"])
def test_a_public_page_reaches_no_private_name_through_a_proxy(site, new_tab, internet, host):
    internet.addresses["router.example"] = ["10.0.0.1"]
    site.add(f"http://{host}:80/", "<p>inside", content_type="text/html")
    site.add(f"http://{host}:80/a.js", "1")
    tab = new_tab(proxy=site.origin)
    with pytest.raises(NetworkError, match="private address"):
        tab.load(f"http://{host}/a.js", origin="http://shop.example")
    assert site.seen == []
    tab.visit(f"http://{host}/")
    assert tab.load(f"http://{host}/a.js").body == b"1"
