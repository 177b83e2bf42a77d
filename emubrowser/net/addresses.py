"""What a user typed as a URL, and the parts of a URL that a request needs."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from emubrowser.errors import UsageError
from emubrowser.net.private import is_address, is_private_host, is_this_machine
from hostobjects.urls import resolve

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HTTP_URL = re.compile(r"(https?)://(?:([^/]*)@)?((\[[^\]]*\]|[^/:]*)(?::([0-9]+))?)([^#]*)")
_HOST_FIRST = re.compile(r"(\[[0-9a-fA-F:.]+\]|[^/:?#@\s]+)(:[0-9]+)?(?:[/?#]|$)")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".xml", ".svg", ".json", ".txt", ".js", ".php", ".pdf")


class Target(NamedTuple):
    """An HTTP(S) URL, taken apart."""

    url: str
    """Without credentials or fragment."""
    origin: str
    scheme: str
    authority: str
    host: str
    """An IPv6 address has no brackets."""
    port: int
    path_and_query: str
    userinfo: str | None
    trustworthy: bool
    """https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy"""


@lru_cache(maxsize=512)
def target_of(url: str) -> Target | None:
    """None if `url` is not an HTTP(S) URL."""
    match = _HTTP_URL.match(resolve(url) or "")
    if match is None:
        return None
    scheme, userinfo, authority, host, port, rest = match.groups()
    origin, host = f"{scheme}://{authority}", host.strip("[]")
    trustworthy = scheme == "https" or is_this_machine(host)
    number = int(port) if port else _DEFAULT_PORTS[scheme]
    return Target(origin + rest, origin, scheme, authority, host, number, rest, userinfo, trustworthy)


def without_credentials(url: str) -> str:
    return re.sub(r"^([^/]*//)[^/?#]*@", r"\1", url) if "@" in url else url


def user_url(given: str | os.PathLike[str]) -> str:
    """`example.com` means https, `localhost:8000` http, and a path means a file."""
    if not isinstance(given, str | os.PathLike):
        raise UsageError(f"a URL must be a string or a path, not {type(given).__name__}")
    text = os.fspath(given).strip()
    if text.startswith("<") and not os.path.isfile(text):
        raise UsageError("this is markup, not a URL; give it to render_html, or on standard input to render -")
    if re.match(r"(?i)(https?|file|data):|about:blank$", text):
        url = resolve(text)
    elif scheme := re.match(r"([A-Za-z][-+.\w]*)://", text):
        raise UsageError(f"{scheme[1]}: URLs are not supported; give an http:, https:, file: or data: URL")
    elif text.startswith(("/", "./", "../", "~")) or os.path.isfile(text):
        url = _file_url(text)
    else:
        url = _url_without_scheme(text)
    if url is None:
        shown = re.sub(r":[^:/]*@", ":...@", text[:200])
        raise UsageError(f"{shown!r} is neither a URL nor a file")
    return url


def _url_without_scheme(text: str) -> str | None:
    match = _HOST_FIRST.match(text)
    host, port = (match[1].lower(), match[2]) if match else ("", None)
    named = "." in host or port is not None or host == "localhost" or host.startswith("[")
    if named and not host.endswith(_PAGE_SUFFIXES):
        target = target_of("http://" + text)
        if target is None:
            return None
        local = is_private_host(target.host) or is_address(target.host) or "." not in host
        plain = port == ":80" or (local and port != ":443")
        return resolve(("http://" if plain else "https://") + text)
    looks_like_path = ":" not in text and ("/" in text or text.lower().endswith(_PAGE_SUFFIXES))
    return _file_url(text) if looks_like_path or os.path.exists(text) else None


def _file_url(path: str) -> str | None:
    return resolve(Path(os.path.abspath(os.path.expanduser(path))).as_uri())
