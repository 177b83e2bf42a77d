"""Responses that need no network: `file:` and `data:` URLs."""

from __future__ import annotations

import binascii
import os
import re
import stat
from urllib.parse import unquote_to_bytes, urlsplit

from emubrowser.net.decoding import too_large
from emubrowser.net.failures import Blocked, Failure
from hostobjects.infra import WHITESPACE
from hostobjects.mime import parse_mime
from hostobjects.network import Request, Response
from hostobjects.urls import FILE_ORIGIN, without_fragment

# Not `mimetypes`, whose answers depend on the machine. A file of any other type is sniffed.
_FILE_TYPES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".shtml": "text/html",
    ".xhtml": "application/xhtml+xml",
    ".xht": "application/xhtml+xml",
    ".xml": "text/xml",
    ".svg": "image/svg+xml",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".txt": "text/plain",
    ".pdf": "application/pdf",
}


def read_file(request: Request, max_bytes: int) -> Response:
    if request.origin not in (None, FILE_ORIGIN):
        raise Blocked("only a local page may load a local file")
    if request.destination == "data" and request.origin is not None:
        raise Blocked("a page may not read a local file; serve its folder with `python -m http.server`")
    parts = urlsplit(request.url)
    if parts.netloc:
        raise Failure("files on other machines are not supported")
    path = os.fsdecode(unquote_to_bytes(parts.path))
    if os.path.splitdrive(path[1:])[0].endswith(":"):  # /C:/page.html, on Windows
        path = path[1:]
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            raise Failure("it is a folder; name a file in it")
        if not stat.S_ISREG(status.st_mode):
            raise Failure("it is not a regular file; to read a pipe, give - and send it to standard input")
        if status.st_size > max_bytes:
            raise too_large(max_bytes)
        with open(path, "rb") as file:
            # No more than the stated size: the kernel's files state none, and hold the environment or never end.
            body = file.read(status.st_size)
    except OSError as error:
        raise Failure((error.strerror or "it cannot be read").lower()) from None
    except ValueError:
        raise Failure("it is not a valid file name") from None
    kind = _FILE_TYPES.get(os.path.splitext(path)[1].lower())
    response = Response(request.url, 200, "OK", [("content-type", kind)] if kind else [], body)
    if request.mode != "navigate" and kind not in ("text/javascript", "text/css"):
        # As a module, a worker or a sheet, or in an error message, it would be read too.
        if request.mode != "no-cors" or request.destination == "style":
            raise Blocked("a page may load only .js, .mjs and .css files in this way")
        response.kind = "opaque"
    return response


def read_data(request: Request, max_bytes: int) -> Response:
    """https://fetch.spec.whatwg.org/#data-url-processor"""
    kind, comma, payload = without_fragment(request.url)[len("data:") :].partition(",")
    if not comma:
        raise Failure("a data: URL needs a comma")
    body = unquote_to_bytes(payload)
    kind, is_base64 = re.subn(r"(?i); *base64\Z", "", kind.strip(WHITESPACE))
    if is_base64:
        body = _forgiving_base64(body)
    if len(body) > max_bytes:
        raise too_large(max_bytes)
    mime = parse_mime("text/plain" + kind if kind.startswith(";") else kind)
    headers = [("content-type", "text/plain;charset=US-ASCII" if mime is None else str(mime))]
    return Response(request.url, 200, "OK", headers, b"" if request.method == "HEAD" else body)


def _forgiving_base64(data: bytes) -> bytes:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    data = data.translate(None, WHITESPACE.encode())
    if len(data) % 4 == 0:
        data = data.removesuffix(b"=").removesuffix(b"=")
    if len(data) % 4 == 1 or re.search(rb"[^A-Za-z0-9+/]", data):
        raise Failure("its base64 is malformed")
    return binascii.a2b_base64(data + b"==")
