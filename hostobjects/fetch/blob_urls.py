"""Answer a request for a blob: URL. https://fetch.spec.whatwg.org/#scheme-fetch"""

from __future__ import annotations

import re
from dataclasses import replace

from hostobjects import urls
from hostobjects.network import NetworkError, Request, Response

_RANGE = re.compile(r"bytes[ \t]*=[ \t]*([0-9]{0,18})[ \t]*-[ \t]*([0-9]{0,18})")


def blob_entry(store: dict[str, Response], url: str) -> Response | None:
    return store.get(urls.without_fragment(url)) if url.startswith("blob:") else None


def fetch_blob(store: dict[str, Response], request: Request) -> Response:
    """A request that was made before the URL was revoked keeps its blob."""
    blob = request.blob or blob_entry(store, request.url)
    if blob is None or request.method != "GET" or urls.origin_of(request.url) != request.origin:
        raise NetworkError(f"{request.url} is not a blob of this origin")
    wanted = dict(request.headers).get("range")
    if wanted is None:
        return replace(blob)
    size, match = len(blob.body), _RANGE.fullmatch(wanted)
    first, last = match.groups() if match else ("", "")
    start = int(first) if first else max(0, size - int(last or 0))
    body = blob.body[start : int(last) + 1 if first and last else None]
    if not body:
        raise NetworkError(f"{request.url} has no range {wanted}")
    headers = [
        ("content-length", str(len(body))),
        ("content-type", blob.header("content-type") or ""),
        ("content-range", f"bytes {start}-{start + len(body) - 1}/{size}"),
    ]
    return Response(blob.url, 206, "Partial Content", headers, body)
