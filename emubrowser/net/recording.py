"""Writing what a page fetched to a WARC file. `replay` reads it back.

The records are ordinary WARC 1.1. One extra field holds JSON with what a faithful replay needs beyond that.
"""

from __future__ import annotations

import io
import json
import os
import re
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from emubrowser.errors import UsageError, require_posix
from emubrowser.net.appending import append_whole
from emubrowser.net.failures import Cancelled, Failure
from emubrowser.net.message import Answer, BodyWatcher, Inspector, Message
from emubrowser.version import VERSION
from hostobjects.network import Response

FIELD = "Emubrowser-Replay"
FORMAT = 1
_PUBLIC_REQUEST_HEADERS = re.compile(r"accept.*|user-agent|referer|origin|content-type|sec-fetch-.*|access-control-.*")
_FRAMING = ("content-encoding", "content-length", "transfer-encoding")
_HTTP_ONLY = re.compile(r"(?i);\s*httponly\s*(?:[;=]|$)")
_TRUNCATIONS = {"TimedOut": "time", "Dropped": "disconnect"}
_MOST_DIGESTS = 10_000


def body_mark(body: bytes | None) -> int:
    """Enough to tell a page's requests to one URL apart, and too little to recover a password from."""
    return zlib.crc32(body or b"") & 0xFFFF


def _check_appendable(path: str) -> None:
    """Records added to any other file would damage it, and could not be replayed."""
    start = b""
    with suppress(OSError):  # The first write reports it.
        if os.path.isfile(path):
            with open(path, "rb") as file:
                start = file.read(1024)
    if path.endswith(".gz") and start.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            start = zlib.decompressobj(wbits=31).decompress(start, 16)
    # Zeros are the room for a first record that is being written, or never was.
    if start and not start.startswith((b"WARC/", bytes(16))):
        raise UsageError(f"{path} exists and is not a WARC file; give --warc another file")


class _Head(StatusAndHeaders):  # type: ignore[misc]
    def to_ascii_bytes(self, filter_func: object = None) -> bytes:
        """The bytes as they came. warcio would percent-encode a header that is not ASCII, or fail on it."""
        return bytes(self.to_str(filter_func).encode("latin-1", "replace")) + b"\r\n"


class Recorder:
    """Appends, so that several processes, and a resumed run, can share one file."""

    def __init__(self, path: str) -> None:
        require_posix("recording an archive")
        _check_appendable(path)
        self._path = path
        self._lock = threading.Lock()
        self._first_capture: dict[str, tuple[str, str]] = {}
        buffer = io.BytesIO()
        writer = self._writer(buffer)
        info = {"software": f"emubrowser/{VERSION}", "format": "WARC File Format 1.1"}
        writer.write_record(writer.create_warcinfo_record(os.path.basename(path), info))
        self._append(buffer.getvalue())

    def begin_page(self) -> Recording:
        return Recording(self)

    def write_exchange(self, message: Message, response: Response, notes: dict[str, Any]) -> None:
        """The body is stored decoded. One that was stored before, as after a cache hit, becomes a revisit record."""
        buffer, url = io.BytesIO(), message.target.url
        writer = self._writer(buffer)
        # Scripts cannot see HttpOnly cookies, so a replay does not miss them.
        headers = [pair for pair in response.headers if not (pair[0] == "set-cookie" and _HTTP_ONLY.search(pair[1]))]
        plain = [pair for pair in headers if pair[0] not in _FRAMING] + [("content-length", str(len(response.body)))]
        head = _Head(f"{response.status} {response.reason}", plain, "HTTP/1.1")
        extra = _extra_field(notes | {"headers": headers, "reason": response.reason})
        if failure := notes["failure"]:
            extra["WARC-Truncated"] = _TRUNCATIONS.get(failure[0], "length" if failure[2] else "unspecified")
        body = io.BytesIO(response.body)
        record = writer.create_warc_record(url, "response", body, len(response.body), "", extra, http_headers=head)
        digest = record.rec_headers["WARC-Payload-Digest"]
        capture = url, record.rec_headers["WARC-Date"]
        if response.body and (first := self._first_capture.get(digest)) is not None:
            record = writer.create_revisit_record(url, digest, *first, head, extra)

        sent = [pair for pair in message.headers.items() if _PUBLIC_REQUEST_HEADERS.fullmatch(pair[0])]
        line = f"{message.method} {message.target.path_and_query} HTTP/1.1"
        request_head = _Head(line, [("host", message.target.authority), *sent], is_http_request=True)
        writer.write_request_response_pair(writer.create_warc_record(url, "request", http_headers=request_head), record)
        self._append(buffer.getvalue())
        with self._lock:
            if len(self._first_capture) >= _MOST_DIGESTS:
                self._first_capture.clear()
            self._first_capture.setdefault(digest, capture)

    def write_metadata(self, url: str, notes: dict[str, Any], content: dict[str, Any]) -> None:
        buffer, data = io.BytesIO(), json.dumps(content).encode()
        writer = self._writer(buffer)
        extra = _extra_field(notes)
        writer.write_record(
            writer.create_warc_record(url, "metadata", io.BytesIO(data), len(data), "application/json", extra)
        )
        self._append(buffer.getvalue())

    def _writer(self, buffer: io.BytesIO) -> Any:
        return WARCWriter(buffer, gzip=self._path.endswith(".gz"), warc_version="1.1")

    def _append(self, data: bytes) -> None:
        try:
            append_whole(self._path, data)
        except OSError as error:
            raise UsageError(f"cannot write the archive {self._path}: {error.strerror}") from None


