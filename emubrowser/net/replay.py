"""Answering requests from a WARC file: one that `recording` wrote, or another crawler's."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass
from typing import Any

from warcio.archiveiterator import ArchiveIterator

from emubrowser.errors import UsageError
from emubrowser.net.decoding import too_large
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
        try:
            with open(path, "rb") as file:
                records = ArchiveIterator(file)
                for record in records:
                    self._index(record, records.get_record_offset())
        except OSError as error:
            raise UsageError(f"cannot read the archive {path}: {error.strerror}") from None
        except UsageError:
            raise
        except Exception:  # warcio meets damage with errors of many kinds.
            # A run that was killed leaves a broken last record, and the rest is still good.
            if not self.latest:
                raise UsageError(f"{path} is not a WARC file") from None

    def begin_page(self) -> Playback:
        return Playback(self)

    def read(self, offset: int) -> tuple[Any, dict[str, Any], bytes]:
        """A record, our notes on it, and its body."""
        try:
            with open(self._path, "rb") as file:
                file.seek(offset)
                record = next(ArchiveIterator(file))
                body = record.content_stream().read(self._max_bytes + 1)
            if len(body) > self._max_bytes:
                raise too_large(self._max_bytes)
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
        elif notes or (record.rec_type in ("response", "revisit") and record.http_headers):
            method = notes.get("method", "GET")
            capture = _Capture(offset, notes.get("page"), notes.get("number", 0), method, url, notes.get("body", 0))
            self.by_page.setdefault(capture.page, []).append(capture)
            self.latest[method, url] = capture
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


def _is_complete(record: Any) -> bool:
    while record.raw_stream.read(1 << 16):
        pass
    return bool(record.length) and record.raw_stream.tell() == record.length


def _notes(record: Any) -> dict[str, Any]:
    notes: dict[str, Any] = json.loads(record.rec_headers[FIELD] or "{}")
    return notes
