"""Assigning to a call, as old scripts do in branches meant for IE. QuickJS refuses the whole script; the web throws
only if it is run. https://tc39.es/ecma262/#sec-runtime-errors-for-function-call-assignment-targets
"""

from __future__ import annotations

import re

_THROWING_KEY = b'[(()=>{throw new ReferenceError("Invalid left-hand side in assignment")})()]'
_SPACE = rb"(?:\s|/\*.*?\*/|//[^\n]*\n)*"
_LOOK_BEHIND = 400
# What lies between the end of the call and the place where each error is reported.
_AFTER_CALL = {
    "invalid assignment left-hand side": re.compile(rb"\)\s*(?:[-+*/%&|^]|\*\*|<<|>>>?)?=" + _SPACE + rb"\Z"),
    "invalid increment/decrement operand": re.compile(rb"\)\s*\Z"),
    "invalid for in/of left hand-side": re.compile(rb"\)\s*\Z"),
}


def with_throwing_target(source: str, message: str, stack: str, first_line: int) -> str | None:
    """The source with the call that this syntax error is about made into a property access that throws."""
    message = message.removeprefix("SyntaxError: ")
    place = re.search(r"^ +at .*:(\d+):(\d+)\)?$", stack, re.MULTILINE)
    if message not in _AFTER_CALL or place is None:
        return None
    text = source.encode(errors="surrogatepass")  # columns count bytes
    lines = text.splitlines(keepends=True)[: int(place[1]) - first_line]
    offset = sum(map(len, lines)) + int(place[2]) - 1
    call = _AFTER_CALL[message].search(text, max(0, offset - _LOOK_BEHIND), offset)
    if call is None:
        return None
    head, tail = text[: call.start()], text[call.start() + 1 :]
    # Only the parentheses of a call may end in a comma, so `(1) = 2` remains an error.
    closing = b")" if head.rstrip().endswith((b"(", b",")) else b",)"
    return (head + closing + _THROWING_KEY + tail).decode(errors="surrogatepass")
