"""Whether a response is of a kind that its destination can use. https://mimesniff.spec.whatwg.org/"""

from __future__ import annotations

import re

from emubrowser.net.failures import Blocked
from hostobjects.mime import mime_of
from hostobjects.network import Destination, Response

SNIFF_LENGTH = 512
_UNKNOWN_TYPES = ("unknown/unknown", "application/unknown", "*/*")
_OTHER_TEXT_TYPES = ("application/x-ndjson", "application/jsonl", "application/yaml")
_BINARY_BYTE = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_BINARY_SIGNATURES = (b"%PDF-", b"%!PS-Adobe-", b"GIF87a", b"GIF89a", b"\xff\xd8\xff")
_TEXT_SIGNATURES = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def check_type(response: Response, destination: Destination) -> bool:
    """Refuse `response` by its headers, if they tell enough. True if the start of its body must be checked too."""
    if destination == "data":
        return False
    mime = mime_of(response)
    essence = "" if mime is None else mime.essence
    if destination in ("document", "frame"):
        if mime is None or essence in _UNKNOWN_TYPES:
            return True
        textual = essence.startswith("text/") or mime.is_xml or mime.is_json or mime.is_javascript
        if not textual and essence not in _OTHER_TEXT_TYPES:
            status = "" if response.ok else f", with status {response.status}"
            raise Blocked(f"it is {essence}{status}, not a page or text")
    elif response.ok and not (essence == "text/css" if destination == "style" else mime and mime.is_javascript):
        # https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-nosniff?
        nosniff = (response.header("x-content-type-options") or "").partition(",")[0].strip().lower() == "nosniff"
        if nosniff or essence.startswith(("image/", "audio/", "video/", "text/csv")):
            raise Blocked(f"it is {essence or 'of no stated type'}, which may not be used as a {destination}")
    return False


def check_start(body: bytes) -> None:
    """Refuse a page of no stated type that does not begin like text."""
    start = body[:SNIFF_LENGTH]
    if start.startswith(_TEXT_SIGNATURES) or start.lstrip().startswith(b"<"):
        return
    if start.startswith(_BINARY_SIGNATURES) or _BINARY_BYTE.search(start):
        raise Blocked("it is binary data, not a page or text")
