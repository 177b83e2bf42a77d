"""Which responses may be reused, for whom and for how long. https://www.rfc-editor.org/rfc/rfc9111"""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import Callable
from dataclasses import replace

from emubrowser.net.dates import parse_date, parse_seconds
from emubrowser.net.flight import Flight
from emubrowser.net.message import Answer, Message
from emubrowser.net.store import Entry, Store
from emubrowser.settings import Settings
from hostobjects.network import Response

_SHELVES = {"script": "code", "worker": "code", "style": "code", "document": "page", "frame": "page", "data": "data"}
"""Servers answer by the Accept header without saying so, and one page's fetch() must not plant another's script."""
_STORABLE_STATUSES = (200, 203, 204, 300, 301, 302, 307, 308, 404, 410)
_HEURISTIC_STATUSES = (200, 203, 301, 308)
_LONGEST_GUESS = 86400
_NOT_STORED = frozenset({"set-cookie", "set-cookie2", "connection", "keep-alive", "transfer-encoding"})
_NOT_UPDATED = frozenset({"content-length", "content-encoding", "content-type"})
_OWN_CACHING = frozenset(
    {"cache-control", "pragma", "range", "if-match", "if-none-match", "if-modified-since", "if-unmodified-since"}
)
_ALLOW_ORIGIN = "access-control-allow-origin"
_DIRECTIVE = re.compile(r'([\w-]+)(?:\s*=\s*(?:"([^"]*)"|([^,\s]*)))?')

Send = Callable[[Message], Answer]


class Cache:
    def __init__(self, settings: Settings) -> None:
        self._store = Store(settings)
        self._max_bytes = settings.max_bytes

    def fresh(self, message: Message, flight: Flight) -> Answer | None:
        """A stored answer that needs no word from the server."""
        if not _may_use_cache(message):
            return None
        entry = self._find(message, flight)
        return _served(entry, message) if entry is not None and _is_fresh(entry, message) else None

    def fetch(self, message: Message, flight: Flight, send: Send) -> Answer:
        if not _may_use_cache(message):
            answer = send(message)
            if message.method not in ("GET", "HEAD", "OPTIONS") and answer.response.status < 400:
                for shelf in ("code", "page", "data"):
                    self._store.delete(f"{shelf} {message.target.url}")
            return answer
        if _SHELVES[message.destination] != "code":
            return self._fetch(message, flight, send)
        if (fresh := self.fresh(message, flight)) is not None:
            return fresh
        with self._store.sole_download(_key(message), flight):
            return self._fetch(message, flight, send)

    def _fetch(self, message: Message, flight: Flight, send: Send) -> Answer:
        entry = self._find(message, flight)
        if entry is not None and _is_fresh(entry, message):
            return _served(entry, message)
        conditions = {} if entry is None else _conditions(entry, message)
        answer = send(replace(message, headers=message.headers | conditions) if conditions else message)
        wire_bytes = flight.received
        if entry is not None and conditions and answer.response.status == 304:
            answer = Answer(_updated(entry, answer.response), answer.from_private_address, True, entry.wire_bytes)
            answer.saved_bytes, wire_bytes = max(0, entry.wire_bytes - wire_bytes), entry.wire_bytes
        self._keep(message, answer, wire_bytes, entry)
        return answer

    def _find(self, message: Message, flight: Flight) -> Entry | None:
        key = _key(message)
        remembered = self._store.recall(key)
        if remembered is not None and not self._fits(remembered, message, flight):
            remembered = None
        if remembered is not None and _is_fresh(remembered, message):
            return remembered
        # Another process may have something newer.
        entry = self._store.read(key)
        if entry is None or not self._fits(entry, message, flight):
            return remembered
        if _SHELVES[message.destination] == "code":
            if remembered is not None and remembered.body == entry.body:
                entry.body = remembered.body
            self._store.remember(key, entry)
        return entry

    def _fits(self, entry: Entry, message: Message, flight: Flight) -> bool:
        if len(entry.body) > self._max_bytes or (entry.from_private_address and not flight.may_reach_private):
            return False
        # Some servers add CORS headers only when asked, without a Vary header to say so.
        origin = message.headers.get("origin")
        if origin not in (None, message.target.origin) and _header(entry, _ALLOW_ORIGIN) not in ("*", origin):
            return False
        return entry.variant == _variant(entry.varies_on, message)

    def _keep(self, message: Message, answer: Answer, wire_bytes: int, old: Entry | None) -> None:
        key, entry = _key(message), _entry_for(message, answer, wire_bytes)
        if entry is None:
            if old is not None and answer.response.status < 500:
                self._store.delete(key)
            return
        # What only this session can ever use would be a secret on disk, to no purpose.
        shareable = entry.owner is None or bool(_conditions(entry, replace(message, session="")))
        if _SHELVES[message.destination] == "code" or not shareable:
            self._store.remember(key, entry)
        else:
            self._store.remember(key, None)
        still_stale = answer.cached and entry.fresh_until <= time.time()
        if shareable and not still_stale:
            self._store.write(key, entry)


