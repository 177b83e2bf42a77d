"""What httpcore leaves to the owner of a connection."""

import socket
import threading

import pytest


@pytest.mark.parametrize("surplus", [b"\r\n", b"</html>", b"HTTP/1.1 200 OK\r\ncontent-length: 5\r\n\r\nwrong"])
def test_bytes_after_a_body_are_not_taken_for_the_next_response(site, tab, surplus):
    site.add("/a", lambda request: request.wfile.write(b"HTTP/1.1 200 OK\r\ncontent-length: 1\r\n\r\na" + surplus))
    assert [tab.visit(url).body for url in (site.origin + "/a", site.add("/b", "b"))] == [b"a", b"b"]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_http2_connection_that_the_server_retires_is_replaced(new_tab, server_tls, ca_file, method):
    pytest.importorskip("h2")
    from h2 import config, connection, events

    def answer_once(plain):
        peer = connection.H2Connection(config.H2Configuration(client_side=False))
        peer.initiate_connection()
        with server_tls.wrap_socket(plain, server_side=True) as sock:
            while data := sock.recv(65536):
                if peer.state_machine.state is connection.ConnectionState.CLOSED:
                    continue
                for event in peer.receive_data(data):
                    if isinstance(event, events.RequestReceived) and event.stream_id == 1:
                        peer.send_headers(1, [(":status", "200")], end_stream=True)
                    elif isinstance(event, events.RequestReceived):
                        peer.close_connection(last_stream_id=1)
                sock.sendall(peer.data_to_send())

    def serve():
        for _ in range(2):
            threading.Thread(target=answer_once, args=[listener.accept()[0]], daemon=True).start()

    server_tls.set_alpn_protocols(["h2"])
    tab = new_tab(http2=True, ca_file=ca_file)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        url = f"https://127.0.0.1:{listener.getsockname()[1]}/"
        assert [tab.xhr(url, method=method).status for _ in range(2)] == [200, 200]
