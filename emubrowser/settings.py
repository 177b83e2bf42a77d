"""Every option, defined once: the library takes these fields as keywords and the CLI derives its flags from them."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal

from emubrowser.errors import UsageError

_TOKEN = r"[-!#$%&'*+.^_`|~0-9A-Za-z]+"
_LONGEST_TIMEOUT = 1_000_000_000
"""Seconds. The system's timers overflow not far above it."""
_SIZE_UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}


def option(
    default: Any,
    help: str,
    metavar: str | None = None,
    flag: str | None = None,
    *,
    secret: bool = False,
    least: int = 0,
) -> Any:
    """A field with its help text. The flag is `--field-name`, or `--no-field-name` for a default of True.

    A tuple's flag may be repeated. A number may not be below `least`. A `secret` stays out of `repr` and of messages.
    """
    metadata = {"help": help, "metavar": metavar, "flag": flag, "least": least}
    return field(default=default, repr=not secret, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class Settings:
    js: bool = option(True, "do not run scripts: convert the HTML as it was served")
    frames: bool = option(True, "do not load frames and iframes")
    wait: float = option(0.0, "run at least this many seconds of page time", "SECONDS")
    wait_for: str | None = option(None, "run until this CSS selector matches", "SELECTOR")
    timeout: float = option(30.0, "give up after this many seconds of real time", "SECONDS")
    inject: tuple[str, ...] = option((), "run this JavaScript in each window, before the page's own scripts", "JS")
    dialogs: Literal["dismiss", "accept"] = option("dismiss", "how to answer confirm() and prompt()")
    prompt_text: str | None = option(None, "answer every prompt() with this text", "TEXT", secret=True)

    profile: Literal["chrome", "ie7"] = option("chrome", "the browser that pages see")
    user_agent: str | None = option(None, "the User-Agent to send, instead of the profile's", "TEXT")
    locale: str = option("en-US", "the language that pages see and that requests ask for", "TAG")
    timezone: str | None = option(None, "the IANA time zone that pages see, instead of the system's", "ZONE")
    viewport: str = option("1280x720", "the window size that pages see", "WIDTHxHEIGHT")

    headers: tuple[str, ...] = option(
        (), "send this header to the page's origin", "'NAME: VALUE'", "--header", secret=True
    )
    method: str | None = option(None, "the method of the first request (GET, or POST with --body)", "METHOD")
    body: str | bytes | None = option(None, "the body of the first request", "TEXT", secret=True)
    auth: str | None = option(
        None, "log in to the page's origin with basic authentication", "USER:PASSWORD", secret=True
    )
    auth_origin: str | None = option(None, "the only origin that gets --auth and --header", "ORIGIN")
    cookies: str | None = option(
        None, "start with these cookies (cookies.txt or a browser's JSON export)", "FILE", secret=True
    )
    cookie_jar: str | None = option(None, "save the cookies to this file at the end", "FILE")

    proxy: str | None = option(
        None, "connect through this HTTP or SOCKS5 proxy ('' for none at all)", "URL", secret=True
    )
    ca_file: str | None = option(None, "also trust the certificate authorities in this PEM file", "FILE")
    http2: bool = option(False, "offer HTTP/2 to HTTPS servers")
    allow_private: bool = option(False, "let public pages reach loopback, private and link-local addresses")
    public_only: bool = option(False, "reach no private address at all, not even the one that the URL names")
    local_files: bool = option(True, "open no file: URL")
    per_host: int = option(6, "the most requests in flight to one host", "COUNT", least=1)
    delay: float = option(0.0, "leave this many seconds between pages from one host", "SECONDS")
    retries: int = option(2, "how often to repeat a request whose failure may pass", "COUNT")

    block_trackers: bool = option(True, "load visitor counters and advertising too")
    block: tuple[str, ...] = option(
        (), "skip requests to this host, or to URLs that match (* is a wildcard)", "PATTERN"
    )
    allow: tuple[str, ...] = option((), "never skip requests that match", "PATTERN")

    cache: bool = option(True, "keep no responses or bytecode on disk")
    cache_dir: str | None = option(None, "where to cache, instead of the user's cache folder", "DIR")
    cache_size: int = option(512 << 20, "the most that the cache folder may hold", "SIZE")
    warc: str | None = option(None, "record every response in this WARC file", "FILE")
    replay: str | None = option(None, "answer every request from this WARC file, without the network", "FILE")

    max_bytes: int = option(64 << 20, "the largest response, once decompressed", "SIZE", least=1)
    max_memory: int = option(512 << 20, "the most memory that a page's scripts may hold", "SIZE", least=1)
    max_nodes: int = option(1_000_000, "the most DOM nodes that a page may create", "COUNT", least=1)
    max_requests: int = option(2_000, "the most requests that a page may make", "COUNT", least=1)
    worker_memory: int = option(1536 << 20, "replace a worker process that grows beyond this", "SIZE", least=1)

    @property
    def only_reads(self) -> bool:
        """Whether a page's first request is safe to repeat."""
        return (self.method or ("GET" if self.body is None else "POST")).upper() in ("GET", "HEAD")

    def __post_init__(self) -> None:
        check_types(self)
        self._check_page_options()
        self._check_request_options()

    def _check_page_options(self) -> None:
        if self.timeout == 0:
            raise UsageError("timeout must be more than 0 seconds")
        if self.timeout > _LONGEST_TIMEOUT:
            raise UsageError(f"timeout must be at most {_LONGEST_TIMEOUT:,} seconds")
        for script in self.inject:
            if re.fullmatch(r"[-\w.~:/\\]+\.[cm]?js", script):
                raise UsageError(f'inject takes JavaScript, not a file\'s name; use --inject "$(cat {script})"')
        if self.dialogs not in ("dismiss", "accept"):
            raise UsageError(f"dialogs must be dismiss or accept, not {self.dialogs!r}")
        if self.profile not in ("chrome", "ie7"):
            raise UsageError(f"profile must be chrome or ie7, not {self.profile!r}")
        if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", self.locale):
            raise UsageError(f"locale must be a language tag such as en-US, not {self.locale!r}")
        if not re.fullmatch(r"[1-9][0-9]{0,4}x[1-9][0-9]{0,4}", self.viewport):
            raise UsageError(f"viewport must be WIDTHxHEIGHT, such as 1280x720, not {self.viewport!r}")
        if self.timezone is not None:
            import zoneinfo

            try:
                zoneinfo.ZoneInfo(self.timezone)
            except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
                raise UsageError(f"timezone must be an IANA name such as Asia/Tokyo, not {self.timezone!r}") from None

    def _check_request_options(self) -> None:
        if self.user_agent is not None and not (self.user_agent.strip() and self.user_agent.isprintable()):
            raise UsageError("user_agent must be one line of text")
        for position, header in enumerate(self.headers, 1):
            if not re.fullmatch(_TOKEN + r":[^\x00-\x08\x0a-\x1f\x7f]*", header):
                raise UsageError(f"header {position} must be one line of the form 'Name: value'")
        if self.method is not None and not re.fullmatch(_TOKEN, self.method):
            raise UsageError(f"method must be an HTTP method such as POST, not {self.method!r}")
        if self.auth is not None and ":" not in self.auth:
            raise UsageError("auth must have the form USER:PASSWORD")
        if self.auth_origin is not None and not re.fullmatch(r"(?i)https?://[^/?#@\s]+/?", self.auth_origin):
            raise UsageError("auth_origin must be a scheme and a host, such as https://example.com")
        if "" in self.block or "" in self.allow:
            raise UsageError("a block or allow pattern cannot be empty")
        if self.allow_private and self.public_only:
            raise UsageError("allow_private and public_only contradict each other; give only one of them")
        if self.warc is not None and self.replay is not None:
            raise UsageError("warc records a run and replay repeats one; give only one of them")


def parse_size(text: str) -> int:
    """The number of bytes in "500MB", "1.5g" or "4096". A kilobyte is 1,024 bytes."""
    match = re.fullmatch(r"\s*([0-9]{1,18}(?:\.[0-9]+)?)\s*(?:([kmgt])i?)?b?\s*", text.lower())
    if match is None:
        raise UsageError(f"{text!r} is not a size; write it like 500MB")
    return int(float(match[1]) * _SIZE_UNITS[match[2] or ""])


def describe_size(size: float) -> str:
    for unit in ("bytes", "KB", "MB"):
        if size < 1024:
            return f"{round(size, 1):g} {unit}"
        size /= 1024
    return f"{round(size, 1):g} GB"


def check_types(options: Any) -> None:
    """For a frozen dataclass whose fields were made by `option`."""
    for declared in fields(options):
        value = getattr(options, declared.name)
        if value is not declared.default and "help" in declared.metadata:
            object.__setattr__(options, declared.name, _as_declared(declared, value))


def _as_declared(declared: Field[Any], value: Any) -> Any:
    """`value` as plain data of the field's type. Callers may give paths, lists, mappings and sizes as text."""
    name, kind, metavar = declared.name, str(declared.type), declared.metadata["metavar"]
    if value is None and kind.endswith("None"):
        return None
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if metavar == "SIZE" and isinstance(value, str):
        value = parse_size(value)

    if kind == "bool":
        expected, fits = "True or False", isinstance(value, bool)
    elif kind.startswith(("int", "float")):
        least, whole = declared.metadata["least"], kind.startswith("int")
        expected = f"a {'whole ' if whole else ''}number, {least} or more"
        fits = type(value) in ((int,) if whole else (int, float)) and least <= value < math.inf
    elif kind.startswith("tuple"):
        if isinstance(value, Mapping):
            value = [f"{key}: {item}" for key, item in value.items()]
        value = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
        expected, fits = "a list of strings", all(isinstance(item, str) for item in value)
    else:
        expected, fits = "a string", isinstance(value, (str, bytes) if "bytes" in kind else str)
    if not fits:
        raise UsageError(f"{name} must be {expected}" + (f", not {value!r}" if declared.repr else ""))
    return value
