"""Serves the corpus on loopback, from two ports. `python -m corpus.server` runs it for a look in a browser."""

from __future__ import annotations

import json
import mimetypes
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from corpus.case import CORPUS, Case

# Python's own table, without the system's files, so that every machine sends the same types.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".xhtml": "application/xhtml+xml",
}


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict[str, str | list[str]] = field(default_factory=dict)


class CorpusServer:
    def __init__(self) -> None:
        self.requests: list[str] = []
        """The method and target of each request so far, such as "GET /hello/index.html"."""
        self.added: dict[str, Reply] = {}
        self._listeners = [_Listener(self), _Listener(self)]
        port, other_port = (listener.server_port for listener in self._listeners)
        self.origin = f"http://127.0.0.1:{port}"
        self.other_origin = f"http://127.0.0.1:{other_port}"
        self.other_site = f"http://localhost:{other_port}"
        self._placeholders = {
            "{{origin}}": self.origin,
            "{{other_origin}}": self.other_origin,
            "{{other_site}}": self.other_site,
            "{{port}}": str(port),
            "{{other_port}}": str(other_port),
        }

    def __enter__(self) -> CorpusServer:
        for listener in self._listeners:
            threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for listener in self._listeners:
            listener.shutdown()
            listener.server_close()

    def url(self, path: str) -> str:
        return self.origin + path

    def add(
        self,
        path: str,
        body: str | bytes,
        content_type: str = "text/html; charset=utf-8",
        status: int = 200,
        headers: dict[str, str | list[str]] | None = None,
    ) -> str:
        """Serve `body` at `path`, and return its URL."""
        data = body.encode() if isinstance(body, str) else body
        self.added[path] = Reply(data, status, {"Content-Type": content_type, **(headers or {})})
        return self.url(path)

    def fill_placeholders(self, data: bytes) -> bytes:
        for placeholder, value in self._placeholders.items():
            data = data.replace(placeholder.encode(), value.encode())
        return data

    def restore_placeholders(self, text: str) -> str:
        """The ports change with every run, so results name them instead."""
        for placeholder, value in self._placeholders.items():
            before = ":" if value.isdigit() else ""
            text = text.replace(before + value, before + placeholder)
        return text

    def file_reply(self, path: str) -> Reply:
        file = (CORPUS / path.lstrip("/") / ("index.html" if path.endswith("/") else "")).resolve()
        if not (file.is_relative_to(CORPUS.resolve()) and file.is_file()):
            return Reply(b"Not found", 404, {"Content-Type": "text/plain"})
        folder, *rest = file.relative_to(CORPUS.resolve()).parts
        settings = Case.load(folder).files.get("/".join(rest), {}) if rest else {}
        body = self.fill_placeholders(file.read_bytes())
        content_type = _TYPES.get(file.suffix, "application/octet-stream")
        if "encoding" in settings:
            body = body.decode().encode(settings["encoding"])
        elif content_type.startswith("text/"):
            content_type += "; charset=utf-8"
        return Reply(body, settings.get("status", 200), {"Content-Type": content_type, **settings.get("headers", {})})


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, corpus: CorpusServer) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.corpus = corpus

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # Pages abort requests all the time.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Listener

    def answer(self) -> None:
        corpus = self.server.corpus
        corpus.requests.append(f"{self.command} {self.path}")
        target = urlsplit(self.path)
        path, query = unquote(target.path), parse_qs(target.query, keep_blank_values=True)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        time.sleep(float(query.get("delay", ["0"])[0]) / 1000)
        if self.command == "OPTIONS" and "Access-Control-Request-Method" in self.headers:
            self.send_reply(Reply(status=204), self.cors_headers(query))
        elif path == "/api/events":
            self.send_events(query)
        elif path == "/api/drop":
            self.close_connection = True
        else:
            if path == "/api/echo":
                reply = self.echo(target.query, body)
            elif path == "/api/redirect":
                reply = Reply(status=302, headers={"Location": query["to"][0]})
            elif path == "/api/content":
                content_type = query.get("type", ["text/plain"])[0]
                reply = Reply(query.get("body", [""])[0].encode(), headers={"Content-Type": content_type})
            else:
                reply = corpus.added.get(path) or corpus.file_reply(path)
            status = int(query.get("status", [reply.status])[0])
            self.send_reply(Reply(reply.body, status, reply.headers), self.asked_headers(query))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer

    def echo(self, query: str, body: bytes) -> Reply:
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = {"method": self.command, "query": query, "headers": headers, "body": body.decode(errors="replace")}
        return Reply(json.dumps(request).encode(), headers={"Content-Type": "application/json"})

    def cors_headers(self, query: dict[str, list[str]]) -> list[tuple[str, str]]:
        if "cors" not in query:
            return []
        headers = {
            "Access-Control-Allow-Origin": query["cors"][0] or self.headers.get("Origin", "*"),
            "Access-Control-Allow-Credentials": "true",
            "Access-Control-Allow-Methods": self.headers.get("Access-Control-Request-Method"),
            "Access-Control-Allow-Headers": self.headers.get("Access-Control-Request-Headers"),
        }
        return [(name, value) for name, value in headers.items() if value]

    def asked_headers(self, query: dict[str, list[str]]) -> list[tuple[str, str]]:
        lines = [*query.get("header", []), *(f"Set-Cookie:{cookie}" for cookie in query.get("cookie", []))]
        pairs = (line.partition(":") for line in lines)
        return [*self.cors_headers(query), *((name, value.strip()) for name, _, value in pairs)]

    def send_head(self, status: int, headers: list[tuple[str, str]]) -> None:
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, self.server.corpus.fill_placeholders(value.encode()).decode("latin-1"))
        self.end_headers()

    def send_reply(self, reply: Reply, more_headers: list[tuple[str, str]]) -> None:
        headers = [
            (name, value)
            for name, values in reply.headers.items()
            for value in ([values] if isinstance(values, str) else values)
            if value
        ]
        body = b"" if reply.status in (204, 304) else reply.body
        self.send_head(reply.status, [*headers, *more_headers, ("Content-Length", str(len(body)))])
        if self.command != "HEAD":
            self.wfile.write(body)

    def send_events(self, query: dict[str, list[str]]) -> None:
        self.send_head(
            200, [("Content-Type", "text/event-stream"), ("Connection", "close"), *self.asked_headers(query)]
        )
        for chunk in [*(f"data: {data}\n\n" for data in query.get("data", [])), *query.get("raw", [])]:
            self.wfile.write(chunk.encode())
            time.sleep(0.02)
        if "hold" in query:
            self.rfile.read()


if __name__ == "__main__":
    with CorpusServer() as server:
        print(f"Serving {server.url('/hello/')} and the other pages until Ctrl-C", flush=True)
        threading.Event().wait()
