"""The user's request hook stays in the user's process, with whatever it reads and changes. Workers ask it."""

from __future__ import annotations

import itertools
import pickle
import queue
from collections.abc import Callable
from typing import TYPE_CHECKING

from emubrowser.errors import UsageError
from emubrowser.workers.messages import Kind, Message, pack
from hostobjects.network import HeaderList, Request, Response

if TYPE_CHECKING:
    from emubrowser.net.client import RequestHook


class RemoteHook:
    """Stands in for the hook on a worker."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._numbers = itertools.count()
        self._open: dict[int, queue.SimpleQueue[bytes]] = {}

    def __call__(self, request: Request) -> Response | bool | None:
        number = next(self._numbers)
        answer = self._open[number] = queue.SimpleQueue()
        self._send(Message(Kind.QUESTION, number, payload=pack(request)))
        answered: tuple[Response | bool | BaseException | None, HeaderList] = pickle.loads(answer.get())
        verdict, request.headers = answered
        if isinstance(verdict, BaseException):
            raise verdict
        return verdict

    def receive(self, verdict: Message) -> None:
        self._open.pop(verdict.task).put(verdict.payload)


def verdict_on(question: Message, hook: RequestHook) -> Message:
    request: Request = pickle.loads(question.payload)
    try:
        verdict = hook(request)
        payload = pack((verdict if verdict is False or isinstance(verdict, Response) else None, request.headers))
    except BaseException as error:
        try:
            payload = pack((error, []))
        except Exception:
            payload = pack((UsageError(f"the request hook failed: {error!r}"), []))
    return Message(Kind.VERDICT, question.task, payload=payload)
