"""The responses that a document has had, from which a twin of it can be made without the network."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from hostobjects.network import Request, Response

_CACHE_BUSTER = re.compile(r"0\.\d+|\d{10,}")

RequestKey = tuple[str, str, bytes | None]


def key_of(request: Request) -> RequestKey:
    """The same for requests that differ only in a random number or a timestamp."""
    return request.method, _CACHE_BUSTER.sub("", request.url), request.body


class Answers:
    def __init__(self, most_bytes: int) -> None:
        self._bytes_left = most_bytes
        self._kept: list[tuple[Request, Response]] = []
        self._asked: set[int] = set()

    def is_first(self, request: Request) -> bool:
        """Whether no request like it has been put to this method before."""
        known = len(self._asked)
        self._asked.add(hash(key_of(request)))
        return len(self._asked) > known

    def keep(self, request: Request, response: Response) -> None:
        if len(response.body) <= self._bytes_left:
            self._bytes_left -= len(response.body)
            self._kept.append((request, response))

    def recall(self, earlier: Recall | None = None) -> Recall:
        """It goes on where the `earlier` one has got to."""
        return Recall(self._kept, earlier)


class Recall:
    """A repeated request gets its responses in their first order, and then the last one again."""

    def __init__(self, kept: list[tuple[Request, Response]], earlier: Recall | None = None) -> None:
        self.questions = 0
        self._responses: dict[RequestKey, list[Response]] = {}
        self._used: Counter[RequestKey] = earlier._used if earlier else Counter()
        for request, response in kept:
            # A long number may also be an id, so the exact URL comes first.
            for key in {(request.method, request.url, request.body), key_of(request)}:
                self._responses.setdefault(key, []).append(response)

    def answer(self, request: Request) -> Response | None:
        self.questions += 1
        for key in (request.method, request.url, request.body), key_of(request):
            if responses := self._responses.get(key):
                self._used[key] += 1
                return replace(responses[min(self._used[key], len(responses)) - 1])
        return None
