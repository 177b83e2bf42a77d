import base64
import http.client
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest


class Forwarder(BaseHTTPRequestHandler):
    def do_GET(self):
        login = base64.b64decode(self.headers.get("Proxy-Authorization", "").removeprefix("Basic ")).decode()
        self.server.seen.append((self.path, login))
        del self.headers["Proxy-Authorization"]
        target = urlsplit(self.path)
        with closing(http.client.HTTPConnection("127.0.0.1", target.port)) as upstream:
            upstream.request("GET", f"{target.path}?{target.query}", headers=self.headers)
            answer = upstream.getresponse()
            self.send_response_only(answer.status)
            for header in [*answer.getheaders(), ("Connection", "close")]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.read())


@pytest.fixture(scope="module")
def logging_proxy():
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        proxy.seen, proxy.address = [], f"127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        yield proxy
        proxy.shutdown()
