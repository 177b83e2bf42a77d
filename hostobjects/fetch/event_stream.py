"""https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation"""

from __future__ import annotations

import re
from collections.abc import Iterator

from hostobjects.encoding.incremental import IncrementalDecoder

_LINE_END = re.compile("\r\n|[\r\n]")


class EventStreamParser:
    def __init__(self, last_event_id: str = "", retry_ms: int = 3000) -> None:
        self.last_event_id = self._id = last_event_id
        self.retry_ms = retry_ms
        self._decoder = IncrementalDecoder("UTF-8")
        self._unfinished_line: list[str] = []
        self._follows_return = False
        self._type = ""
        self._data: list[str] = []

    def feed(self, chunk: bytes) -> Iterator[tuple[str, str]]:
        """The type and the data of each event that the chunk completes."""
        if not (text := self._decoder.decode(chunk)):
            return
        *lines, rest = _LINE_END.split(text.removeprefix("\n") if self._follows_return else text)
        self._follows_return = text.endswith("\r")
        if lines:
            lines[0], self._unfinished_line = "".join(self._unfinished_line) + lines[0], []
        self._unfinished_line.append(rest)
        for line in lines:
            if line:
                name, _, value = line.partition(":")
                self._take_field(name, value.removeprefix(" "))
                continue
            type, data = self._type, self._data
            self.last_event_id, self._type, self._data = self._id, "", []
            if data:
                yield type or "message", "\n".join(data)

    def _take_field(self, name: str, value: str) -> None:
        if name == "event":
            self._type = value
        elif name == "data":
            self._data.append(value)
        elif name == "id" and "\0" not in value:
            self._id = value
        elif name == "retry" and re.fullmatch("[0-9]{1,15}", value):
            self.retry_ms = int(value)