@dataclass(eq=False)
class _Exchange:
    message: Message
    number: int
    head: Response | None = None
    pieces: list[bytes] = field(default_factory=list)


class Recording:
    """One page's part of the archive."""

    def __init__(self, recorder: Recorder) -> None:
        self.facts: dict[str, Any] = {}
        """Anything else that a replay must repeat, such as the clock and the random seed. It is stored as JSON."""
        self._recorder = recorder
        self._page = os.urandom(8).hex()
        self._first_url = ""
        self._lock = threading.Lock()
        self._begun = 0
        self._unfinished: list[_Exchange] = []

    def capture(self, message: Message, inspect: Inspector, send: Callable[[Inspector], Answer]) -> Answer:
        with self._lock:
            exchange = _Exchange(message, self._begun)
            self._begun += 1
            self._unfinished.append(exchange)
            self._first_url = self._first_url or message.target.url

        def inspect_and_keep(head: Response) -> BodyWatcher | None:
            if (watch := inspect(head)) is None:
                return None
            exchange.head = head

            def watch_and_keep(piece: bytes) -> None:
                exchange.pieces.append(piece)
                watch(piece)

            return watch_and_keep

        try:
            answer = send(inspect_and_keep)
        except Failure as failure:
            self._write(exchange, None, failure)
            raise
        self._write(exchange, answer, answer.cut_short)
        return answer

    def finish(self) -> None:
        """Requests that are still open are recorded as such, and stay open in a replay."""
        for exchange in self._unfinished.copy():
            self._write(exchange, None, Cancelled("the page ended"))
        url, self._first_url = self._first_url, ""
        if url:
            self._recorder.write_metadata(url, {"page": self._page}, self.facts)

    def _write(self, exchange: _Exchange, answer: Answer | None, failure: Failure | None) -> None:
        with self._lock:
            if exchange not in self._unfinished:
                return
            self._unfinished.remove(exchange)
        message = exchange.message
        notes = {
            "page": self._page,
            "number": exchange.number,
            "method": message.method,
            "body": body_mark(message.body),
            "answered": answer is not None,
            "failure": failure and [type(failure).__name__, failure.cause, failure.limit],
        }
        if answer is not None:
            self._recorder.write_exchange(message, answer.response, notes)
        elif (head := exchange.head) is not None:
            partial = Response(head.url, head.status, head.reason, head.headers, b"".join(exchange.pieces))
            self._recorder.write_exchange(message, partial, notes)
        else:
            self._recorder.write_metadata(message.target.url, notes, {})


def _extra_field(notes: dict[str, Any]) -> dict[str, str]:
    return {FIELD: json.dumps({"format": FORMAT} | notes)}
