"""Mends the head of an HTTP/1 response that browsers accept and h11 would not."""

from __future__ import annotations

import re

LONGEST_HEAD = 256 << 10  # as in Chromium
END_OF_HEAD = re.compile(rb"\n\r?\n")
STATUS_LINE = re.compile(rb"(?is).{0,4}?HTTP(/1\.0)?\S* +([0-9]{3})\b[ \t]*([^\r\n]*)")

_NAME = rb"[-!#$%&'*+.^_`|~0-9A-Za-z]+"
_WELL_FORMED = re.compile(
    rb"(?i)(?-i:HTTP)/1\.[01] [0-9]{3}[ -~]*+"
    rb"(?:\r?\n(?:content-length: [0-9]++|transfer-encoding: chunked(?!(?s:.*)transfer-encoding)"
    rb"|(?!content-length|transfer-encoding)" + _NAME + rb"+:[^\r\n\v\f]*+))*+\r?"
)
_FIELD = re.compile(b"(" + _NAME + rb")[ \t]*:(.*)")


def mended(head: bytes) -> bytes:
    """`head` starts with a status line, and has no line end at its end."""
    if _WELL_FORMED.fullmatch(head):
        return head
    status = STATUS_LINE.match(head := re.sub(rb"[\v\f]", b" ", head))
    assert status is not None
    lines = [b"HTTP%s %s %s" % (status[1] or b"/1.1", status[2], status[3])]
    fields = re.sub(rb"(?<=[^\r\n])[\r\n]+[ \t]+", b" ", head[status.end() :])
    for line in re.split(rb"[\r\n]+", fields):
        if field := _FIELD.fullmatch(line):
            name, value = field[1].lower(), field[2].strip(b" \t")
            if name == b"transfer-encoding":
                if b"chunked" in value.lower() and b"transfer-encoding: chunked" not in lines:
                    lines.append(b"transfer-encoding: chunked")
            elif name != b"content-length" or re.fullmatch(rb"[0-9][0-9, ]*", value):
                lines.append(name + b": " + value)
    return b"\r\n".join(lines) + b"\r"
