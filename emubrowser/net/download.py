"""Sending one request over the network and reading its body, with patience for failures that may pass."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from emubrowser.net.content import SNIFF_LENGTH, check_start, check_type
from emubrowser.net.dates import parse_date, parse_seconds
from emubrowser.net.decoding import decode, too_large
from emubrowser.net.failures import Dropped, Failure, TimedOut
from emubrowser.net.flight import Flight
from emubrowser.net.message import Answer, BodyWatcher, Inspector, Message, is_redirect
from emubrowser.net.throttle import Slot, Throttle
from emubrowser.settings import Settings
from hostobjects.network import Response

if TYPE_CHECKING:
    from emubrowser.net.connections import Connections

_PASSING_STATUSES = (429, 502, 503, 504)
_FIRST_PAUSE = 0.25
_LONGEST_BODY_DRAINED = 16 << 10
"""An unwanted body is read up to this length, which costs less than a new connection."""


class _ComeBack(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Download:
    def __init__(
        self, settings: Settings, connections: Connections, throttle: Throttle, flight: Flight, inspect: Inspector
    ) -> None:
        self._settings = settings
        self._connections = connections
        self._throttle = throttle
        self._flight = flight
        self._inspect = inspect
        self._slot: Slot | None = None
        self._body_was_seen = False

    def run(self, message: Message) -> Answer:
        retries = self._settings.retries if message.method in ("GET", "HEAD") else 0
        for attempt in range(retries):
            pause: float = _FIRST_PAUSE * 2 ** min(attempt, 8)
            try:
                return self._attempt(message, pause)
            except _ComeBack as later:
                pause = later.seconds
            except Dropped:
                if self._body_was_seen or pause >= self._flight.remaining():
                    raise
            self._flight.sleep(pause)
        return self._attempt(message, None)

    def _attempt(self, message: Message, pause: float | None) -> Answer:
        """`pause` is the back-off before the next attempt, or None if this is the last."""
        self._slot = self._throttle.acquire(message.target.origin, self._flight, message.destination == "document")
        try:
            with self._connections.request(message, self._flight) as (response, raw, private):
                if pause is not None and (seconds := self._seconds_until_retry(message, response, pause)) is not None:
                    _drain(raw)
                    raise _ComeBack(seconds)
                answer = Answer(response, private)
                watch = self._inspect(response)
                if is_redirect(response) or response.status in (204, 205, 304) or message.method == "HEAD":
                    _drain(raw)
                else:
                    self._read_body(message, answer, raw, watch)
                return answer
        finally:
            self._release_slot()

    def _seconds_until_retry(self, message: Message, response: Response, pause: float) -> float | None:
        if response.status not in _PASSING_STATUSES:
            return None
        value = response.header("retry-after")
        if value is None and message.destination == "data":
            return None  # Scripts have their own ways with a failed request.
        asked: float | None = parse_seconds(value)
        if asked is None and (date := parse_date(value or "")) is not None:
            asked = date - time.time()
        seconds = max(pause, asked or 0)
        return seconds if seconds < self._flight.remaining() else None

    def _read_body(self, message: Message, answer: Answer, raw: Iterator[bytes], watch: BodyWatcher | None) -> None:
        response, max_bytes = answer.response, self._settings.max_bytes
        must_sniff = check_type(response, message.destination)
        length = response.header("content-length") or ""
        if length.isdecimal() and (len(length) > 18 or int(length) > max_bytes):
            raise too_large(max_bytes)
        if (response.header("content-type") or "").startswith("text/event-stream"):
            self._release_slot()  # It stays open for as long as its page, and would starve the others.
        pieces: list[bytes] = []
        try:
            for piece in decode(raw, response.header("content-encoding"), max_bytes):
                self._flight.lifetime.count_download(len(piece))
                pieces.append(piece)
                if must_sniff:
                    start = b"".join(pieces)
                    check_start(start)
                    must_sniff = len(start) < SNIFF_LENGTH
                if watch is not None:
                    self._body_was_seen = True
                    watch(piece)
        except Failure as failure:
            # As in Chromium, a page shows as much as arrived, while a script or data is all or nothing.
            was_cut = isinstance(failure, Dropped | TimedOut) or failure.limit is not None
            if not (pieces and was_cut and message.destination in ("document", "frame")):
                raise
            answer.cut_short = failure
        response.body = b"".join(pieces)

    def _release_slot(self) -> None:
        if self._slot is not None:
            self._throttle.release(self._slot, self._flight)
            self._slot = None


def _drain(raw: Iterator[bytes]) -> None:
    with contextlib.suppress(Failure):
        total = 0
        for piece in raw:
            total += len(piece)
            if total > _LONGEST_BODY_DRAINED:
                return