def _key(message: Message) -> str:
    return f"{_SHELVES[message.destination]} {message.target.url}"


def _may_use_cache(message: Message) -> bool:
    return message.use_cache and message.method == "GET" and _OWN_CACHING.isdisjoint(message.headers)


def _is_fresh(entry: Entry, message: Message) -> bool:
    if message.destination == "document" or entry.fresh_until <= time.time():
        return False
    if entry.owner is None:
        # A library is the same with or without cookies. Data and frames often are not.
        differs = message.logged_in if _SHELVES[message.destination] == "code" else message.personal
        return not differs or _is_public(entry)
    return entry.owner == message.session


def _conditions(entry: Entry, message: Message) -> dict[str, str]:
    """The headers that ask whether `entry` is what the server would send in answer to `message`.

    A date cannot tell one user's version from another's, and an entity tag can.
    """
    own = not message.personal if entry.owner is None else entry.owner == message.session
    if not own and "private" in _directives(_header(entry, "cache-control")):
        return {}
    conditions = {}
    if (tag := _header(entry, "etag")) is not None:
        conditions["if-none-match"] = tag
    if (date := _header(entry, "last-modified")) is not None and (own or _is_public(entry)):
        conditions["if-modified-since"] = date
    return conditions


def _entry_for(message: Message, answer: Answer, wire_bytes: int) -> Entry | None:
    """None if the response may not be stored, or could never be used."""
    response = answer.response
    directives = _directives(response.header("cache-control"))
    if response.status not in _STORABLE_STATUSES or answer.cut_short or "no-store" in directives:
        return None
    # Bodies are stored decoded.
    varies_on = sorted(set(re.findall(r"[^,\s]+", (response.header("vary") or "").lower())) - {"accept-encoding"})
    has_validator = response.header("etag") is not None or response.header("last-modified") is not None
    if "*" in varies_on or (message.destination == "document" and not has_validator):
        return None
    now = time.time()
    fresh_until = now + _seconds_fresh(response, directives, now, _SHELVES[message.destination] == "code")
    if fresh_until <= now and not has_validator:
        return None
    personal = message.personal or "private" in directives
    personal = personal or (response.header("set-cookie") is not None and "public" not in directives)
    return Entry(
        status=response.status,
        reason=response.reason,
        headers=[header for header in response.headers if header[0] not in _NOT_STORED],
        wire_bytes=wire_bytes,
        fresh_until=fresh_until,
        varies_on=varies_on,
        variant=_variant(varies_on, message),
        owner=message.session if personal else None,
        from_private_address=answer.from_private_address,
        body=response.body,
    )


def _seconds_fresh(response: Response, directives: dict[str, str], now: float, may_guess: bool) -> float:
    """The freshness lifetime less the age. https://www.rfc-editor.org/rfc/rfc9111#name-freshness"""
    if "no-cache" in directives or (not directives and "no-cache" in (response.header("pragma") or "")):
        return 0
    date = parse_date(response.header("date") or "") or now
    lifetime: float = 0
    if "max-age" in directives:
        lifetime = parse_seconds(directives["max-age"]) or 0
    elif (expires := response.header("expires")) is not None:
        lifetime = (parse_date(expires) or 0) - date
    elif may_guess and response.status in _HEURISTIC_STATUSES and "must-revalidate" not in directives:
        modified = parse_date(response.header("last-modified") or "") or date
        lifetime = min((date - modified) / 10, _LONGEST_GUESS)
    age = parse_seconds((response.header("age") or "").partition(",")[0].strip())
    return lifetime - max(now - date, age or 0)


def _updated(entry: Entry, confirmation: Response) -> Response:
    """https://www.rfc-editor.org/rfc/rfc9111#name-updating-stored-header-fiel"""
    new = [header for header in confirmation.headers if header[0] not in _NOT_UPDATED]
    replaced = {name for name, _ in new} | {"age", "date"}
    kept = [header for header in entry.headers if header[0] not in replaced]
    return Response(confirmation.url, entry.status, entry.reason, kept + new, entry.body)


def _served(entry: Entry, message: Message) -> Answer:
    response = Response(message.target.url, entry.status, entry.reason, entry.headers.copy(), entry.body)
    return Answer(response, entry.from_private_address, True, entry.wire_bytes)


def _variant(varies_on: list[str], message: Message) -> str:
    if not varies_on:
        return ""
    return hashlib.sha256(repr([message.headers.get(name) for name in varies_on]).encode()).hexdigest()


def _is_public(entry: Entry) -> bool:
    return not {"public", "immutable"}.isdisjoint(_directives(_header(entry, "cache-control")))


def _directives(cache_control: str | None) -> dict[str, str]:
    """Of two with one name, the first counts."""
    found = _DIRECTIVE.findall((cache_control or "").lower())
    return {name: quoted or plain for name, quoted, plain in reversed(found)}


def _header(entry: Entry, name: str) -> str | None:
    return ", ".join([value for key, value in entry.headers if key == name]) or None
