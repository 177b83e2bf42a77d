import threading

import pytest
from websockets.sync.server import serve

import emubrowser

PAGE = """<body><script>
const note = (...words) => document.body.appendChild(document.createElement("p")).append(words.join(" "));
const socket = new WebSocket("%s", ["one", "two"]);
socket.onerror = () => note("error", socket.readyState);
socket.onclose = (event) => {
  note("close", event.code, event.wasClean, event.reason);
  document.body.id = "closed";
};
%s
</script>"""


def echo(connection):
    for message in connection:
        if message == "leave":
            connection.close(4001, "asked to")
        else:
            connection.send(message)


@pytest.fixture(scope="module")
def socket_url():
    with serve(echo, "127.0.0.1", 0, subprotocols=["two"]) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{listener.socket.getsockname()[1]}/"


def notes(server, url, script):
    return emubrowser.render(server.add("/socket", PAGE % (url, script)), wait_for="#closed").xpath("//p/text()")


def test_text_and_bytes_go_both_ways(server, socket_url):
    script = """
    try { socket.send("early"); } catch (error) { note(error.name); }
    socket.onopen = () => { note("open", socket.protocol); socket.send("hé"); };
    socket.onmessage = async ({ data }) => {
      if (typeof data === "string") {
        note(data);
        socket.send(new Uint8Array([104, 105]));
      } else if (data instanceof Blob) {
        note(await data.text());
        socket.binaryType = "arraybuffer";
        socket.send(data);
      } else {
        note(new Uint8Array(data));
        socket.close(4000, "done");
      }
    };"""
    expected = ["InvalidStateError", "open two", "hé", "hi", "104,105", "close 4000 true done"]
    assert notes(server, socket_url, script) == expected


def test_the_server_closes(server, socket_url):
    assert notes(server, socket_url, "socket.onopen = () => socket.send('leave');") == ["close 4001 true asked to"]


def test_closing_while_connecting_is_a_failure(server, socket_url):
    assert notes(server, socket_url, "socket.close();") == ["error 3", "close 1006 false "]


def test_a_refused_handshake_is_a_failure(server):
    assert notes(server, server.url("/api/content"), "") == ["error 3", "close 1006 false "]


def test_what_an_open_socket_pushes_is_in_the_page_without_a_flag(server, socket_url):
    script = "socket.onopen = () => socket.send('price'); socket.onmessage = (event) => note(event.data);"
    snapshot = emubrowser.render(server.add("/socket", PAGE % (socket_url, script)))
    assert snapshot.xpath("//p/text()") == ["price"]
