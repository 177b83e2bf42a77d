"""https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist"""

from __future__ import annotations

import base64
import hashlib
import re

from hostobjects.network import Response

_METADATA = re.compile(r"(?<!\S)(sha256|sha384|sha512)-([\w+/-]+)", re.ASCII)


def matches_integrity(response: Response, metadata: str) -> bool:
    digests = [(name, value.replace("+", "-").replace("/", "_")) for name, value in _METADATA.findall(metadata)]
    if not digests:
        return True
    strongest, _ = max(digests)
    actual = base64.urlsafe_b64encode(hashlib.new(strongest, response.body).digest()).decode().rstrip("=")
    return response.kind in ("basic", "cors") and (strongest, actual) in digests
