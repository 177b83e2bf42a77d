"""Answering requests from a WARC file: one that `recording` wrote, or another crawler's."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataReader

from emubrowser.errors import UsageError
from emubrowser.net.appending import whole_size
from emubrowser.net.decoding import decode
from emubrowser.net.failures import Blocked, Dropped, Failure, TimedOut, Unreachable
from emubrowser.net.flight import SLICE, Flight
from emubrowser.net.message import Answer, Inspector, Message
from emubrowser.net.recording import FIELD, FORMAT, body_mark
from hostobjects.network import Response

_FAILURES = {kind.__name__: kind for kind in (Failure, Blocked, Unreachable, Dropped, TimedOut)}


@dataclass(slots=True, eq=False)
class _Capture:
    offset: int
    page: str | None
    number: int
    method: str
    url: str
    body: int
    names: tuple[str, ...] = ()
    """In another crawler's archive, the record IDs that lead to its request."""


class Archive:
    """An index of the file. Bodies stay on disk until they are asked for."""

    def __init__(self, path: str, max_bytes: int) -> None:
        self._path = path
        self._max_bytes = max_bytes
        self.by_page: dict[str | None, list[_Capture]] = {}
        self.latest: dict[tuple[str, str], _Capture] = {}
        self.pages: dict[str, tuple[str, int]] = {}
        """By its first URL, each complete page and the offset of its facts. The last recording of a URL counts."""
        self._bodies: dict[str, int] = {}
        self._methods: dict[str, str] = {}
        try:
            with open(path, "rb") as file:
                end, records = whole_size(file.fileno()), ArchiveIterator(file)
                for record in records:
                    if (offset := records.get_record_offset()) >= end:
                        break
                    self._index(record, offset)
        except OSError as error:
            raise UsageError(f"cannot read the archive {path}: {error.strerror}") from None
        except UsageError:
            raise
        except Exception:  # warcio meets damage with errors of many kinds.
            # A run that was killed leaves a broken last record, and the rest is still good.
            if not self.by_page:
                raise UsageError(f"{path} is not a WARC file") from None
        for capture in sorted(chain(*self.by_page.values()), key=lambda capture: capture.offset):
            methods = (self._methods[name] for name in capture.names if name in self._methods)
            self.latest[next(methods, capture.method), capture.url] = capture

    def begin_page(self) -> Playback:
        return Playback(self)

    def read(self, offset: int) -> tuple[Any, dict[str, Any], bytes]:
        """A record, our notes on it, and its body."""
        try:
            with open(self._path, "rb") as file:
                file.seek(offset)
                record = next(ArchiveIterator(file))
                body = _body(record, self._max_bytes)
            notes = _notes(record)
            if record.rec_type == "revisit":
                body = self.read(self._bodies[record.rec_headers["WARC-Payload-Digest"]])[2]
            elif not _is_complete(record):
                raise EOFError
        except Failure:
            raise
        except Exception:
            raise Failure("its record in the archive is damaged") from None
        return record, notes, body

    def _index(self, record: Any, offset: int) -> None:
        notes, url = _notes(record), record.rec_headers["WARC-Target-URI"]
        if notes and notes["format"] != FORMAT:
            raise UsageError(f"the archive {self._path} has format {notes['format']}, and this version reads {FORMAT}")
        if notes and "number" not in notes:
            self.pages[url] = notes["page"], offset
        elif record.rec_type == "request":
            if record.http_headers and (method := record.http_headers.protocol) != "GET":
                self._methods.update(dict.fromkeys(_names(record), method))
        elif notes or _is_whole_response(record):
            method = notes.get("method", "GET")
            capture = _Capture(offset, notes.get("page"), notes.get("number", 0), method, url, notes.get("body", 0))
            capture.names = () if notes else _names(record)
            self.by_page.setdefault(capture.page, []).append(capture)
            if record.rec_type == "response":
                self._bodies.setdefault(record.rec_headers["WARC-Payload-Digest"], offset)


