"""Failures as a client sees them: an HTTP status and one line."""

from __future__ import annotations

import re

from emubrowser.errors import ActionError, EmuBrowserError, LoadError, Overloaded, UsageError

_STATUSES = ((UsageError, 400), (ActionError, 422), (LoadError, 502), (Overloaded, 503))
_LINE_BREAKERS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LONGEST_MESSAGE = 500


class Refusal(EmuBrowserError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status

    def __str__(self) -> str:
        message = one_line(self.args[1])
        return message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + "..."


def refusal_for(error: Exception) -> Refusal:
    """A fault of ours is logged, and the client learns nothing of it."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, EmuBrowserError):
        return Refusal(next((status for kind, status in _STATUSES if isinstance(error, kind)), 500), str(error))
    import logging

    logging.getLogger("emubrowser.serve").error("a request failed", exc_info=error)
    return Refusal(500, "the server failed; its log tells why")


def one_line(text: str) -> str:
    """Without anything that some client's library takes for the end of a line."""
    return _LINE_BREAKERS.sub(" ", text)
