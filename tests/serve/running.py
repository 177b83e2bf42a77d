"""A real `emubrowser serve`, and plain clients of its three protocols."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import closing
from typing import NamedTuple

from lxml import etree

PATIENCE = 60
ANY_PORTS = ["--seaflower-port=0", "--seastar-port=0", "--http-port=0"]


class Reply(NamedTuple):
    status: int
    first_line: str
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def xpath(self, expression):
        return etree.fromstring(self.body).xpath(expression)


class Connection:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data.encode() if isinstance(data, str) else data)

    def receive(self):
        first_line = self.file.readline().decode().strip()
        fields = (line.decode().partition(":") for line in iter(lambda: self.file.readline().strip(), b""))
        headers = {name: value.strip() for name, _, value in fields}
        body = self.file.read(int(headers.get("Content-Length") or headers.get("content-length") or 0))
        return Reply(int(first_line.split()[1]), first_line, headers, body)

    def ask(self, *lines):
        self.send("".join(f"{line}\n" for line in (*lines, "")))
        return self.receive()

    def is_closed(self):
        return self.file.read() == b""


class RunningServer:
    def __init__(self, *flags, ports=ANY_PORTS, **environment):
        command = [sys.executable, "-m", "emubrowser", "serve", *ports, *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | environment)
        banner = self.process.stderr.readline()
        assert "serving" in banner, banner + self.process.stderr.read()
        self.ports = {name: int(port) for name, port in re.findall(r"(\w+) on \S+:(\d+)", banner)}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            log = self.process.communicate(timeout=PATIENCE)[1]
        finally:
            self.process.kill()
        assert "Traceback" not in log, log

    def connect(self, protocol="seaflower"):
        return Connection(self.ports[protocol])

    def exchange(self, protocol, data):
        """One request, after which the server must close the connection."""
        with self.connect(protocol) as connection:
            connection.send(data)
            connection.socket.shutdown(socket.SHUT_WR)
            reply = connection.receive()
            assert connection.is_closed()
        return reply

    def seaflower(self, *lines):
        return self.exchange("seaflower", "\n".join(lines) + "\n\n")

    def parse(self, markup):
        data = markup.encode() if isinstance(markup, str) else markup
        return self.exchange("seastar", b"PARSE %d\n\n%s" % (len(data), data))

    def http(self, target, body=None, headers=None, protocol="http"):
        with closing(http.client.HTTPConnection("127.0.0.1", self.ports[protocol], timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", target, body, headers or {})
            response = connection.getresponse()
            headers = {name.lower(): value for name, value in response.getheaders()}
            return Reply(response.status, response.reason, headers, response.read())

    def render(self, headers=None, /, **request):
        return self.http("/render", json.dumps(request), {"Content-Type": "application/json", **(headers or {})})

    def metric(self, name, headers=None):
        lines = self.http("/metrics", headers=headers).text.splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(name + " ")), 0)