class Playback:
    """One page's replay. Its first request tells which recorded page it is."""

    def __init__(self, archive: Archive) -> None:
        self.facts: dict[str, Any] = {}
        """What the page put in `Recording.facts`, once its first request has been answered."""
        self._archive = archive
        self._lock = threading.Lock()
        self._unused: dict[tuple[str, str], list[_Capture]] | None = None

    def answer(self, message: Message, flight: Flight, inspect: Inspector) -> Answer:
        record, notes, body = self._archive.read(self._choose(message).offset)
        kind, cause, limit = notes.get("failure") or (None, "", None)
        failure = _FAILURES[kind](cause, limit=limit) if kind in _FAILURES else None
        if not notes and record.rec_type == "response" and record.rec_headers["WARC-Truncated"]:
            failure = Failure("the archive holds only a part of it")
            if message.destination not in ("document", "frame"):
                raise failure
        if record.rec_type != "metadata":
            head = record.http_headers
            headers = [(name.lower(), value) for name, value in notes.get("headers", head.headers)]
            status, _, reason = head.statusline.partition(" ")
            if not status.isdecimal():
                raise Failure("its record in the archive is damaged")
            response = Response(message.target.url, int(status), notes.get("reason", reason), headers)
            if (watch := inspect(response)) is not None and body:
                watch(body)
            response.body = body
            if notes.get("answered", True):
                return Answer(response, cached=True, cut_short=failure)
        while failure is None:  # It was still open when the page ended.
            flight.sleep(SLICE)
        raise failure

    def _choose(self, message: Message) -> _Capture:
        """The page's own captures of a URL are used in turn, those with the same request body first."""
        key = message.method, message.target.url
        with self._lock:
            if self._unused is None:
                self._unused = {}
                if message.target.url in self._archive.pages:
                    page, offset = self._archive.pages[message.target.url]
                    self.facts = json.loads(self._archive.read(offset)[2])
                    for capture in sorted(self._archive.by_page.get(page, []), key=lambda capture: capture.number):
                        self._unused.setdefault((capture.method, capture.url), []).append(capture)
            if own := self._unused.get(key):
                mark = body_mark(message.body)
                chosen = next((capture for capture in own if capture.body == mark), own[0])
                if len(own) > 1:
                    own.remove(chosen)
                return chosen
        if key not in self._archive.latest:
            raise Failure("it is not in the archive")
        return self._archive.latest[key]


def _body(record: Any, max_bytes: int) -> bytes:
    """warcio's own decoding knows neither Brotli nor zstd, and passes such a body on as it is."""
    stream, head = record.raw_stream, record.http_headers or {}
    if "chunked" in head.get("transfer-encoding", "").lower():
        stream = ChunkedDataReader(stream)
    start, coding = stream.read(2), head.get("content-encoding", "")
    if coding.lower() == "gzip" and start != b"\x1f\x8b":  # Some crawlers decode a body and keep its headers.
        coding = ""
    return b"".join(decode(chain([start], iter(partial(stream.read, 1 << 16), b"")), coding, max_bytes))


def _names(record: Any) -> tuple[str, ...]:
    """Either of a request and its response may name the other."""
    return tuple(filter(None, (record.rec_headers[name] for name in ("WARC-Record-ID", "WARC-Concurrent-To"))))


def _is_whole_response(record: Any) -> bool:
    head = record.http_headers
    return record.rec_type in ("response", "revisit") and bool(head) and head.get_statuscode() not in ("206", "304")


def _is_complete(record: Any) -> bool:
    while record.raw_stream.read(1 << 16):
        pass
    return bool(record.length) and record.raw_stream.tell() == record.length


def _notes(record: Any) -> dict[str, Any]:
    notes: dict[str, Any] = json.loads(record.rec_headers[FIELD] or "{}")
    return notes
